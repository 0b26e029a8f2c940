"""Counts what each player or address asks for, in Redis. While Redis is down nothing is refused."""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from redis import Redis
from rest_framework.throttling import BaseThrottle

from okeyserver.http.problems import Problem
from okeyserver.infra import bus, limits
from okeyserver.sentences import Sentence

QUOTAS: list["Quota"] = []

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
                "Over the {name} quota: {limit:,} {counts} in {seconds:,} seconds.",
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

        return bus.attempt(add) or (0, 0)


REQUESTS = Quota("requests", 20_000, 60, "requests")


def address_of(request: HttpRequest) -> str:
    """X-Forwarded-For counts only as far as OKEY_PROXIES says. An IPv6 client owns a whole /64."""
    given = str(BaseThrottle().get_ident(request))  # type: ignore[arg-type]
    with suppress(ValueError):
        address = ip_address(given)
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return given


def client_of(request: HttpRequest) -> str:
    player = getattr(request, "user", None)
    return f"player:{player.pk}" if player else address_of(request)
