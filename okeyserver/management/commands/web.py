import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn

from okeyserver.http.connections import Connection
from okeyserver.local import cores
from okeyserver.local.address import allow_many_connections, listen
from okeyserver.management.base import OperatorCommand

# How long a busy thread may keep the interpreter. A move waits this long after each of its statements.
SWITCH_SECONDS = 0.002


class Command(OperatorCommand):
    help = "Run one web process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--share-port", action="store_true", help="let other web processes listen on it too")
        parser.add_argument("--core", type=int, metavar="N", help="stay on the Nth of the cores allowed (Linux only)")

    def handle(self, *args: Any, host: str, port: int, share_port: bool, core: int | None, **options: Any) -> None:
        if core is not None:
            cores.stay_on(core)
            cores.never_preempt()
        allow_many_connections()
        sys.setswitchinterval(SWITCH_SECONDS)
        socket = listen(host, port, shared=share_port)
        config = uvicorn.Config(
            "okeyserver.asgi:application",
            lifespan="on",
            http=Connection,
            ws="none",
            access_log=False,
            log_config=None,
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            # Longer than the minute for which proxies keep an idle connection.
            timeout_keep_alive=75,
            # An open stream never ends by itself.
            timeout_graceful_shutdown=1,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run(sockets=[socket])
