"""Reads the audit log. It is for ever, and a deleted account must leave no name, so names are as they are now."""

from typing import Any

from django.db.models import Case, Exists, F, OuterRef, QuerySet, Value, When

from games.models import StaffAction
from players.models import Player


def entries() -> QuerySet[Any]:
    """Show each one's `new_name`, never its `detail`."""
    deleted = Exists(Player.objects.filter(pk=OuterRef("target"), deleted=True))
    new_name = Case(When(deleted, then=Value("")), default=F("detail"))
    return StaffAction.objects.select_related("staff").annotate(new_name=new_name)
