"""A player with a stream open. It is kept lean, since it shares its cores with the server."""

import asyncio
import secrets
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any, Self

import msgspec
from aiohttp import ClientSession

from okeyserver.local import Trouble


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


_view, _event = msgspec.json.Decoder(View), msgspec.json.Decoder(Event)


class Player:
    def __init__(self, http: ClientSession, token: str = "") -> None:
        self.http = http
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    async def sign_up(cls, http: ClientSession) -> Self:
        answer = await cls(http).send("POST", "/auth/guest", {"name": "Load test"})
        return cls(http, msgspec.json.decode(answer)["token"])

    async def send(self, method: str, path: str, body: Any = None) -> bytes:
        headers = self.headers | {"Idempotency-Key": secrets.token_hex(16)}
        data = None if body is None else msgspec.json.encode(body)
        async with self.http.request(method, f"/api/v1{path}", data=data, headers=headers) as response:
            answer = await response.read()
        if response.status >= 400:
            raise Trouble(f"{method} {path} answered {response.status}: {answer[:200].decode(errors='replace')}")
        return answer

    async def view(self, method: str, path: str, body: Any = None) -> View:
        return _view.decode(await self.send(method, path, body))

    async def follow(self, view: View, heard: Callable[[Event, float], None]) -> asyncio.Task[None]:
        """Returns once the stream is open. `heard` gets each new event and its age in seconds."""
        response = await self.http.get(f"/api/v1/games/{view.id}/stream?after={view.seq}", headers=self.headers)
        response.raise_for_status()

        async def listen() -> None:
            async with response:
                rest = b""
                async for chunk in response.content.iter_any():
                    now = time.time()
                    *frames, rest = (rest + chunk).split(b"\n\n")
                    for frame in frames:
                        if data := frame.partition(b"data: ")[2]:
                            event = _event.decode(data)
                            heard(event, now - event.at.timestamp())

        return asyncio.create_task(listen())
