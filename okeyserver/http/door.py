"""Refuses a request straight from its connection, before it gets a task. Otherwise refusing would be the overload.

The lanes decide, exactly as they would a moment later. The door only makes it cheap, and is asked only while they have
been refusing. Most of an overload is players who ask for the same address again, so it keeps what it has worked out.
"""

import asyncio
import math
import re
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus

import prometheus_client

from okeyserver.http.clients import player_in
from okeyserver.http.endpoints import route_at
from okeyserver.http.glances import Glance, Glancer
from okeyserver.http.lanes import Lane
from okeyserver.http.meters import meters_for
from okeyserver.http.middleware import id_for
from okeyserver.http.overload import RETRY_SECONDS
from okeyserver.http.turning_away import Refusals, answer_for, language_of
from okeyserver.http.visits import Scope, Visit, header_lines

MAX_REQUEST_BYTES = 4096
MAX_KNOWN = 4000
TALLY_SECONDS = 1
# The headers that can change who is asking, or how they are told.
_TELLING = (b"authorization", b"accept-language", b"x-forwarded-for")
# Any other path would need decoding first.
_PLAIN_PATH = re.compile(rb"/[\w./-]*")

Peer = tuple[str, int] | None
Headers = list[tuple[bytes, bytes]]


@dataclass(frozen=True, slots=True, eq=False)
class _Reply:
    why: str
    counter: prometheus_client.Counter
    status_line: bytes
    rest: bytes


@dataclass(slots=True)
class _Knock:
    """A request at the door, with the reply that it last got."""

    visit: Visit
    lane: Lane
    reply: _Reply | None = None
    # A failure is reported once for all the repeats that its Retry-After should have prevented.
    reported_at: float = -math.inf


class Door:
    def __init__(
        self, lane_for: Callable[[Visit], Lane | None], refusals: Refusals, on_failure: Callable[[Visit], None]
    ) -> None:
        self.guarded = False
        self._lane_for, self._refusals, self._on_failure = lane_for, refusals, on_failure
        self._glancer = Glancer()
        self._known: dict[tuple[bytes | None, ...], _Knock] = {}
        self._sent: defaultdict[_Reply, int] = defaultdict(int)
        self._own_headers: Headers = []
        self._own_lines = b""

    def guard(self) -> None:
        """From now until a second has passed with no refusal here."""
        if not self.guarded:
            self.guarded = True
            asyncio.get_running_loop().call_later(TALLY_SECONDS, self._tally)

    def refusal_of(self, request: bytes, peer: Peer, own_headers: Headers) -> bytes | None:
        """None lets it in. Its lane still refuses a request that comes in pieces, or is otherwise unusual."""
        glance = self._glancer.read(request) if len(request) <= MAX_REQUEST_BYTES else None
        if not (glance and (knock := self._knock(glance, peer)) and (reply := self._reply_to(knock))):
            return None
        id = id_for(glance.headers.get(b"x-request-id", b"").decode("latin-1"))
        # Uvicorn makes a new list each second, for the date.
        if own_headers is not self._own_headers:
            self._own_headers, self._own_lines = own_headers, header_lines(own_headers)
        return b"%sx-request-id: %s\r\n%s%s" % (reply.status_line, id.encode(), self._own_lines, reply.rest)

    def _knock(self, glance: Glance, peer: Peer) -> _Knock | None:
        """None for a request that waits in no lane, or whose answer takes more than writing it out."""
        method, headers = glance.method, glance.headers
        path, _, query = glance.url.partition(b"#")[0].partition(b"?")
        key = (method, path, headers.get(b"authorization"), headers.get(b"accept-language"))
        if knock := self._known.get(key):
            knock.visit.scope["query_string"] = query
            return knock
        if method == b"HEAD" or not _PLAIN_PATH.fullmatch(path):
            return None
        telling = [(name, headers[name]) for name in _TELLING if name in headers]
        scope: Scope = {"method": method.decode(), "path": path.decode(), "query_string": query}
        visit = Visit(scope | {"headers": telling, "client": peer}, route_at(scope["path"]))
        if (lane := self._lane_for(visit)) is None:
            return None
        knock = _Knock(visit, lane)
        # Only a known player's token says who is asking, and goes on saying so.
        if player_in(visit.client):
            if len(self._known) >= MAX_KNOWN:
                self._known.clear()
            self._known[key] = knock
        return knock

    def _reply_to(self, knock: _Knock) -> _Reply | None:
        refusal = knock.lane.refusal_at_door(knock.visit)
        if refusal is None:
            return None
        if refusal.our_fault and knock.reported_at < (now := time.monotonic()) - RETRY_SECONDS:
            knock.reported_at = now
            self._on_failure(knock.visit)
        if not knock.reply or knock.reply.why != refusal.why:
            knock.reply = _reply(knock.visit, refusal.why)
        self._sent[knock.reply] += 1
        return knock.reply

    def _tally(self) -> None:
        sent, self._sent, self.guarded = self._sent, defaultdict(int), False
        for reply, count in sent.items():
            reply.counter.inc(count)
            self._refusals.count(reply.why, count)
        if sent:
            self.guard()
        else:
            self._known.clear()


def _reply(visit: Visit, why: str) -> _Reply:
    language = language_of(visit)
    counter, _ = meters_for(visit, answer_for(why, language).status)
    return _rendered(why, language, counter)


@lru_cache(maxsize=256)
def _rendered(why: str, accept_language: str, counter: prometheus_client.Counter) -> _Reply:
    status, headers, body = answer_for(why, accept_language)
    status_line = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n".encode()
    return _Reply(why, counter, status_line, b"%s\r\n%s" % (header_lines(headers), body))
