"""Sets a new password for whoever has the recovery code or an e-mailed link, and signs them in."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction

from okeyserver.http.problems import Problem
from players import merging, passwords, tokens
from players.models import Player
from players.recovery import codes, links
from players.refusals import need_active


class Proof(NamedTuple):
    """Whose account the caller may have. It is checked again under the lock, since it is good only once."""

    player: Player
    still_good: Callable[[], bool]
    refusal: Problem


class Recovered(NamedTuple):
    token: str
    recovery_code: str


def by_code(username: str, code: str, address: str) -> Proof:
    player = codes.owner(username, code, address)
    return Proof(player, lambda: codes.holds(player, code), codes.wrong())


def by_link(token: str) -> Proof:
    def is_good() -> bool:
        recovery = links.named_in(token)
        return links.is_good(token, "reset", recovery.player, recovery.email)

    if not is_good():
        raise links.ended()
    return Proof(links.named_in(token).player, is_good, links.ended())


def reset(proof: Proof, password: str, device: str, guest_id: str | None) -> Recovered:
    """The recovery code is replaced after a link too, since whoever had the old password could have made one."""
    player = proof.player
    need_active(player)
    hashed = passwords.hash_new(password, "password")
    # Before the proof is used up, since a merge can be refused.
    if guest_id:
        merging.merge(guest_id, player)
    with transaction.atomic():
        passwords.lock(player)
        if not proof.still_good():
            raise proof.refusal
        passwords.replace(player, hashed)
        return Recovered(tokens.issue(player, device), codes.renew(player))
