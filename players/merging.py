"""A guest logs in, and brings what they have to the account. Other apps move their part of it, through the outbox."""

from collections.abc import Callable

from django.db import transaction

from okeyserver.http.problems import Problem
from okeyserver.infra import outbox
from okeyserver.sentences import Sentence
from players.departures import let_go
from players.models import Player
from players.refusals import need_active

JOB = "guest_merged"

_movers: list[Callable[[Player, Player], bool]] = []


def merge(guest_id: str, account: Player) -> None:
    """Closes the guest for good, so that nothing new comes to them. A repeat finds that done."""
    with transaction.atomic():
        players = Player.objects.order_by("pk").select_for_update(no_key=True).in_bulk([guest_id, account.id])
        need_active(players[account.id])
        guest = players.get(guest_id)
        if guest is None or guest.deleted or guest == account:
            return
        need_active(guest)
        if not guest.is_guest:
            raise Problem("forbidden", Sentence("Only a guest can be merged, and this token is an account's."))
        Player.objects.filter(pk=guest_id).update(deleted=True, merged_into=account)
        guest.tokens.all().delete()
        job = outbox.add(JOB, {"guest_id": guest_id}, leased=True)
    outbox.try_now(job)


def on_merge(mover: Callable[[Player, Player], bool]) -> None:
    """`mover(guest, account)` does one batch, and returns True to be called again. It may run twice, even at once."""
    _movers.append(mover)


def move_belongings(guest_id: str) -> None:
    guest = Player.objects.select_related("merged_into").get(pk=guest_id)
    assert guest.merged_into is not None
    unfinished = [mover for mover in _movers if mover(guest, guest.merged_into)]
    if unfinished:
        outbox.add(JOB, {"guest_id": guest_id})
        return
    # The guest leaves whatever stayed behind. So does the account, if it was banned or deleted before all had come.
    for player in Player.objects.filter(pk__in=[guest_id, guest.merged_into_id]):
        if not player.is_active:
            let_go(player.id)
