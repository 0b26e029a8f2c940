"""The totals that players, seats and bots all have."""

from collections import Counter
from typing import Any

from msgspec import Struct


class Finishes(Struct):
    """In 101, `sets` and `pairs` say how the finisher had opened."""

    sets: int
    sets_okey: int
    pairs: int
    pairs_okey: int


class Totals(Struct):
    """`matches` were played to their end. `points` is the sum of all changes to one's own score.

    `elden` counts the 101 finishes made in the turn of the round's first opening; they are in `finishes` too.
    """

    matches: int
    wins: int
    abandoned: int
    rounds: int
    rounds_won: int
    shows: int
    points: int
    finishes: Finishes
    elden: int
    average_turns_to_finish: float | None


def fields_of(counts: Counter[str]) -> dict[str, Any]:
    finishes = {kind: counts[kind] for kind in Finishes.__struct_fields__}
    finished = sum(finishes.values())
    return {name: counts[name] for name in Totals.__struct_fields__} | {
        "finishes": Finishes(**finishes),
        "average_turns_to_finish": round(counts["turns_to_finish"] / finished, 2) if finished else None,
    }


def totals_of(counts: Counter[str]) -> Totals:
    return Totals(**fields_of(counts))
