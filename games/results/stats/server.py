"""The whole server's statistics."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date as Date
from datetime import datetime, timedelta
from typing import Any, Literal, get_args

from django.db.models import Sum
from django.utils import timezone
from msgspec import Struct

from games.engine.events import SEATS, Level, RoundReason
from games.engine.options import VARIANTS
from games.models import Activity, ServerTotals
from games.results.stats.counting import PERSON, start_of
from games.results.stats.tallies import count_columns
from games.results.stats.totals import Finishes, Totals, totals_of

DAYS = 30


class Busy(Struct):
    """How much was played in a span of time."""

    games: int
    """Games that were played to their end."""
    abandoned: int
    """Games that were given up, or ended by staff."""
    rounds: int
    """Rounds that ended."""
    moves: int
    """The moves of those rounds."""


class Day(Busy):
    # From Python 3.14 on, `date: date` would name the field itself as its type.
    date: Date
    """The day, in UTC."""


class ServerStats(Struct):
    """The whole server's statistics."""

    games: int
    """Games that were played to their end."""
    abandoned: int
    """Games that were given up, or ended by staff."""
    rounds: int
    """Rounds that ended."""
    shows: int
    """Indicators shown."""
    variants: dict[str, int]
    """Finished games, by variant."""
    outcomes: dict[str, int]
    """Rounds, by the `reason` that they ended for."""
    finishes: Finishes
    """All finishes."""
    average_turns_to_finish: float | None
    """The mean number of turns that a finisher took, or null if nobody has finished."""
    seats: list[Totals]
    """The totals of each of the four seats."""
    dealer: Totals
    """The dealer's totals."""
    levels: dict[str, Totals]
    """The totals of each bot level, and of `person`. A game or a round counts once for each seat."""
    days: list[Day]
    """The latest days, oldest first."""


def server_stats(variant: str | None = None, days: int = DAYS) -> ServerStats:
    by_subject: dict[str, Counter[str]] = defaultdict(Counter)
    games = dict.fromkeys([variant] if variant else VARIANTS, 0)
    at_seats: Counter[str] = Counter()
    columns = count_columns(ServerTotals)
    rows = ServerTotals.objects.filter(variant__in=list(games)).values_list("variant", "subject")
    for name, subject, *sums in rows.annotate(*_sums(columns)):
        counts = dict(zip(columns, sums, strict=True))
        by_subject[subject].update(counts)
        if subject == "game":
            games[name] = counts["matches"]
        elif subject.startswith("seat"):
            at_seats.update(counts)
    outcomes = {reason: by_subject[f"round {reason}"]["rounds"] for reason in get_args(RoundReason)}
    everyone = totals_of(at_seats)
    return ServerStats(
        games=sum(games.values()),
        abandoned=by_subject["game"]["abandoned"],
        rounds=sum(outcomes.values()),
        shows=everyone.shows,
        variants=games,
        outcomes=outcomes,
        finishes=everyone.finishes,
        average_turns_to_finish=everyone.average_turns_to_finish,
        seats=[totals_of(by_subject[f"seat {seat}"]) for seat in SEATS],
        dealer=totals_of(by_subject["dealer"]),
        levels={level: totals_of(by_subject[level]) for level in (PERSON, *get_args(Level))},
        days=[Day(date=start.date(), **counts) for start, counts in activity("day", days, variant).items()],
    )


def activity(span: Literal["hour", "day"], count: int, variant: str | None = None) -> dict[datetime, dict[str, int]]:
    """The fields of Busy for each of the last `count` hours or days, the quiet ones too."""
    latest, step = start_of(span, timezone.now()), timedelta(hours=1 if span == "hour" else 24)
    starts = [latest - step * back for back in reversed(range(count))]
    rows = Activity.objects.filter(span=span, start__range=(starts[0], latest))
    sums = (rows.filter(variant=variant) if variant else rows).values_list("start")
    names = Busy.__struct_fields__
    found = {start: counts for start, *counts in sums.annotate(*_sums(names))}
    return {start: dict(zip(names, found.get(start, [0] * len(names)), strict=True)) for start in starts}


def _sums(columns: Iterable[str]) -> list[Any]:
    return [Sum(column) for column in columns]
