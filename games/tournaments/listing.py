"""Finds one page of tournaments, newest first."""

from datetime import datetime

from django.db.models import Q

from games.models import Entrant, Tournament
from games.tournaments import access, showing
from players.models import Player


def newest(
    viewer: Player | None, player_id: str | None, status: str | None, after: tuple[datetime, str] | None, count: int
) -> list[Tournament]:
    """The viewer's own and the public ones that were not cancelled, or those of them that a player has entered."""
    rows = Tournament.objects.filter(status=status) if status else Tournament.objects.all()
    if after:
        rows = rows.filter(created_at__lte=after[0]).exclude(created_at=after[0], id__gte=after[1])
    public = Q(visibility="public") & ~Q(status="cancelled")
    if viewer and player_id == viewer.id:
        sources = [access.own(viewer)]
    else:
        sources = [public, access.own(viewer)] if viewer else [public]
        if player_id:
            rows = rows.filter(pk__in=Entrant.objects.filter(player=player_id).values("tournament"))
    # An OR over the two would be a scan.
    pages = (rows.filter(source).order_by("-created_at", "-id").values_list("pk", flat=True) for source in sources)
    ids = [id for page in pages for id in page[:count]]
    return list(showing.with_counts(Tournament.objects.filter(pk__in=ids)).order_by("-created_at", "-id")[:count])
