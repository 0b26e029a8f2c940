"""Ratings, their history and the leaderboard."""

from datetime import datetime
from typing import Annotated, Any

from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

from games.api.fields import VariantName, read_variant
from games.api.stats import VariantQuery
from games.engine.options import VARIANTS, VariantId
from games.models import Rating
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page, PageQuery, page
from okeyserver.infra.database import query as run
from players.api.shapes import PlayerName, find_player

HISTORY = 200

_HISTORY = f"""
SELECT h.* FROM unnest(%s::text[]) v, LATERAL (
    SELECT variant, at, game_id, rating, change, rank, forfeited FROM games_ratedseat
    WHERE player_id = %s AND variant = v ORDER BY at DESC, game_id DESC LIMIT {HISTORY}
) h ORDER BY at, game_id
"""
_BOARD = """
SELECT r.established, r.rating, r.player_id, r.deviation, r.games, p.name, p.is_bot, p.username
FROM games_rating r JOIN players_player p ON p.id = r.player_id
WHERE r.variant = %s AND r.bot = %s AND NOT (p.banned OR p.deleted)
    AND (r.established, r.rating, r.player_id) < (%s, %s, %s)
ORDER BY r.established DESC, r.rating DESC, r.player_id DESC LIMIT %s
"""
# A cursor: the rank and the sort key of the last row given.
_Place: Any = tuple[Annotated[int, Meta(ge=0, le=2**31)], bool, float, str]
_TOP = (0, True, float("inf"), "")


class Standing(Struct):
    """A rating in one variant."""

    rating: float
    """On Elo's scale, starting from 1500."""
    deviation: float
    """How unsure the rating is."""
    provisional: bool
    """True for the first ten games."""
    games: int
    """How many rated games it comes from."""


class RatingChange(Struct):
    """What one game did to a rating."""

    at: datetime
    """When the game ended."""
    game: str
    """The game's id."""
    rating: float
    """The rating afterwards."""
    change: float
    """How far it moved."""
    rank: int
    """The player's place, from 1."""
    forfeited: bool
    """Whether they were rated as last for being absent, whatever their `rank`."""


class VariantRating(Standing):
    """A player's rating in one variant, with its history."""

    variant: VariantId
    """The variant that it is for."""
    history: list[RatingChange]
    """The latest 200 rated games, oldest first."""


class Leader(Standing):
    rank: int
    """The place on the leaderboard, from 1."""
    player: PlayerName
    """Whose rating it is."""


class BoardQuery(PageQuery):
    variant: VariantName = "classic"
    bots: bool = False
    """List the bot accounts in place of the people. They are rated only against each other."""


class OfPlayer(Endpoint):
    tag = "statistics"

    @operation("list_player_ratings", {200: Page[VariantRating]}, scope="none", access="anyone")
    def get(self, request: Request, player_id: str, query: VariantQuery) -> HttpResponse:
        """List a player's rating in each variant that they have played rated."""
        variants = [query.chosen] if query.chosen else list(VARIANTS)
        rows = Rating.objects.filter(player=find_player(player_id), variant__in=variants).order_by("-games", "variant")
        ratings = {
            row.variant: VariantRating(
                *_standing(row.rating, row.deviation, row.established, row.games), row.variant, []
            )
            for row in rows
        }
        for variant, at, game, rating, change, *placed in run(_HISTORY, [list(ratings), player_id]):
            ratings[variant].history.append(RatingChange(at, game, round(rating, 1), round(change, 1), *placed))
        return answer(Page(list(ratings.values())))


class Leaderboard(Endpoint):
    tag = "statistics"

    @operation("get_leaderboard", {200: Page[Leader]}, scope="none", access="anyone")
    def get(self, request: Request, query: BoardQuery) -> HttpResponse:
        """List a variant's people, or its bot accounts, by rating.

        Provisional ones come last; banned and deleted ones are left out.
        """
        last, *after = query.after(_Place) or _TOP
        rows = run(_BOARD, [read_variant(query.variant), query.bots, *after, query.limit + 1])
        ranked = [(rank, *row) for rank, row in enumerate(rows, last + 1)]
        return answer(page(request, ranked, query.limit, lambda row: row[:4], _leader))


def _leader(row: tuple[Any, ...]) -> Leader:
    rank, established, rating, player_id, deviation, games, name, is_bot, username = row
    player = PlayerName(player_id, name, is_bot, username, guest=username is None)
    return Leader(*_standing(rating, deviation, established, games), rank, player)


def _standing(rating: float, deviation: float, established: bool, games: int) -> tuple[float, float, bool, int]:
    return round(rating, 1), round(deviation, 1), not established, games
