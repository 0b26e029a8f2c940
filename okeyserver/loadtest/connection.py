"""One HTTP connection, straight on the parser. The test shares its cores with the server, and a general client spent a
fifth of them."""

import asyncio
from collections.abc import Callable
from typing import Self, cast
from urllib.parse import urlsplit

from httptools import HttpResponseParser

from okeyserver.local import Trouble

ANSWER_SECONDS = 60


class Busy(Trouble):
    """A 429 or a 503."""


class Connection(asyncio.Protocol):
    def __init__(self, url: str, receive: Callable[[bytes], None] | None) -> None:
        self.url = url
        self.host = urlsplit(url).netloc
        self.receive = receive
        self.body = b""
        self.answered: asyncio.Future[int] | None = None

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
        head = f"{method} {path} HTTP/1.1\r\nHost: {self.host}\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
        if self.lost:
            # The server closes an idle connection, and seating a crowd can take longer than it waits.
            await self._connect()
        self.body, self.answered = b"", asyncio.get_running_loop().create_future()
        if self.transport.is_closing():
            raise ConnectionResetError
        self.transport.write(head.encode() + body)
        async with asyncio.timeout(ANSWER_SECONDS):
            status = await self.answered
        if status >= 300:
            trouble = Busy if status in (429, 503) else Trouble
            raise trouble(f"{method} {path} answered {status}: {self.body[:200].decode(errors='replace')}")
        return self.body

    def close(self) -> None:
        self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)
        self.parser, self.lost = HttpResponseParser(self), False

    def connection_lost(self, error: Exception | None) -> None:
        self.lost = True
        if self.answered and not self.answered.done():
            self.answered.set_exception(error or ConnectionResetError())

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
        if self.answered and not self.answered.done():
            self.answered.set_result(self.parser.get_status_code())
