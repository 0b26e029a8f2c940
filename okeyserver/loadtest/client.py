"""A player who reads only what the load test needs of each answer."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any, Self

import msgspec

from okeyserver.loadtest.connection import Busy, Connection

RETRIES = 10


class Turn(msgspec.Struct):
    turn: int | None
    phase: str


class Own(msgspec.Struct):
    hand: list[str]


class View(msgspec.Struct):
    id: str
    code: str
    seq: int
    round: Turn | None
    you: Own


class Upcoming(msgspec.Struct):
    seat: int | None


class Event(msgspec.Struct):
    type: str
    at: datetime
    seat: int | None = None
    next: Upcoming | None = None


class Message(msgspec.Struct):
    seat: int
    text: str


_message = msgspec.json.Decoder(Message)
_view, _event = msgspec.json.Decoder(View), msgspec.json.Decoder(Event)


class Player:
    def __init__(self, connection: Connection, token: str = "") -> None:
        self.connection = connection
        self.headers = f"Authorization: Bearer {token}\r\n" if token else ""

    @classmethod
    async def sign_up(cls, connection: Connection) -> Self:
        answer = await cls(connection).send("POST", "/auth/guest", {"name": "Load test"})
        return cls(connection, msgspec.json.decode(answer)["token"])

    async def send(self, method: str, path: str, body: Any = None) -> bytes:
        headers = f"{self.headers}Idempotency-Key: {secrets.token_hex(16)}\r\n"
        data = b"" if body is None else msgspec.json.encode(body)
        for _ in range(RETRIES):
            with suppress(Busy):
                return await self.connection.ask(method, f"/api/v1{path}", headers, data)
            await asyncio.sleep(1)
        return await self.connection.ask(method, f"/api/v1{path}", headers, data)

    async def view(self, method: str, path: str, body: Any = None) -> View:
        return _view.decode(await self.send(method, path, body))

    async def follow(
        self, view: View, heard: Callable[[Event, float], None], said: Callable[[Message], None] | None = None
    ) -> Connection:
        """Returns once the stream is open. `heard` gets each new event and its age in seconds, and `said` the chat."""
        rest = b""

        def receive(chunk: bytes) -> None:
            nonlocal rest
            now = time.time()
            *frames, rest = (rest + chunk).split(b"\n\n")
            for frame in frames:
                data = frame.partition(b"data: ")[2]
                if said and frame.startswith(b"event: chat"):
                    said(_message.decode(data))
                elif data:
                    event = _event.decode(data)
                    heard(event, now - event.at.timestamp())

        stream = await Connection.open(self.connection.url, receive)
        extras = "&with=chat" if said else ""
        await stream.ask("GET", f"/api/v1/games/{view.id}/stream?after={view.seq}{extras}", self.headers)
        return stream
