"""Finds one page of games, newest first, at a cost that does not grow with their number."""

from datetime import datetime
from typing import Any, get_args

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.engine.match import Status
from games.models import Game, Membership
from games.tables.summaries import with_seats
from players.models import Player


def newest(
    viewer: Player | None,
    *,
    player_id: str | None,
    status: str | None,
    variant: str | None,
    after: tuple[datetime, str] | None,
    count: int,
) -> list[Game]:
    """Public games and the viewer's own, or those of them that `player_id` sits in.

    An OR over the two would be a scan, so each source reads a page off its own index, and the pages are merged.
    """
    sources: list[tuple[QuerySet[Any], str, str]] = []
    own = Membership.objects.filter(player=viewer.id if viewer else "")
    if viewer and player_id in (None, viewer.id):
        sources.append((own.filter(status=status) if status else own, "game_id", "game__variant"))
    if player_id is None:
        for each in [status] if status else get_args(Status):
            sources.append((Game.objects.filter(visibility="public", status=each), "id", "variant"))
    elif not viewer or player_id != viewer.id:
        visible = Q(game__visibility="public") | Q(Exists(own.filter(game=OuterRef("game"))))
        theirs = Membership.objects.filter(visible, player=player_id, role="seated")
        sources.append((theirs.filter(status=status) if status else theirs, "game_id", "game__variant"))

    pages = []
    for rows, id, variant_field in sources:
        if variant:
            rows = rows.filter(**{variant_field: variant})
        if after:
            rows = rows.filter(created_at__lte=after[0]).exclude(created_at=after[0], **{f"{id}__gte": after[1]})
        pages.append(rows.order_by("-created_at", f"-{id}").values_list(id)[:count])
    ids = [game_id for (game_id,) in (pages[0].union(*pages[1:], all=True) if pages[1:] else pages[0])]
    return list(with_seats(Game.objects.filter(pk__in=ids)).order_by("-created_at", "-id")[:count])
