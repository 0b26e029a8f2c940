"""An ASGI application behind our own connections, on a real socket."""

import asyncio
import socket
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPResponse

import uvicorn

from okeyserver.http.connections import Connection


@contextmanager
def serving(application):
    server = uvicorn.Server(uvicorn.Config(application, http=Connection, lifespan="on", ws="none", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as sockets:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()

        def connect(sent=b""):
            client = sockets.enter_context(socket.create_connection(listener.getsockname(), timeout=10))
            with suppress(ConnectionError):
                client.sendall(sent)
            return client

        server.connect, server.open = connect, server.server_state.connections
        try:
            yield server
        finally:
            # The server would wait for a client that does not read.
            sockets.close()
            server.should_exit = server.force_exit = True
            thread.join()


async def idle(_):
    """In place of a gateway's background work."""
    await asyncio.Event().wait()


def request(method, path, *headers):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: x", *headers, "", ""]).encode()


def get(path, *headers):
    return request("GET", path, *headers)


def read_answer(client, method="GET"):
    """With its `body`. It reads no further, so the next answer is left whole."""
    answer = HTTPResponse(client, method=method)
    answer.fp = client.makefile("rb", buffering=0)
    answer.begin()
    answer.body = b"".join(iter(lambda: answer.read(1), b""))
    return answer
