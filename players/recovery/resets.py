"""Sets a new password for whoever has the recovery code or an e-mailed link, and signs them in."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction

from okeyserver.http.problems import Problem
from players import passwords, tokens
from players.models import Player
from players.recovery import codes, links
from players.refusals import need_active


class Recovered(NamedTuple):
    player: Player
    token: str
    recovery_code: str


def by_code(username: str, code: str, password: str, device: str, address: str) -> Recovered:
    player = codes.owner(username, code, address)
    return _reset(player, password, device, lambda: codes.holds(player, code), codes.wrong())


def by_link(token: str, password: str, device: str) -> Recovered:
    player = links.named_in(token).player

    def is_good() -> bool:
        recovery = links.named_in(token)
        return links.is_good(token, "reset", recovery.player, recovery.email)

    if not is_good():
        raise links.ended()
    need_active(player)
    return _reset(player, password, device, is_good, links.ended())


def _reset(player: Player, password: str, device: str, still_good: Callable[[], bool], otherwise: Problem) -> Recovered:
    """The recovery code is replaced after a link too, since whoever had the old password could have made one."""
    hashed = passwords.hash_new(password, "password")
    with transaction.atomic():
        passwords.lock(player)
        if not still_good():
            raise otherwise
        passwords.replace(player, hashed)
        return Recovered(player, tokens.issue(player, device), codes.renew(player))
