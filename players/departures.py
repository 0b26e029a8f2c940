"""A player departs when their account is deleted or banned. Other apps then let go of them, through the outbox."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction

from okeyserver.infra import outbox
from players.models import Player

JOB = "player_departed"


@contextmanager
def departing(player_id: str) -> Iterator[None]:
    """The transaction that deletes or bans an account."""
    with transaction.atomic():
        yield
        job = outbox.add(JOB, {"player_id": player_id}, leased=True)
    outbox.try_now(job)


def let_go(player_id: str) -> None:
    """For a player who has already departed, and may hold something still."""
    outbox.try_now(outbox.add(JOB, {"player_id": player_id}, leased=True))


def on_departure(handler: Callable[[Player], None]) -> None:
    def unless_back(player_id: str) -> None:
        """A ban may have been lifted before its job ran."""
        if not (player := Player.objects.get(pk=player_id)).is_active:
            handler(player)

    outbox.handle(JOB, unless_back)
