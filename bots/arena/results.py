"""Turns tallies into figures with 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from bots.arena.duel import Tally

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    """The truth lies within `margin` of `value` 19 times in 20. Either is None when the data are too few."""

    value: float | None
    margin: float | None


@dataclass(frozen=True, slots=True)
class Results:
    rounds: int
    decided: int
    share: Estimate
    points: Estimate
    ahead: Estimate
    median_ms: float
    p99_ms: float


def ratio(pairs: Sequence[tuple[float, float]]) -> Estimate:
    """The sum of the first parts over the sum of the second. Games on one deck are alike, so a pair is one sample."""
    total = sum(whole for _, whole in pairs)
    if not total:
        return Estimate(None, None)
    value, count = sum(part for part, _ in pairs) / total, len(pairs)
    if count < 2:
        return Estimate(value, None)
    scatter = sum((part - value * whole) ** 2 for part, whole in pairs)
    return Estimate(value, _Z * sqrt(scatter * count / (count - 1)) / total)


def results(tallies: Sequence[Tally]) -> Results:
    seconds = sorted(each for tally in tallies for each in tally.seconds) or [0]
    return Results(
        rounds=sum(tally.rounds for tally in tallies),
        decided=sum(tally.decided for tally in tallies),
        share=ratio([(tally.won, tally.decided) for tally in tallies]),
        points=ratio([(tally.points, tally.rounds) for tally in tallies]),
        ahead=ratio([(tally.led, tally.matches) for tally in tallies]),
        median_ms=seconds[len(seconds) // 2] * 1e3,
        p99_ms=seconds[len(seconds) * 99 // 100] * 1e3,
    )
