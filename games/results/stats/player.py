"""One player's statistics, in four statements however long they have played."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from games.engine.options import VARIANTS, VariantId
from games.models import PlayerTotals, Rivalry, Streaks
from games.models.stats import ALL
from games.results.stats.streaks import scope
from games.results.stats.tallies import count_columns
from games.results.stats.totals import Totals, fields_of, totals_of
from okeyserver.infra.database import query
from players.api.shapes import PlayerName, name_of
from players.models import Player

Opponents: TypeAlias = Literal["people", "bots"]

RECENT_GAMES = 10
RIVALS = 10

# A few rows off the index for each combination asked for, so that a rare one costs no scan.
_RECENT = f"""
SELECT r.* FROM unnest(%s::text[]) v, unnest(%s::text[]) o, unnest(%s::bool[]) p, LATERAL (
    SELECT game_id, variant, at, seat, rank, score, rank = 1 AND NOT draw, rated, opponents, draw, forfeited
    FROM games_result WHERE player_id = %s AND variant = v AND opponents = o AND public = p
    ORDER BY at DESC LIMIT {RECENT_GAMES}
) r ORDER BY at DESC, game_id DESC LIMIT {RECENT_GAMES}
"""


class Streak(Struct):
    """Matches won in a row."""

    current: int
    """Up to the latest match."""
    best: int
    """The most that there have been."""


class RecentGame(Struct):
    game: str
    """The game's id."""
    variant: VariantId
    """The variant that was played."""
    ended_at: datetime
    """When it ended."""
    seat: int
    """The player's seat."""
    rank: int
    """Their place, from 1."""
    score: int
    """Their final score."""
    won: bool
    """Whether they came first, in a game that was no draw."""
    rated: bool
    """Whether the game was rated."""
    opponents: Opponents
    """`people` if at least one opponent was a player's account."""
    draw: bool
    """Whether every side shared first place."""
    forfeited: bool
    """Whether they were rated as last for being absent."""


class HeadToHead(Struct):
    """A player's record against one opponent."""

    opponent: PlayerName
    """Who the opponent is."""
    matches: int
    """How many matches they have played against each other."""
    ahead: int
    """In how many the player ranked better."""
    behind: int
    """In how many the player ranked worse."""


class PlayerStats(Totals):
    """One player's statistics. Private games are counted."""

    player: PlayerName
    """Whose they are."""
    streak: Streak
    """Their wins in a row."""
    variants: dict[str, Totals]
    """The totals, by variant."""
    recent: list[RecentGame]
    """Their last ten matches. Only the player finds private ones here."""
    head_to_head: list[HeadToHead]
    """Their ten most frequent opponents."""


def player_stats(player: Player, variant: str | None, opponents: Opponents | None, *, private: bool) -> PlayerStats:
    variants = [variant] if variant else list(VARIANTS)
    against = [opponents] if opponents else list(get_args(Opponents))
    by_variant: dict[str, Counter[str]] = defaultdict(Counter)
    overall: Counter[str] = Counter()
    rows = PlayerTotals.objects.filter(player=player, variant__in=variants, opponents__in=against)
    for row in rows.values("variant", *count_columns(PlayerTotals)):
        by_variant[row.pop("variant")].update(row)
        overall.update(row)
    runs = Streaks.objects.filter(player=player).values_list("runs", flat=True).first() or {}
    recent = query(_RECENT, [variants, against, [True, False] if private else [True], player.id])
    return PlayerStats(
        **fields_of(overall),
        player=name_of(player),
        streak=Streak(*runs.get(scope(variant or ALL, opponents or ALL), (0, 0))),
        variants={name: totals_of(by_variant[name]) for name in variants if name in by_variant},
        recent=[RecentGame(*row) for row in recent],
        head_to_head=[] if opponents == "bots" else _rivals(player, variant or ALL),
    )


def _rivals(player: Player, variant: str) -> list[HeadToHead]:
    rows = Rivalry.objects.filter(player=player, variant=variant).select_related("opponent")
    most = rows.order_by("-matches", "opponent_id")[:RIVALS]
    return [HeadToHead(name_of(row.opponent), row.matches, row.ahead, row.behind) for row in most]
