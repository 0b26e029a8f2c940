"""One game of the load test."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial

from games.engine.tiles import FULL_SET
from okeyserver.loadtest.client import Event, Message, Player, View
from okeyserver.loadtest.connection import Connection

# One stacked deck keeps the game out of every statistic; the later rounds are shuffled.
_SETTINGS = {"decks": [FULL_SET], "bot_delay_ms": 0, "break_seconds": 0, "turn_seconds": 3600}


@dataclass
class Samples:
    """All in seconds. A delivery is timed from the event's own stamp, which comes before its commit."""

    moves: list[float] = field(default_factory=list)
    deliveries: list[float] = field(default_factory=list)
    messages: list[float] = field(default_factory=list)
    bot_lags: list[float] = field(default_factory=list)
    bot_rounds: list[float] = field(default_factory=list)


class Table:
    def __init__(self, players: list[Player], view: View) -> None:
        self.players = players
        self.view = view
        self.samples = Samples()
        self.streams: list[Connection] = []
        self.person_on_turn = asyncio.Event()
        self.person_on_turn.set()
        self.last_event_at = 0.0
        self.holder = 0
        self._said_count = 0
        self._hearings = asyncio.Semaphore(0)

    @classmethod
    async def gather(cls, url: str, people: int) -> "Table":
        """A started game of that many people, and hard bots in the other seats."""
        connection = await Connection.open(url)
        players = [await Player.sign_up(connection) for _ in range(people)]
        seats = ["me", *["open"] * (people - 1), *["bot:hard"] * (4 - people)]
        view = await players[0].view("POST", "/games", _SETTINGS | {"seats": seats, "rules": {"start_score": 100}})
        for player in players[1:]:
            await player.send("POST", "/games/join", {"code": view.code})
        return cls(players, await players[0].view("GET", f"/games/{view.id}"))

    async def open_streams(self, *, chat: bool = False) -> None:
        for seat, player in enumerate(self.players):
            said = partial(self._said, seat) if chat else None
            self.streams.append(await player.follow(self.view, partial(self._heard, seat), said))

    async def say(self) -> None:
        """The text is the time, so a message is timed from before its request is sent."""
        speaker = self.players[self.view.seq % len(self.players)]
        await speaker.send("POST", f"/games/{self.view.id}/chat", {"text": str(time.perf_counter())})
        self._said_count += 1

    async def all_heard(self) -> None:
        """Waits until each message has reached every seat but its speaker's."""
        for _ in range(self._said_count * (len(self.players) - 1)):
            await self._hearings.acquire()

    async def move(self) -> None:
        """Draws from the pile or throws a tile, for whichever person is on turn."""
        path = f"/games/{self.view.id}"
        while (seat := self._person()) is None:
            began = time.perf_counter()
            await self.person_on_turn.wait()
            self.person_on_turn.clear()
            waited, before = time.perf_counter() - began, self.view.seq
            self.view, self.holder = await self.players[0].view("GET", path), 0
            if self.view.seq - before == 6:
                self.samples.bot_rounds.append(waited)
        assert self.view.round is not None
        move = {"type": "draw", "source": "pile"}
        if self.view.round.phase == "discard":
            if self.holder != seat:
                self.view = await self.players[seat].view("GET", path)
            move = {"type": "discard", "tile": self.view.you.hand[self.view.seq % 15]}
        self.person_on_turn.clear()
        began = time.perf_counter()
        self.view = await self.players[seat].view("POST", f"{path}/moves", move | {"expected_seq": self.view.seq})
        self.samples.moves.append(time.perf_counter() - began)
        self.holder = seat

    def close(self) -> None:
        for connection in (*self.streams, self.players[0].connection):
            connection.close()

    def _person(self) -> int | None:
        seat = self.view.round.turn if self.view.round else None
        return seat if seat is not None and seat < len(self.players) else None

    def _said(self, listener: int, message: Message) -> None:
        if message.seat != listener:
            self.samples.messages.append(time.perf_counter() - float(message.text))
            self._hearings.release()

    def _heard(self, listener: int, event: Event, age: float) -> None:
        if event.seat not in (None, listener):
            self.samples.deliveries.append(age)
        if listener == 0:
            if event.seat is not None and event.seat >= len(self.players):
                self.samples.bot_lags.append(event.at.timestamp() - self.last_event_at)
            self.last_event_at = event.at.timestamp()
            if event.next and event.next.seat == 0:
                self.person_on_turn.set()
