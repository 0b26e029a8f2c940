"""One game: its view, its events, and your turns in it."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from math import inf
from typing import TYPE_CHECKING, Any, cast

from .connection import Connection
from .problem import Problem

if TYPE_CHECKING:
    from .shapes import Event, GameView, Move, OwnView, RoundView, Verdict

    Extras = Mapping[str, Callable[[Any], object]]

# A move that gets one of these was overtaken, by the clock, a pause or another device.
OVERTAKEN = ("stale", "paused", "game_over")


class Game:
    """`view` is the game as it was last read. Moves are made from it."""

    def __init__(self, connection: Connection, view: GameView, code: str | None = None) -> None:
        self.id = view["id"]
        self.view = view
        self._connection = connection
        self._path = f"/games/{self.id}"
        self._query = {"code": code}

    @property
    def over(self) -> bool:
        return self.view["status"] in ("finished", "abandoned")

    @property
    def you(self) -> OwnView:
        """Your seat, tiles and legal moves in `view`."""
        if self.view["you"] is None:
            raise LookupError("You have no seat in this game.")
        return self.view["you"]

    @property
    def round(self) -> RoundView:
        if self.view["round"] is None:
            raise LookupError("No round has been dealt yet.")
        return self.view["round"]

    def refresh(self, patience: float | None = None) -> GameView:
        """Reads the view again."""
        return self._keep(self._connection.call("GET", self._path, query=self._query, patience=patience))

    def move(self, move: Move) -> GameView:
        """Makes a move exactly once, and only if play has not gone on since `view`."""
        body = self._from_view(move)
        return self._keep(self._connection.call("POST", f"{self._path}/moves", body, query=self._query, once=True))

    def check(self, move: Move) -> Verdict:
        """Has a move judged, but not made."""
        body, query = self._from_view(move), {**self._query, "dry_run": True}
        return cast("Verdict", self._connection.call("POST", f"{self._path}/moves", body, query=query, repeatable=True))

    def events(self, after: int = 0, *, extras: Extras | None = None) -> Generator[Event, None, None]:
        """Every event once and in order, to the end of the game. `extras={"chat": print}` prints the chat too."""
        with closing(
            self._connection.stream(f"{self._path}/stream", after, query=self._query, extras=extras)
        ) as events:
            for event in events:
                yield event
                if event["type"] == "game_ended":
                    return

    def turns(self, *, extras: Extras | None = None) -> Generator[GameView, None, None]:
        """The view whenever you can move, to the end of the game. If you then make no move, it comes again."""
        self.refresh(patience=inf)
        with closing(self.events(self.view["seq"], extras=extras)) as events:
            while not self.over:
                view = self.view
                if view["you"] and view["you"]["legal_moves"]:
                    yield view
                else:
                    self._await_news(events)
                if self.view is view:
                    self.refresh(patience=inf)

    def play(self, choose: Callable[[Game], Move], *, extras: Extras | None = None) -> GameView:
        """Plays to the end, and gives the last view. It outlasts any outage, and raises if a move is illegal."""
        with closing(self.turns(extras=extras)) as turns:
            for _ in turns:
                move = choose(self)
                try:
                    self.move(move)
                except Problem as problem:
                    if not (problem.passing or problem.code in OVERTAKEN):
                        raise
        return self.view

    def _await_news(self, events: Iterator[Event]) -> None:
        """Returns at an event after which you may be on turn."""
        seq, waiting, you = self.view["seq"], self.view["status"] == "waiting", self.view["you"]
        for event in events:
            yours = you and "next" in event and event["next"]["seat"] == you["seat"]
            if event["seq"] > seq and (yours or waiting):
                return

    def _from_view(self, move: Move) -> dict[str, object]:
        return {**move, "expected_seq": move.get("expected_seq") or self.view["seq"]}

    def _keep(self, view: GameView) -> GameView:
        """The answer to a repeated move is the first answer, which may be old."""
        if view["seq"] >= self.view["seq"]:
            self.view = view
        return self.view
