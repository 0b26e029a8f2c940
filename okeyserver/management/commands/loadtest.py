import json
import os
from argparse import ArgumentParser
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import psutil
import uvloop

from okeyserver.loadtest.client import Player
from okeyserver.loadtest.connection import Connection
from okeyserver.loadtest.stages import Figures, LoadTest
from okeyserver.local import Trouble
from okeyserver.local.address import allow_many_connections
from okeyserver.local.folder import DataFolder
from okeyserver.local.supervision import living
from okeyserver.management.base import OperatorCommand

STAGES = ("lone", "busy", "bots", "crowd", "chat", "overload")
RANGES = {"seconds": 300, "tables": 5000, "pace": 5000}


class Command(OperatorCommand):
    help = "Play real games against the running server, and measure them. It adds guests and games that stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--url", default=os.environ.get("OKEY_URL"), help="default: this data folder's server")
        parser.add_argument("--stage", choices=STAGES, action="append", help="default: all")
        parser.add_argument("--seconds", type=int, default=10, help="of each measurement; default: 10")
        parser.add_argument(
            "--tables", type=int, default=250, help="of the crowd, the chat and the overload; default: 250"
        )
        parser.add_argument("--pace", type=int, default=100, help="the crowd's moves a second in all; default: 100")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["url"]:
            raise Trouble("No server is running on this data folder. Start one with OKEY_RATE_LIMITS=off.")
        for name, most in RANGES.items():
            if not 1 <= options[name] <= most:
                raise Trouble(f"--{name} must be from 1 to {most}.")
        allow_many_connections()
        try:
            report = uvloop.run(self._run(options))
        except OSError as error:
            raise Trouble(f"The server did not answer: {error!r}") from None
        if options["json"]:
            self.stdout.write(json.dumps(report))

    async def _run(self, options: dict[str, Any]) -> dict[str, Figures]:
        with closing(await Connection.open(options["url"])) as connection:
            if json.loads(await Player(connection).send("GET", "/limits"))["enforced"]:
                raise Trouble("The server's quotas would stop the test. Start it with OKEY_RATE_LIMITS=off.")
        test = LoadTest(options["url"], options["seconds"], options["tables"], options["pace"], _stack_megabytes)
        report = {}
        for name in options["stage"] or STAGES:
            stage = getattr(test, name)
            report[name] = figures = await stage()
            if not options["json"]:
                self.stdout.write(f"{name}: {stage.__doc__}")
                self.stdout.write("".join(f"  {figure:<30}{value:>9.1f}\n" for figure, value in figures.items()))
        return report


def _stack_megabytes() -> float | None:
    """Of every process of the data folder, with shared pages counted once where the system tells them apart."""
    if "OKEY_DATA" not in os.environ:
        return None
    named = living(DataFolder(Path(os.environ["OKEY_DATA"]))).values()
    total = 0
    for process in {each for parent in named for each in (parent, *parent.children(recursive=True))}:
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 1e6
