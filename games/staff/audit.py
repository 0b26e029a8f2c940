"""Reads the audit log. It is for ever, and a deleted account must leave no name, so names are as they are now."""

from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When

from games.models import StaffAction
from players.models import Player
from players.names import DELETED_NAME


def entries() -> QuerySet[Any]:
    """Show each one's `new_name`, never its `detail`."""
    deleted = Exists(Player.objects.filter(pk=OuterRef("target"), deleted=True))
    new_name = Case(When(deleted, then=Value("")), default=F("detail"))
    return StaffAction.objects.select_related("staff").annotate(new_name=new_name)


def erase_deleted(player: Player) -> None:
    """What staff did to a deleted account stays on record. The name that they gave it, and their reasons, go."""
    own = Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player), deleted=True, name=DELETED_NAME)
    StaffAction.objects.filter(target__in=own.values("pk")).update(detail="", reason="")
