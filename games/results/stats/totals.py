"""The totals that players, seats and bots all have."""

from collections import Counter
from typing import Any

from msgspec import Struct


class Finishes(Struct):
    """Finishes by their kind. In 101, the kind is what the finisher had opened with."""

    sets: int
    """With runs and groups."""
    sets_okey: int
    """With runs and groups, throwing an okey."""
    pairs: int
    """With pairs."""
    pairs_okey: int
    """With pairs, throwing an okey."""


class Totals(Struct):
    """What a player, a seat or a level of bot has done."""

    matches: int
    """Matches that were played to their end."""
    wins: int
    """Matches in first place, alone or tied. A draw is no win."""
    abandoned: int
    """Matches that were given up, or ended by staff."""
    rounds: int
    """Rounds that ended in any way."""
    rounds_won: int
    """Rounds that they or their partner finished."""
    shows: int
    """Indicators shown."""
    points: int
    """The sum of all changes to their own score."""
    finishes: Finishes
    """Their own finishes."""
    elden: int
    """Finishes in 101 made in the turn of the round's first opening. They are in `finishes` too."""
    average_turns_to_finish: float | None
    """The mean number of their turns in the rounds that they finished, or null if there are none."""


def fields_of(counts: Counter[str]) -> dict[str, Any]:
    finishes = {kind: counts[kind] for kind in Finishes.__struct_fields__}
    finished = sum(finishes.values())
    return {name: counts[name] for name in Totals.__struct_fields__} | {
        "finishes": Finishes(**finishes),
        "average_turns_to_finish": round(counts["turns_to_finish"] / finished, 2) if finished else None,
    }


def totals_of(counts: Counter[str]) -> Totals:
    return Totals(**fields_of(counts))
