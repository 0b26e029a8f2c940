"""One HTTP connection, straight on the parser. The test shares its cores with the server, and a general client spent a
fifth of them."""

import asyncio
from collections.abc import Callable
from typing import Self, cast
from urllib.parse import urlsplit

from httptools import HttpResponseParser

from okeyserver.local import Trouble

ANSWER_SECONDS = 60
BUSY = (429, 503)

Then = Callable[[int | Exception], None]


class Busy(Trouble):
    """A 429 or a 503."""


class Connection(asyncio.Protocol):
    def __init__(self, url: str, receive: Callable[[bytes], None] | None) -> None:
        self.url = url
        self.host = urlsplit(url).netloc
        self.receive = receive
        self.body = b""
        self._then: Then | None = None

    @classmethod
    async def open(cls, url: str, receive: Callable[[bytes], None] | None = None) -> Self:
        """With `receive`, an answer counts once its headers are in, and its body goes there piece by piece."""
        connection = cls(url, receive)
        await connection._connect()
        return connection

    async def _connect(self) -> None:
        address = urlsplit(self.url)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise Trouble(f"{self.url!r} is not an address such as http://127.0.0.1:8000.")
        secure = address.scheme == "https"
        await asyncio.get_running_loop().create_connection(
            lambda: self, address.hostname, address.port or (443 if secure else 80), ssl=secure or None
        )

    async def ask(self, method: str, path: str, headers: str = "", body: bytes = b"") -> bytes:
        if self.lost:
            # The server closes an idle connection, and seating a crowd can take longer than it waits.
            await self._connect()
        answered: asyncio.Future[int | Exception] = asyncio.get_running_loop().create_future()

        def settle(outcome: int | Exception) -> None:
            if not answered.done():
                answered.set_result(outcome)

        self.send(settle, method, path, headers, body)
        async with asyncio.timeout(ANSWER_SECONDS):
            if error := self.error_in(await answered, method, path):
                raise error
        return self.body

    def send(self, then: Then, method: str, path: str, headers: str = "", body: bytes = b"") -> None:
        """`then` is called once, with the answer's status or with why there is none."""
        head = f"{method} {path} HTTP/1.1\r\nHost: {self.host}\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
        self.body, self._then = b"", then
        if self.transport.is_closing():
            self._end(ConnectionResetError())
        else:
            self.transport.write(head.encode() + body)

    def error_in(self, outcome: int | Exception, method: str, path: str) -> Exception | None:
        if isinstance(outcome, Exception):
            return outcome
        if outcome < 300:
            return None
        trouble = Busy if outcome in BUSY else Trouble
        return trouble(f"{method} {path} answered {outcome}: {self.body[:200].decode(errors='replace')}")

    def close(self) -> None:
        self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)
        self.parser, self.lost = HttpResponseParser(self), False

    def connection_lost(self, error: Exception | None) -> None:
        self.lost = True
        self._end(error or ConnectionResetError())

    def data_received(self, data: bytes) -> None:
        self.parser.feed_data(data)

    def on_headers_complete(self) -> None:
        if self.receive:
            self.on_message_complete()

    def on_body(self, body: bytes) -> None:
        if self.receive:
            self.receive(body)
        else:
            self.body += body

    def on_message_complete(self) -> None:
        self._end(self.parser.get_status_code())

    def _end(self, outcome: int | Exception) -> None:
        then, self._then = self._then, None
        if then:
            then(outcome)
