"""The limits on a connection, on a real socket, with the timeouts shortened."""

from contextlib import suppress

import pytest

from okeyserver.http import connections, gateway
from okeyserver.http.gateway import Gateway
from okeyserver.http.visits import Answer
from tests.e2e.stack import eventually
from tests.http.sockets import get, idle, read_answer, request, serving

LARGE = 16 * 2**20


async def application(scope, receive, send):
    if scope["type"] == "lifespan":
        await Gateway(idle, None)(scope, receive, send)
        return
    size = LARGE if scope["path"] == "/large" else 2
    while scope["path"] == "/upload" and (await receive()).get("more_body"):
        pass
    length = [] if scope["path"] == "/no-length" else [(b"content-length", b"%d" % size)]
    last = [(b"connection", b"close")] if scope["path"] == "/last" else []
    await gateway._send(scope, send, Answer(200, [(b"path", scope["raw_path"][:10]), *length, *last], bytes(size)))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(connections, "_CHECK_SECONDS", 0.1)
    written_whole, send_whole = [], connections.Connection._send_whole

    def noting(*arguments):
        written_whole.append(written := send_whole(*arguments))
        return written

    monkeypatch.setattr(connections.Connection, "_send_whole", noting)
    with serving(application) as server:
        server.written_whole = written_whole
        yield server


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
@pytest.mark.parametrize(
    "sent", [b"", b"GET / HT", get("/"), get("/") + b"GET / HT"], ids=["nothing", "part", "idle", "second"]
)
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


@pytest.mark.parametrize("asked", [get("/"), get("/", "Connection: close"), b"GET / HTTP/1.0\r\n\r\n"])
def test_a_plain_answer_is_written_whole_and_as_uvicorn_would_write_it(server, monkeypatch, asked):
    def exchange():
        """The answer, and another if the connection has stayed open."""
        client = server.connect(asked)
        answer = read_answer(client)
        with suppress(ConnectionError):
            client.sendall(get("/"))
            answer.body += client.recv(12)
        return answer.status, [header for header in answer.getheaders() if header[0] != "date"], answer.body

    ours = exchange()
    eventually(lambda: server.written_whole[:1] == [True])
    monkeypatch.setattr(connections.Connection, "_send_whole", lambda *_: False)
    assert ours == exchange()


def test_nothing_is_written_to_a_client_that_has_gone(server):
    client = server.connect(get("/upload", "Content-Length: 3"))
    eventually(lambda: server.open)
    client.close()
    eventually(lambda: server.written_whole == [False])


def test_an_answer_can_close_its_connection(server):
    client = server.connect(get("/last"))
    assert (read_answer(client).status, client.recv(1)) == (200, b"")


@pytest.mark.parametrize(("method", "path", "body"), [("HEAD", "/", b""), ("GET", "/no-length", bytes(2))])
def test_an_unusual_answer_is_left_to_uvicorn(server, method, path, body):
    client = server.connect(request(method, path))
    assert read_answer(client, method).body == body
    client.sendall(get("/"))
    assert read_answer(client).body == bytes(2)
    eventually(lambda: server.written_whole == [False, True])


def test_requests_sent_together_each_get_their_own_answer(server):
    client = server.connect(get("/1") + get("/22") + get("/333"))
    assert [read_answer(client).headers["path"] for _ in range(3)] == ["/1", "/22", "/333"]


def test_no_more_is_written_to_a_client_that_asks_on_and_reads_nothing(server):
    client = server.connect(get("/large"))
    eventually(lambda: server.written_whole)
    client.sendall(get("/large"))
    eventually(lambda: server.written_whole == [True, False])


def test_a_client_that_waits_to_send_its_body_is_told_to_go_on(server):
    client = server.connect(request("POST", "/upload", "Content-Length: 3", "Expect: 100-continue"))
    assert client.recv(1000) == b"HTTP/1.1 100 Continue\r\n\r\n"
    client.sendall(b"abc")
    assert read_answer(client).status == 200
