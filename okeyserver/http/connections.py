"""Limits on what one connection may cost. Uvicorn has none on a header's size, or on a client that falls silent."""

import asyncio
import time
from collections import Counter
from typing import Any, ClassVar
from weakref import WeakSet

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from okeyserver.http.door import Door
from okeyserver.http.visits import Answer, Scope, header_lines

MAX_HEADER_BYTES = 64 * 1024
# For a new connection to send a request, and for any request's headers to arrive.
HEADER_SECONDS = 20
# For a client to take any part of an answer that is waiting for it.
READ_SECONDS = 20
# Of answers that wait for their clients, in the whole process.
MAX_UNSENT_BYTES = 64 * 1024 * 1024
_CHECK_SECONDS = 2
_CLOSE = (b"connection", b"close")

_PROBLEM = (
    b'{"type":"about:blank","title":"Request Header Fields Too Large","status":431,"code":"too_large",'
    b'"detail":"The address and headers are over the limit of %d bytes.","facts":{"limit":%d}}'
) % (MAX_HEADER_BYTES, MAX_HEADER_BYTES)
_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/problem+json\r\n"
    b"connection: close\r\ncontent-length: %d\r\n\r\n%s"
) % (len(_PROBLEM), _PROBLEM)


class _TooLarge(Exception):
    pass


class Connection(HttpToolsProtocol):
    # Those whose client is not keeping up, oldest first, each with who that is.
    _behind: ClassVar[dict["Connection", bytes | str]] = {}
    _sweeping: ClassVar[WeakSet[asyncio.AbstractEventLoop]] = WeakSet()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._header_bytes = 0
        self._refused = False
        self._door: Door = self.app_state["okey.door"]
        self._mid_request = False
        self._idle_until = time.monotonic() + HEADER_SECONDS
        self._unsent, self._progress_at = 0, 0.0
        if self.loop not in self._sweeping:
            self._sweeping.add(self.loop)
            _sweep(self.loop, self.connections)

    def connection_lost(self, exc: Exception | None) -> None:
        self._behind.pop(self, None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._refused or (self._door.guarded and self._turned_away(data)):
            return
        # The parser gathers a header in silence, so count whatever it takes in without calling back.
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > MAX_HEADER_BYTES:
            self._refuse()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._mid_request = True
        self.scope["okey.hung_up"] = self.transport.is_closing  # type: ignore[typeddict-unknown-key]
        self.scope["okey.break_off"] = self._break_off  # type: ignore[typeddict-unknown-key]
        self.scope["okey.send_whole"] = self._send_whole  # type: ignore[typeddict-unknown-key]
        self._idle_until = min(self._idle_until, time.monotonic() + HEADER_SECONDS)

    def on_headers_complete(self) -> None:
        if self._header_bytes > MAX_HEADER_BYTES and self._size_of_headers() > MAX_HEADER_BYTES:
            self._refuse()
            raise _TooLarge
        self._header_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._mid_request = False
        self.scope["okey.all_read"] = True  # type: ignore[typeddict-unknown-key]
        super().on_message_complete()

    def on_response_complete(self) -> None:
        """Uvicorn would start a timer for an idle connection, unaware of what the door answers. `check` does that."""
        self._idle_until = time.monotonic() + self.timeout_keep_alive
        if self.pipeline:
            super().on_response_complete()
        else:
            self.server_state.total_requests += 1
            self.flow.resume_reading()

    def send_400_response(self, msg: str) -> None:
        if not self._refused:
            super().send_400_response(msg)

    def pause_writing(self) -> None:
        """Past the limit, the client that has most waiting for it loses its oldest connection."""
        super().pause_writing()
        self._behind[self] = dict(self.headers).get(b"authorization") or (self.client or ("",))[0]
        unsent: Counter[bytes | str] = Counter()
        for connection, client in self._behind.items():
            unsent[client] += connection.transport.get_write_buffer_size()
        while unsent.total() > MAX_UNSENT_BYTES and len(self._behind) > 1:
            [(worst, _)] = unsent.most_common(1)
            oldest = next(connection for connection, client in self._behind.items() if client == worst)
            unsent[worst] -= oldest.transport.get_write_buffer_size()
            del self._behind[oldest]
            oldest.transport.abort()

    def resume_writing(self) -> None:
        self._behind.pop(self, None)
        super().resume_writing()

    def _all_answered(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _turned_away(self, data: bytes) -> bool:
        """The door never answers ahead of an earlier request, nor a client that has stopped reading."""
        if self._mid_request or not self._all_answered() or self.flow.write_paused:
            return False
        if refusal := self._door.refusal_of(data, self.client, self.server_state.default_headers):
            self.transport.write(refusal)
            self._idle_until = time.monotonic() + self.timeout_keep_alive
        return refusal is not None

    def _send_whole(self, scope: Scope, answer: Answer) -> bool:
        """Uvicorn would check each header again, and wake the client twice. False if this is no plain case."""
        cycle, (status, headers, body) = self.cycle, answer
        if cycle.scope is not scope or cycle.disconnected or self.flow.write_paused or scope["method"] == "HEAD":
            return False
        if _CLOSE in headers or (b"content-length", b"%d" % len(body)) not in headers:
            return False
        lines = header_lines(cycle.default_headers + headers + ([] if cycle.keep_alive else [_CLOSE]))
        self.transport.writelines([STATUS_LINE[status], lines, b"\r\n", body])
        cycle.response_started = cycle.response_complete = True
        if not cycle.keep_alive:
            self.transport.close()
        cycle.on_response()
        return True

    def _break_off(self) -> None:
        """Leaves an answer unfinished on purpose, which Uvicorn would log as an error."""
        self.cycle.disconnected = True
        self.transport.close()

    def _size_of_headers(self) -> int:
        return len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)

    def _refuse(self) -> None:
        """What the client still sends is thrown away for a moment. Closing on it would lose the answer too."""
        if not self._refused and not self.transport.is_closing():
            self._refused, self._idle_until = True, time.monotonic() + _CHECK_SECONDS
            if self._all_answered():
                self.transport.write(_TOO_LARGE)
            else:
                self.transport.abort()

    def check(self, now: float) -> None:
        """Closes it if its client has stopped reading, or has sent no request for too long."""
        unsent = self.transport.get_write_buffer_size()
        if not unsent or unsent < self._unsent or not self._unsent:
            self._progress_at = now
        self._unsent = unsent
        idle = not unsent and self._all_answered()
        if now - self._progress_at > READ_SECONDS:
            self.transport.abort()
        elif idle and now > self._idle_until:
            self.transport.close()


def _sweep(loop: asyncio.AbstractEventLoop, connections: set[Any]) -> None:
    """One timer for them all: with thousands of connections, a timer each takes a twentieth of the process."""
    loop.call_later(_CHECK_SECONDS, _sweep, loop, connections)
    now = time.monotonic()
    for connection in list(connections):
        connection.check(now)
