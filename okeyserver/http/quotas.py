"""Counts what each player or address asks for, in Redis. While Redis is down, each process counts by itself."""

import math
import time
from dataclasses import dataclass
from hashlib import sha256
from threading import Lock

from cachetools import LRUCache
from django.conf import settings
from redis import Redis

from okeyserver.http.problems import Problem
from okeyserver.infra import bus, limits
from okeyserver.sentences import Sentence

QUOTAS: list["Quota"] = []
MAX_OWN_COUNTS = 50_000

_SPEND = """
local used = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('TTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
return {used, redis.call('TTL', KEYS[1])}
"""


@dataclass(frozen=True)
class Quota:
    """At most `limit` in a window of `seconds` that opens with the first. Declaring one lists it in GET /limits."""

    name: str
    limit: int
    seconds: int
    counts: str
    per: str = "player, or address without a token"

    def __post_init__(self) -> None:
        object.__setattr__(self, "limit", limits.chosen(self.name, self.limit))
        QUOTAS.append(self)

    def spend(self, who: str) -> None:
        used, wait = self._add(who, 1)
        if used > self.limit:
            detail = Sentence(
                "The limit is {limit:,} {counts} in {seconds:,} seconds.",
                name=self.name,
                limit=self.limit,
                counts=Sentence.marked_elsewhere(self.counts),
                seconds=self.seconds,
            )
            raise Problem("rate_limited", detail, retry_after=max(wait, 1))

    def refund(self, who: str) -> None:
        self._add(who, -1)

    def _add(self, who: str, amount: int) -> tuple[int, int]:
        if not settings.OKEY_RATE_LIMITS:
            return 0, 0
        name = bus.key(f"quota:{self.name}:{sha256(who.encode()).hexdigest()[:24]}")

        def add(redis: Redis) -> tuple[int, int]:
            used, wait = redis.eval(_SPEND, 1, name, amount, self.seconds)
            return used, wait

        counted_here = _own_counts.add(name, amount, self.seconds)
        return bus.attempt(add) or counted_here


class _OwnCounts:
    """They are kept all the time, so that losing Redis does not give anyone a fresh allowance."""

    def __init__(self) -> None:
        self._windows: LRUCache[str, tuple[int, float]] = LRUCache(MAX_OWN_COUNTS)
        self._lock = Lock()

    def add(self, name: str, amount: int, seconds: int) -> tuple[int, int]:
        now = time.monotonic()
        with self._lock:
            used, ends = self._windows.get(name, (0, now))
            if ends <= now:
                used, ends = 0, now + seconds
            self._windows[name] = used + amount, ends
        return used + amount, math.ceil(ends - now)


_own_counts = _OwnCounts()
REQUESTS = Quota("requests", 20_000, 60, "requests")
