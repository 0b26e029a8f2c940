"""Refuses a request straight from its connection, before it gets a task. Otherwise refusing would be the overload.

The lanes decide, exactly as they would a moment later. The door only makes it cheap, and is asked only while they have
been refusing. Most of an overload is the same requests sent again, so it keeps what it has worked out about each.
"""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from http import HTTPStatus
from typing import NamedTuple

import prometheus_client

from okeyserver.http.clients import player_in
from okeyserver.http.endpoints import route_at
from okeyserver.http.lanes import Lane
from okeyserver.http.meters import meters_for
from okeyserver.http.overload import RETRY_SECONDS
from okeyserver.http.turning_away import Refusals, answer_for, id_header, language_of
from okeyserver.http.visits import Scope, Visit, header_lines

MAX_KNOWN = 4000
MAX_KNOWN_BYTES = 2048
MAX_KNOWN_HEADERS = 32
TALLY_SECONDS = 1


class Reply(NamedTuple):
    """A refusal as it is sent. The connection adds its own headers between the two parts."""

    start: bytes
    rest: bytes
    counted_as: tuple[str, prometheus_client.Counter]


@dataclass(slots=True)
class Knock:
    """A request at the door, with its replies by their cause. Its repeats share their id, which no log line has."""

    visit: Visit
    lane: Lane
    replies: dict[str, Reply] = field(default_factory=dict)
    # A failure is reported once for all the repeats that its Retry-After should have prevented.
    reported_at: float = -math.inf


class Door:
    def __init__(
        self, lane_for: Callable[[Visit], Lane | None], refusals: Refusals, on_failure: Callable[[Visit], None]
    ) -> None:
        self.guarded = False
        self.known: dict[bytes, Knock] = {}
        self._lane_for, self._refusals, self._on_failure = lane_for, refusals, on_failure
        self._sent: Counter[tuple[str, prometheus_client.Counter]] = Counter()

    def guard(self) -> None:
        """From now until a second has passed with no refusal here."""
        if not self.guarded:
            self.guarded = True
            asyncio.get_running_loop().call_later(TALLY_SECONDS, self._tally)

    def knock(self, scope: Scope) -> Knock | None:
        """None for a request that waits in no lane."""
        visit = Visit(scope, route_at(scope["path"]))
        lane = self._lane_for(visit)
        return Knock(visit, lane) if lane else None

    def reply_to(self, knock: Knock) -> Reply | None:
        """None lets it in."""
        refusal = knock.lane.refusal_at_door(knock.visit)
        if refusal is None:
            return None
        if refusal.our_fault and knock.reported_at < (now := time.monotonic()) - RETRY_SECONDS:
            knock.reported_at = now
            self._on_failure(knock.visit)
        why = refusal.why
        reply = knock.replies.get(why) or knock.replies.setdefault(why, _reply(knock.visit, why))
        self._sent[reply.counted_as] += 1
        return reply

    def remember(self, request: bytes, knock: Knock) -> None:
        """Only a known player's bytes say who sent them, and go on saying so."""
        small = len(request) <= MAX_KNOWN_BYTES and len(knock.visit.scope["headers"]) <= MAX_KNOWN_HEADERS
        if small and player_in(knock.visit.client):
            if len(self.known) >= MAX_KNOWN:
                self.known.clear()
            self.known[request] = knock

    def _tally(self) -> None:
        sent, self._sent, self.guarded = self._sent, Counter(), False
        for (why, counter), count in sent.items():
            counter.inc(count)
            self._refusals.count(why, count)
        if sent:
            self.guard()
        else:
            self.known.clear()


def _reply(visit: Visit, why: str) -> Reply:
    status, status_line, rest = _rendered(why, language_of(visit))
    counter, _ = meters_for(visit, status)
    return Reply(status_line + header_lines([id_header(visit)]), rest, (why, counter))


@lru_cache(maxsize=256)
def _rendered(why: str, accept_language: str) -> tuple[int, bytes, bytes]:
    status, headers, body = answer_for(why, accept_language)
    status_line = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n".encode()
    return status, status_line, b"%s\r\n%s" % (header_lines(headers), body)
