"""A proxy on loopback that stands for a bad network: it stalls, drops, repeats, and answers in the server's place."""

import re
import select
import socket
from collections import namedtuple
from contextlib import suppress
from dataclasses import dataclass
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Lock, Thread

Request = namedtuple("Request", "line headers")

_ANSWERS = {
    "502": ("502 Bad Gateway", "text/html", "<h1>Bad Gateway</h1>"),
    "429": ("429 Too Many Requests", "application/problem+json", '{"code": "rate_limited", "status": 429}'),
    "503": ("503 Service Unavailable", "application/problem+json", '{"code": "unavailable", "status": 503}'),
    "portal": ("200 OK", "text/html", "<h1>Log in to use this network</h1>"),
    "gateway": ("504 Gateway Timeout", "application/problem+json", '{"title": "Gateway Timeout"}'),
    "half a letter": ("200 OK", "application/json", '{"name": "I\xc5'),
    "301": ("301 Moved Permanently\r\nLocation: /elsewhere", "text/html", ""),
    "302": ("302 Found\r\nLocation: /maintenance", "text/html", ""),
}
# Besides those answers: the request is never passed on, or the server carries it out and the answer is lost.
# Or the answer breaks off, the server gets the request twice, or a stream starts again from its first event.
FAULTS = (*_ANSWERS, "stall", "drop", "stall answer", "drop answer", "break answer", "repeat", "rewind")
# Or a download of many games ends within its last.
FAULTS += ("break download",)


@dataclass
class Fault:
    pattern: str
    kind: str
    left: float


class Proxy(ThreadingTCPServer):
    """`with Proxy(server.port) as proxy:`. Patterns are looked for in lines such as "POST /api/v1/games"."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream = ("127.0.0.1", port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self._lock = Lock()
        self._relays = []
        self.reset()
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.cut("")
        self.server_close()

    def reset(self):
        self._faults, self._requests = [], []

    def fail(self, pattern, kind, times=1):
        """Spoils the next such requests; with `times=math.inf`, all of them until `mend`."""
        assert kind in FAULTS
        self._faults.append(Fault(pattern, kind, times))

    def mend(self):
        self._faults = []

    def freeze(self, pattern):
        """Passes nothing more of the answers under way, and does not close them either."""
        for relay in self._open(pattern):
            relay.frozen = True

    def cut(self, pattern):
        for relay in self._open(pattern):
            with suppress(OSError):
                relay.connection.shutdown(socket.SHUT_RDWR)

    def asked(self, pattern):
        return [request for request in self._requests if re.search(pattern, request.line)]

    def _open(self, pattern):
        return [relay for relay in self._relays if re.search(pattern, relay.line)]

    def admit(self, relay, headers):
        """The fault for this request, if one is due."""
        with self._lock:
            self._relays = [*(other for other in self._relays if not other.rfile.closed), relay]
            self._requests.append(Request(relay.line, headers))
            for fault in self._faults:
                if fault.left and re.search(fault.pattern, relay.line):
                    fault.left -= 1
                    return fault.kind
        return None


class _Relay(StreamRequestHandler):
    """One request for each connection: a browser repeats by itself a request that a reused connection drops."""

    frozen = False

    def handle(self):
        with suppress(OSError):
            if first := self.rfile.readline():
                self._handle(first)

    def _handle(self, first):
        self.line = first.decode().rpartition(" ")[0]
        lines = iter(lambda: self.rfile.readline().decode().strip(), "")
        headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        fault = self.server.admit(self, headers)
        if fault in _ANSWERS:
            status, kind, text = _ANSWERS[fault]
            answer = f"HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nConnection: close\r\n\r\n{text}"
            self.wfile.write(answer.encode("latin-1"))
        elif fault not in ("stall", "drop"):
            head = "".join(f"{name}: {value}\r\n" for name, value in {**headers, "connection": "close"}.items())
            first = re.sub(rb"after=\d+", b"after=0", first) if fault == "rewind" else first
            request = first + f"{head}\r\n".encode() + body
            if fault == "repeat":
                self._pass(request, silently=True)
            breaking = {"break answer": b"}", "break download": b'\n{"format"'}.get(fault)
            self._pass(request, silently=fault in ("stall answer", "drop answer"), breaking=breaking)
        if self.frozen or fault in ("stall", "stall answer"):
            self.connection.recv(1)

    def _pass(self, request, silently, breaking=None):
        with socket.create_connection(self.server.upstream) as server:
            server.sendall(request)
            while self.connection not in select.select([server, self.connection], [], [])[0]:
                if not (data := server.recv(65536)):
                    return
                if breaking and breaking in data:
                    self.wfile.write(data[: data.rindex(breaking) + len(breaking) - 1])
                    return
                if not (silently or self.frozen):
                    self.wfile.write(data)
