"""Finds one page of games, at a cost that does not grow with their number."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, get_args

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from games.engine.match import Status
from games.models import Game, Membership, Seat
from games.models.games import UNFINISHED
from games.store.log import read
from games.tables.summaries import with_seats
from players.models import Player


@dataclass(frozen=True)
class Filters:
    """`opponent_id` needs a `player_id` to have played against."""

    player_id: str | None = None
    opponent_id: str | None = None
    status: str | None = None
    variant: str | None = None
    rated: bool | None = None
    since: datetime | None = None


def newest(viewer: Player | None, wanted: Filters, after: tuple[datetime, str] | None, count: int) -> list[Game]:
    """Public games and the viewer's own, or those of them that the wanted player sits in.

    An OR over the two would be a scan, so each source reads a page off its own index, and the pages are merged.
    """
    pages = []
    for rows in _sources(viewer, wanted):
        id, rows = _id_in(rows), _matching(rows, wanted)
        if after:
            rows = rows.filter(created_at__lte=after[0]).exclude(created_at=after[0], **{f"{id}__gte": after[1]})
        pages.append(rows.order_by("-created_at", f"-{id}").values_list(id)[:count])
    ids = [game_id for (game_id,) in (pages[0].union(*pages[1:], all=True) if pages[1:] else pages[0])]
    return list(with_seats(Game.objects.filter(pk__in=ids)).order_by("-created_at", "-id")[:count])


def oldest_ended(viewer: Player | None, wanted: Filters, after: tuple[datetime, str] | None, count: int) -> list[Game]:
    """The ended games among those of `newest`, in the opposite order.

    It is for reading them all, page after page. One source then passes over each row once, whereas among several, one
    with few matches would be searched to its end for every page.
    """
    if wanted.player_id is None:
        own = Exists(_own(viewer).filter(game=OuterRef("pk")))
        rows: QuerySet[Any] = Game.objects.filter(Q(visibility="public") | own if viewer else Q(visibility="public"))
    else:
        [rows] = _sources(viewer, wanted)
    id, rows = _id_in(rows), _matching(rows, wanted).exclude(status__in=UNFINISHED)
    if after:
        rows = rows.filter(created_at__gte=after[0]).exclude(created_at=after[0], **{f"{id}__lte": after[1]})
    ids = list(rows.order_by("created_at", id).values_list(id, flat=True)[:count])
    return list(with_seats(Game.objects.filter(pk__in=ids)).order_by("created_at", "id"))


def public_games_of(player_ids: Collection[str]) -> dict[str, str]:
    """The id of the newest unfinished public game that each of these players sits in, and has not left to a bot."""
    seat = Seat.objects.filter(game=OuterRef("game"), player=OuterRef("player")).values("number")
    rows = Membership.objects.filter(player__in=player_ids, status__in=UNFINISHED, role="seated")
    rows = rows.filter(game__visibility="public").order_by("created_at")
    found = rows.values_list("player", "game", Subquery(seat), "game__away")
    return {player_id: game_id for player_id, game_id, number, away in found if number not in away}


def _id_in(rows: QuerySet[Any]) -> str:
    return "id" if rows.model is Game else "game_id"


def _matching(rows: QuerySet[Any], wanted: Filters) -> QuerySet[Any]:
    game = "" if rows.model is Game else "game__"
    conditions = {
        "status": wanted.status,
        "created_at__gte": wanted.since,
        f"{game}variant": wanted.variant,
        f"{game}rated": wanted.rated,
    }
    rows = rows.filter(**{name: value for name, value in conditions.items() if value is not None})
    return _against(rows, wanted.opponent_id) if wanted.opponent_id else rows


def _own(viewer: Player | None) -> QuerySet[Membership]:
    return Membership.objects.filter(player=viewer.id if viewer else "").exclude(role="left")


def _sources(viewer: Player | None, wanted: Filters) -> list[QuerySet[Any]]:
    own = _own(viewer)
    if wanted.player_id is None:
        public = Game.objects.filter(visibility="public").exclude(status="waiting", host=None)
        by_status = [public.filter(status=each) for each in get_args(Status) if wanted.status in (None, each)]
        return [own, *by_status] if viewer else [*by_status]
    if viewer and wanted.player_id == viewer.id:
        return [own]
    visible = Q(game__visibility="public") | Q(Exists(own.filter(game=OuterRef("game"))))
    return [Membership.objects.filter(visible, player=wanted.player_id, role="seated")]


def _against(memberships: QuerySet[Membership], opponent_id: str) -> QuerySet[Membership]:
    """As in the statistics, a partner is no opponent."""
    seats = Seat.objects.filter(game=OuterRef("game")).values("number")
    shared = memberships.filter(Exists(seats.filter(player=opponent_id))).alias(
        apart=Subquery(seats.filter(player=OuterRef("player"))) - Subquery(seats.filter(player=opponent_id)),
        options=read.recorded_options("game"),
    )
    return shared.filter(Q(apart__in=(-3, -1, 1, 3)) | Q(apart__in=(-2, 2), options__contains={"teams": False}))
