"""Plays one seat of one game, from wherever the game stands to its end."""

import json
import time
from contextlib import closing, suppress
from datetime import datetime
from math import inf
from random import Random
from threading import Event, Lock
from traceback import extract_tb

from okeyclient import Client, Game, Problem, shapes

from bots.arena.entrants import Bot
from bots.remote import telling
from bots.remote.mirror import Mirror
from bots.remote.output import log
from bots.remote.thinking import Fault, Thinker, shape_of
from bots.remote.trouble import raise_if_fatal, wait_out
from games.engine.referees import referee_for

MOST_FAULTS_IN_A_ROW = 10
# Of a turn's clock, this much is kept for the moves that must follow a late one.
SPARE_SECONDS = 3
_OVERTAKEN = ("stale", "paused", "game_over")


class GaveUp(Exception):
    """The function cannot play this game."""


class Seat:
    def __init__(self, client: Client, game: Game, bot: Bot, thinker: Thinker, think_seconds: float) -> None:
        self.game, self.number = game, game.you["seat"]
        # When another account last moved, or the game was taken up.
        self.stirred_at = time.monotonic()
        self._client, self._bot, self._thinker, self._think_seconds = client, bot, thinker, think_seconds
        self._mirror, self._rng = Mirror(self.number), Random()
        self._read_at = time.monotonic()
        self._stopping = Event()
        # A move takes the seat back, so none may be on its way while the seat is left.
        self._sending = Lock()
        self._faults = 0
        self._traced: set[tuple[str, int | None]] = set()

    def play(self) -> bool:
        """False if it was stopped before the end."""
        game, known = self.game, self.game.view["seq"]
        with closing(game.events()) as events:
            for event in events:
                if self._stopping.is_set():
                    return False
                self._mirror.fold(event)
                if event["seq"] > known:
                    self._hear(event)
                self._attend()
        return self._mirror.match.over

    def stop(self) -> None:
        self._stopping.set()

    def leave(self) -> None:
        """Stops, and lets the server's bot play the seat."""
        self.stop()
        with self._sending, suppress(Problem):
            self._client.call("POST", f"/games/{self.game.id}/leave", repeatable=True)

    def say(self, text: str, error: BaseException | None = None) -> None:
        log.info("Game %s: %s", self.game.id, text, exc_info=error)

    def _hear(self, event: shapes.Event) -> None:
        if line := telling.news(event, self.game.view, self.number):
            self.say(line)
        if event["type"] == "tile_discarded" and not event.get("auto"):
            others = [seat["seat"] for seat in self._others()]
            if event["seat"] in others or not others:
                self.stirred_at = time.monotonic()

    def _others(self) -> list[shapes.SeatView]:
        return [seat for seat in self.game.view["seats"] if seat["player"] and seat["seat"] != self.number]

    def _attend(self) -> None:
        """Does all that is due. A move can bring several events, and only a view tells where they end."""
        current = self._mirror.match.seq == self.game.view["seq"]
        while self._mirror.match.seq >= self.game.view["seq"] and not self._stopping.is_set():
            match = self._mirror.match
            if match.status != "playing":
                return
            away = match.sitter(self.number).away
            on_turn = match.turn.seat == self.number and not match.pause
            pause_to_answer = not match.pause and self._person_wants_pause() != (self.number in match.pause_asked)
            if not (away or on_turn or pause_to_answer):
                return
            try:
                if not current:
                    self.game.refresh(patience=inf)
                    self._read_at, current = time.monotonic(), True
                    continue
                if (away and self._resume()) or (pause_to_answer and self._answer_pause()) or not on_turn:
                    return
                self._move()
            except Problem as problem:
                if problem.code not in _OVERTAKEN:
                    wait_out(problem, self._stopping)
                current = False

    def _person_wants_pause(self) -> bool:
        """Bot accounts do not count, or two of them would keep each other's wish alive."""
        people = {seat["seat"] for seat in self._others() if seat["player"] and not seat["player"]["bot"]}
        return bool(people.intersection(self._mirror.match.pause_asked))

    def _answer_pause(self) -> bool:
        """A game pauses only when every account has asked, so the bot asks for as long as a person does."""
        return self._request("POST" if self._person_wants_pause() else "DELETE", "pause")

    def _resume(self) -> bool:
        if resumed := self._request("POST", "resume"):
            self.say("The seat was marked away, and is taken back.")
        return resumed

    def _request(self, method: str, action: str) -> bool:
        """False if it is refused. Play does not wait for that to mend, since a move takes the seat back too."""
        with self._sending:
            if self._stopping.is_set():
                return False
            try:
                self._client.call(method, f"/games/{self.game.id}/{action}", repeatable=True)
            except Problem as problem:
                raise_if_fatal(problem)
                if problem.passing:
                    raise
                return False
        return True

    def _move(self) -> None:
        sight = self._mirror.sight
        try:
            self._send(self._thinker.ask(self._bot, sight, self._rng, self._seconds_to_think()))
            self._faults = 0
        except Fault as fault:
            if self._stopping.is_set():
                return
            self._faults += 1
            self.say(f"The bot {fault}. A plain move is played for it.", self._new_cause(fault))
            if self._faults >= MOST_FAULTS_IN_A_ROW:
                raise GaveUp(f"the bot failed {self._faults} moves in a row") from None
            self._send(shape_of(referee_for(sight.rules).timeout_move(sight)))

    def _send(self, move: shapes.Move) -> None:
        with self._sending:
            if self._stopping.is_set():
                return
            try:
                self.game.move(move)
            except Problem as problem:
                if problem.status in (400, 413, 422) or problem.code == "wrong_phase":
                    raise Fault(
                        f"played {json.dumps(move):.200}, which is illegal: {problem.detail.rstrip('.')}"
                    ) from None
                raise
            self._read_at = time.monotonic()

    def _seconds_to_think(self) -> float:
        deadline = self.game.round["deadline"]
        if deadline is None:
            return self._think_seconds
        clock = datetime.fromisoformat(deadline) - datetime.fromisoformat(self.game.view["now"])
        left = clock.total_seconds() - (time.monotonic() - self._read_at)
        # A clock that has run out unnoticed is one that the server restarts, after an outage.
        return min(self._think_seconds, max(left - SPARE_SECONDS, left / 2) if left > 0 else SPARE_SECONDS)

    def _new_cause(self, fault: Fault) -> BaseException | None:
        """The error to show a traceback of, which is once a game for each line that raises."""
        error = fault.__cause__
        frames = extract_tb(error.__traceback__ if error else None)
        places = {(frame.filename, frame.lineno) for frame in frames[-1:]}
        if places <= self._traced:
            return None
        self._traced |= places
        return error
