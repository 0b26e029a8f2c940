"""The limits on a connection, on a real socket, with the timeouts shortened."""

import socket
import threading
from contextlib import ExitStack, suppress

import pytest
import uvicorn

from okeyserver.http import connections
from tests.e2e.stack import eventually

LARGE = 16 * 2**20


async def application(scope, receive, send):
    size = LARGE if scope["path"] == "/large" else 2
    while scope["path"] == "/upload" and (await receive()).get("more_body"):
        pass
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"%d" % size)]})
    await send({"type": "http.response.body", "body": bytes(size)})


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(connections, "_CHECK_SECONDS", 0.1)
    config = uvicorn.Config(application, http=connections.Connection, lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as sockets:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()

        def connect(sent=b""):
            client = sockets.enter_context(socket.create_connection(listener.getsockname(), timeout=10))
            with suppress(ConnectionError):
                client.sendall(sent)
            return client

        server.connect, server.open = connect, server.server_state.connections
        yield server
        server.should_exit = server.force_exit = True
        thread.join()


def get(path, *headers):
    return "\r\n".join([f"GET {path} HTTP/1.1", "Host: x", *headers, "", ""]).encode()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (get("/", "X: " + "a" * 60_000), b"200"),
        (get("/", "X: " + "a" * 70_000), b"431"),
        (get("/", "X: " + "a" * 5_000_000), b"431"),
        (get("/", *["X: a"] * 100_000), b"431"),
        (get("/" + "a" * 70_000), b"431"),
        (get("/upload", "Content-Length: 500000") + bytes(500_000), b"200"),
    ],
    ids=["under", "over", "huge", "many", "address", "body"],
)
def test_headers_have_a_limit(server, request_bytes, status):
    assert server.connect(request_bytes).recv(100).split()[1] == status


def test_endless_trailers_end_the_connection(server):
    client = server.connect(get("/upload", "Transfer-Encoding: chunked") + b"0\r\nX: " + b"a" * 1_000_000)
    with suppress(ConnectionError):
        assert client.recv(100) == b""


@pytest.mark.slow
@pytest.mark.parametrize("sent", [b"", b"GET / HT", get("/") + b"GET / HT"], ids=["nothing", "part", "second"])
def test_a_connection_that_sends_no_whole_request_is_closed(server, monkeypatch, sent):
    monkeypatch.setattr(connections, "HEADER_SECONDS", 0.2)
    server.config.timeout_keep_alive = 0.2
    client = server.connect(sent)
    while client.recv(1000):
        pass
    eventually(lambda: not server.open)


@pytest.mark.slow
def test_a_download_that_is_never_read_is_dropped_and_a_slow_one_is_not(server, monkeypatch):
    monkeypatch.setattr(connections, "READ_SECONDS", 1)
    _, slow = server.connect(get("/large")), server.connect(get("/large"))
    eventually(lambda: len(server.open) == 2)
    received = [0]

    def one_is_dropped():
        received[0] += len(slow.recv(256 * 1024))
        return len(server.open) == 1

    eventually(one_is_dropped)
    while received[0] < LARGE:
        part = slow.recv(2**20)
        assert part
        received[0] += len(part)


def test_unread_downloads_take_bounded_memory_at_the_cost_of_whoever_has_most(server):
    modest = server.connect(get("/large", "Authorization: modest"))
    eventually(lambda: connections.Connection._behind)
    for _ in range(12):
        server.connect(get("/large", "Authorization: greedy"))
    eventually(lambda: server.server_state.total_requests == 13)
    assert sum(each.transport.get_write_buffer_size() for each in list(server.open)) <= connections.MAX_UNSENT_BYTES
    assert len(modest.makefile("rb").read(LARGE)) == LARGE
