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
    """`games` were played to their end. A move is counted once its round has ended."""

    games: int
    abandoned: int
    rounds: int
    moves: int


class Day(Busy):
    # From Python 3.14 on, `date: date` would name the field itself as its type.
    date: Date


class ServerStats(Struct):
    """`variants` counts finished games, and `outcomes` rounds by how they ended. `days` are in UTC, oldest first.

    `levels` has each bot level and `person`; like `seats`, it counts a game or a round once for each seat.
    """

    games: int
    abandoned: int
    rounds: int
    shows: int
    variants: dict[str, int]
    outcomes: dict[str, int]
    finishes: Finishes
    average_turns_to_finish: float | None
    seats: list[Totals]
    dealer: Totals
    levels: dict[str, Totals]
    days: list[Day]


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
