"""Removes guests who came, never played, and did not come back."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import ForeignObjectRel
from django.utils import timezone

from okeyserver.infra import chores
from players.models import Block, FriendWish, Inbox, Notice, Player, Token

# Any other row that names a guest, in any app, keeps them.
_GO_WITH_THEM = (Block, FriendWish, Inbox, Notice, Token)


class Sweep:
    """A chore that walks through the players, one batch a call, and then starts again."""

    def __init__(self) -> None:
        self.after = ""

    def __call__(self) -> bool:
        batch = list(
            Player.objects.filter(pk__gt=self.after).order_by("pk").values_list("pk", flat=True)[: chores.BATCH]
        )
        # First, so that a batch which fails does not keep those after it from their turn.
        self.after = batch[-1] if len(batch) == chores.BATCH else ""
        # Looking before locking leaves everyone who stays undisturbed.
        if idle := _idle(set(batch), lock=False):
            with transaction.atomic():
                Player.objects.filter(pk__in=_idle(idle, lock=True)).delete()
        return bool(self.after)


def _idle(ids: set[str], *, lock: bool) -> set[str]:
    """Under `lock`, the answer holds until the commit.

    Taking a seat and being invited both lock the player. And every request with an idle token first updates the
    token, so it is either seen here or finds the token gone.
    """
    since = timezone.now() - timedelta(days=settings.OKEY_IDLE_GUEST_DAYS)
    guests = Player.objects.filter(pk__in=ids, username=None, banned=False, deleted=False, created_at__lt=since)
    ids = set((guests.select_for_update(skip_locked=True) if lock else guests).values_list("pk", flat=True))
    tokens = Token.objects.filter(player__in=ids)
    uses = (tokens.select_for_update() if lock else tokens).values_list("player", "used_at")
    ids -= {player for player, used_at in uses if used_at >= since}
    for relation in _references():
        column = relation.field.name
        rows = relation.field.model._base_manager.filter(**{f"{column}__in": ids})
        ids -= set(rows.order_by().values_list(column, flat=True).distinct())
    return ids


def _references() -> list[ForeignObjectRel]:
    """Those with an index come first. They rule out everyone who has played, and often leave nothing to scan for."""
    fields = Player._meta.get_fields(include_hidden=True)
    found = [each for each in fields if isinstance(each, ForeignObjectRel) and each.related_model not in _GO_WITH_THEM]
    return sorted(found, key=_is_indexed, reverse=True)


def _is_indexed(relation: ForeignObjectRel) -> bool:
    field: Any = relation.field
    return (
        field.db_index or field.unique or any(index.fields[:1] == [field.name] for index in field.model._meta.indexes)
    )
