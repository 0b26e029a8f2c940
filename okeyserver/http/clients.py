"""Tells clients apart: by their player where that is known, and otherwise by their address."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from cachetools import LRUCache
from django.conf import settings
from django.http import HttpRequest

from okeyserver.http.visits import Visit

KNOWN_TOKENS = 50_000
_PLAYER = "player:"


def address_of(request: HttpRequest) -> str:
    return _address(request.META.get("REMOTE_ADDR", ""), request.META.get("HTTP_X_FORWARDED_FOR"))


def client_of(request: HttpRequest) -> str:
    player = getattr(request, "user", None)
    return f"{_PLAYER}{player.pk}" if player else address_of(request)


def player_in(client: str) -> str | None:
    """The player's id, unless the client is an address."""
    return client.removeprefix(_PLAYER) if client.startswith(_PLAYER) else None


class Clients:
    """For the queues, which come before authentication. A token counts as its player once a view has accepted it.

    Until then it counts as its address, so that made-up tokens win no further turns.
    """

    def __init__(self) -> None:
        self._players: LRUCache[int, str] = LRUCache(KNOWN_TOKENS)

    def client_of(self, visit: Visit) -> str:
        token = visit.header(b"authorization")
        if player := self._players.get(hash(token)):
            return player
        peer, _ = visit.scope["client"] or ("", 0)
        address = _address(peer, visit.header(b"x-forwarded-for") or None)
        return f"{address} with a token" if token else address

    def learn(self, visit: Visit) -> None:
        if visit.player and visit.player != visit.client and (token := visit.header(b"authorization")):
            self._players[hash(token)] = visit.player


def _address(peer: str, forwarded_for: str | None) -> str:
    """X-Forwarded-For counts only as far as OKEY_PROXIES says."""
    if settings.OKEY_PROXIES and forwarded_for is not None:
        peer = forwarded_for.split(",")[-settings.OKEY_PROXIES :][0].strip()
    return _network(peer[:64])


@lru_cache(maxsize=4096)
def _network(given: str) -> str:
    """An IPv6 client owns a whole /64."""
    with suppress(ValueError):
        address = ip_address(given)
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    # A forwarded address may be any text, and must not pass for a player.
    return given.replace(_PLAYER, "?")
