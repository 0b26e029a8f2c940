"""Limits on what one connection may cost. Uvicorn has none on a header's size, or on a client that falls silent."""

import asyncio
import time
from collections import Counter
from typing import ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 64 * 1024
# For a new connection to send a request, and for any request's headers to arrive.
HEADER_SECONDS = 20
# For a client to take any part of an answer that is waiting for it.
READ_SECONDS = 20
# Of answers that wait for their clients, in the whole process.
MAX_UNSENT_BYTES = 64 * 1024 * 1024
_CHECK_SECONDS = 2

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

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._header_bytes = 0
        self._refused = False
        self._idle_until = time.monotonic() + HEADER_SECONDS
        self._unsent, self._progress_at = 0, 0.0
        self._timer = self.loop.call_later(_CHECK_SECONDS, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._behind.pop(self, None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._refused:
            # The parser gathers a header in silence, so count whatever it takes in without calling back.
            self._header_bytes += len(data)
            super().data_received(data)
            if self._header_bytes > MAX_HEADER_BYTES:
                self._refuse()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.scope["okey.hung_up"] = self.transport.is_closing  # type: ignore[typeddict-unknown-key]
        self.scope["okey.break_off"] = self._break_off  # type: ignore[typeddict-unknown-key]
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

    def on_response_complete(self) -> None:
        self._idle_until = time.monotonic() + self.timeout_keep_alive
        super().on_response_complete()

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
            if self.cycle is None or self.cycle.response_complete:
                self.transport.write(_TOO_LARGE)
            else:
                self.transport.abort()

    def _check(self) -> None:
        now, unsent = time.monotonic(), self.transport.get_write_buffer_size()
        if not unsent or unsent < self._unsent or not self._unsent:
            self._progress_at = now
        self._unsent = unsent
        idle = not unsent and (self.cycle is None or self.cycle.response_complete)
        if now - self._progress_at > READ_SECONDS:
            self.transport.abort()
        elif idle and now > self._idle_until:
            self.transport.close()
        else:
            self._timer = self.loop.call_later(_CHECK_SECONDS, self._check)
