"""Bounded, fair queues in front of Django's threads.

Each kind of request has a lane, so that slow ones cannot keep urgent ones waiting. In a lane, clients take turns, one
request each, however many they have sent. What has waited too long is refused, and never run.
"""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias

from django.conf import settings

from okeyserver.http.clients import player_in
from okeyserver.http.overload import MIN_ROOM, Overload
from okeyserver.http.visits import Answer, Visit
from okeyserver.infra import health

LaneName: TypeAlias = Literal["probes", "urgent", "ordinary", "passwords", "pages", "bulk", "apart", "downloads"]

TICK_SECONDS = 0.025
# A request that runs for longer is probably waiting for something, so another may start on a spare thread.
SLOW_SECONDS = 0.05
# With more than this many requests in one lane, a client that is refused is told to send fewer.
FAIR_SHARE = 8
# A client whose own requests ran for this part of a wait has caused it. Otherwise it could stop its clock at will.
OWN_PART = 1 / 3


@dataclass(frozen=True)
class Limits:
    """A request waits for `patience` seconds at most to start, and is given up on `deadline` seconds after it came."""

    threads: int
    patience: float
    deadline: float
    spare_threads: int = 0
    per_client: int = 200
    waiting: int = 4000
    # If it has one, the lane's requests run in child processes of this niceness, in place of threads.
    niceness: int = 0


def limits_by_lane() -> dict[LaneName, Limits]:
    # Threads are few, since they all fight for the interpreter. Moves get most: they mainly wait for the disk.
    return {
        "probes": Limits(1, patience=0.9, deadline=2),
        "urgent": Limits(settings.OKEY_PLAY_THREADS, patience=0.9, deadline=4.5, spare_threads=2),
        "ordinary": Limits(settings.OKEY_WEB_THREADS, patience=0.9, deadline=30, per_client=1000),
        "passwords": Limits(1, patience=10, deadline=30, waiting=400),
        # A browser does not ask again for a script that was refused.
        "pages": Limits(2, patience=10, deadline=30, per_client=1000),
        "bulk": Limits(1, patience=30, deadline=55, waiting=1000),
        "apart": Limits(2, patience=60, deadline=300, per_client=4, waiting=32, niceness=19),
        # That leaves it a tenth of a busy core. At 19 it gets a seventieth, too little for a long part's deadline.
        "downloads": Limits(1, patience=30, deadline=55, per_client=4, waiting=200, niceness=10),
    }


class TurnedAway(Exception):
    """`our_fault` says that the server has failed its client, whatever the answer's status."""

    def __init__(self, why: Literal["too_many", "busy", "too_slow", "hung_up"], *, our_fault: bool = False) -> None:
        self.why = why
        self.our_fault = our_fault


@dataclass(slots=True, eq=False)
class _Place:
    """`target` is what a request changes, as its path names it. Only one request for a target runs at a time."""

    visit: Visit
    target: object
    answer: asyncio.Future[Answer]
    since: float
    started: float = 0
    # For how long it has waited while its own client's requests ran.
    behind_own: float = 0

    def turn_away(self, refusal: TurnedAway) -> None:
        if not self.answer.done():
            self.answer.set_exception(refusal)


class Lane:
    def __init__(self, limits: Limits, start: Callable[[Visit], asyncio.Future[Answer]]) -> None:
        self.limits = limits
        self._start = start
        self._admitted: Counter[str] = Counter()
        # Those whose flood has outlasted the lane's patience. Until it ends, their excess is refused at the door.
        self._flooding: set[str] = set()
        # The clients are in the order of their turns.
        self._waiting: dict[str, list[_Place]] = {}
        # Let in at the door, and counted as waiting until their tasks start, at the loop's next turn.
        self._arriving: set[str] = set()
        self._count_waiting = 0
        self._running: set[_Place] = set()
        self._overload = Overload(limits.patience)
        self._ticking = False
        self._ticked_at = 0.0

    def refusal_at_door(self, visit: Visit) -> TurnedAway | None:
        """What `admitting` or `run` would raise at once, for a caller that can refuse more cheaply than by them."""
        refusal = TurnedAway("too_many") if self._has_too_many(visit.client) else self._lack_of_room(visit)
        if not refusal and visit.client not in self._waiting:
            if not self._arriving:
                asyncio.get_running_loop().call_soon(self._arriving.clear)
            self._arriving.add(visit.client)
        return refusal

    @contextmanager
    def admitting(self, client: str) -> Iterator[None]:
        """Counts a request from before its upload until its answer."""
        if self._has_too_many(client):
            raise TurnedAway("too_many")
        self._admitted[client] += 1
        try:
            yield
        finally:
            self._admitted[client] -= 1
            if not self._admitted[client]:
                del self._admitted[client]
                self._flooding.discard(client)

    def run(self, visit: Visit) -> asyncio.Future[Answer]:
        """The answer, or TurnedAway."""
        if refusal := self._lack_of_room(visit):
            raise refusal
        loop, changes = asyncio.get_running_loop(), visit.scope["method"] not in ("GET", "HEAD")
        target = next(iter(visit.route.kwargs.values()), None) if visit.route and changes else None
        place = _Place(visit, target, loop.create_future(), time.monotonic())
        self._waiting.setdefault(visit.client, []).append(place)
        self._count_waiting += 1
        self._start_next()
        if not self._ticking:
            self._ticking = True
            loop.call_later(TICK_SECONDS, self._tick)
        return place.answer

    def longest_wait(self) -> float:
        """The age of the oldest request that has no answer yet."""
        places = [*self._running, *(queue[0] for queue in self._waiting.values())]
        now = time.monotonic()
        return now - min((place.since for place in places if not place.answer.done()), default=now)

    def _has_too_many(self, client: str) -> bool:
        return self._admitted.get(client, 0) >= (FAIR_SHARE if client in self._flooding else self.limits.per_client)

    def _within_fair_share(self, client: str) -> bool:
        return self._admitted.get(client, 0) <= FAIR_SHARE

    def _lack_of_room(self, visit: Visit) -> TurnedAway | None:
        clients_waiting = len(self._waiting) + len(self._arriving)
        if self._overload.refuses(visit, clients_waiting, time.monotonic()):
            return self._refusal(visit.client, our_fault=self._within_fair_share(visit.client))
        queue = self._waiting.get(visit.client)
        # It would only expire. That is no failure of ours, since the first still waits. An address may be many people.
        if queue and clients_waiting >= MIN_ROOM and player_in(visit.client) and visit.repeats(queue[-1].visit):
            return TurnedAway("too_many")
        # Most of the room is kept for clients with nothing waiting yet, so that floods cannot shut them out.
        if self._count_waiting >= self.limits.waiting / (4 if queue else 1):
            return self._refusal(visit.client, our_fault=not queue)
        return None

    def _start_next(self) -> None:
        while self._waiting and (place := self._next_in_turn()):
            client = place.visit.client
            queue = self._waiting.pop(client)
            queue.remove(place)
            self._count_waiting -= 1
            if queue:
                self._waiting[client] = queue
            if place.visit.hung_up:
                place.turn_away(TurnedAway("hung_up"))
            else:
                place.started = time.monotonic()
                self._overload.note_start(place.started)
                self._running.add(place)
                self._start(place.visit).add_done_callback(partial(self._finish, place))

    def _next_in_turn(self) -> _Place | None:
        """A client runs one request at a time, or two if the first is slow."""
        limits, slow_before = self.limits, time.monotonic() - SLOW_SECONDS
        brisk = [place.visit.client for place in self._running if place.started > slow_before]
        if len(brisk) >= limits.threads or len(self._running) >= limits.threads + limits.spare_threads:
            return None
        running = [place.visit.client for place in self._running]
        most = min(2, max(1, limits.threads + limits.spare_threads - 1))
        targets = {place.target for place in self._running if place.target}
        for client, queue in self._waiting.items():
            if client not in brisk and running.count(client) < most:
                for place in queue:
                    if place.target not in targets:
                        return place
        return None

    def _finish(self, place: _Place, done: asyncio.Future[Answer]) -> None:
        self._running.discard(place)
        if not place.answer.done():
            if error := done.exception():
                place.answer.set_exception(error)
            else:
                place.answer.set_result(done.result())
        self._start_next()

    def _tick(self) -> None:
        now, cap = time.monotonic(), health.FROZEN_SECONDS if health.database.frozen else math.inf
        # A thread cannot be stopped, so it keeps its place until it returns. Only its client is let go.
        for place in self._running:
            if now - place.since > min(self.limits.deadline, cap):
                place.turn_away(TurnedAway("too_slow", our_fault=True))
        for client in {place.visit.client for place in self._running}:
            for place in self._waiting.get(client, ()):
                place.behind_own += now - max(place.since, self._ticked_at)
        self._ticked_at, expired = now, now - min(self.limits.patience, cap)
        for client, queue in list(self._waiting.items()):
            while queue and queue[0].since < expired:
                place = queue.pop(0)
                place.turn_away(self._refusal(client, our_fault=place.behind_own < OWN_PART * (now - place.since)))
                self._count_waiting -= 1
            if not queue:
                del self._waiting[client]
        self._start_next()
        self._ticking = bool(self._waiting or self._running)
        if self._ticking:
            asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)

    def _refusal(self, client: str, *, our_fault: bool) -> TurnedAway:
        if self._within_fair_share(client):
            return TurnedAway("busy", our_fault=our_fault)
        self._flooding.add(client)
        return TurnedAway("too_many", our_fault=our_fault)
