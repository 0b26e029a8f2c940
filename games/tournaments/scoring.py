"""From the outcomes of tables to points and places. It is pure, and the arena uses it too."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from games.engine.events import SEATS
from games.engine.match import Match
from games.engine.referees import referee_for
from games.engine.sides import side
from games.tournaments.seating import Seats

MOST_POINTS = 3


class Outcome(NamedTuple):
    """How a match ended. A seat's score is its own less the table's mean, counted so that more is better."""

    scores: Sequence[float]
    forfeits: Sequence[int]


class Played(NamedTuple):
    entrants: Seats
    outcome: Outcome


class Mark(NamedTuple):
    """What one entrant got in one stage."""

    points: float
    score: float
    forfeited: bool


@dataclass
class Line:
    """One entrant's line of the standings. `marks` and `places` have an item for each stage."""

    entrant: int
    points: float = 0
    score: float = 0
    rank: int = 1
    marks: list[Mark | None] = field(default_factory=list)
    places: list[int] = field(default_factory=list)


def outcome_of(match: Match, forfeits: Sequence[int]) -> Outcome:
    mean, low_wins = fmean(match.scores), referee_for(match.rules).low_wins
    return Outcome([mean - score if low_wins else score - mean for score in match.scores], list(forfeits))


def plain_points(outcome: Outcome, *, teams: bool) -> list[float]:
    """By seat. Beating every other side gives 3, so four sides get 3, 2, 1 and 0."""
    merits = _merits(outcome, teams)
    sides = sorted(merits[:2] if teams else merits)
    return [0 if seat in outcome.forfeits else _points(merits[seat], sides) for seat in SEATS]


def duplicate_points(outcomes: Sequence[Outcome], *, teams: bool) -> list[list[float]]:
    """By table and seat. Each is compared with those who held the same seat, and so had the same tiles."""
    merits = [_merits(outcome, teams) for outcome in outcomes]
    same_seat = [sorted(table[seat] for table in merits) for seat in SEATS]
    return [
        [0 if seat in outcome.forfeits else _points(table[seat], same_seat[seat]) for seat in SEATS]
        for outcome, table in zip(outcomes, merits, strict=True)
    ]


def marks_of(stage: Sequence[Played], *, teams: bool, duplicate: bool) -> dict[int, Mark]:
    """By entrant. A duplicate stage must be whole."""
    outcomes = [table.outcome for table in stage]
    points = (
        duplicate_points(outcomes, teams=teams) if duplicate else [plain_points(each, teams=teams) for each in outcomes]
    )
    return {
        entrant: Mark(by_seat[seat], table.outcome.scores[seat], seat in table.outcome.forfeits)
        for table, by_seat in zip(stage, points, strict=True)
        for seat, entrant in enumerate(table.entrants)
        if entrant is not None
    }


def standings(
    sides: Collection[Sequence[int]], stages: Sequence[Mapping[int, Mark]], reached: Mapping[int, float] | None = None
) -> list[Line]:
    """Best first. In a knockout, how far an entrant has `reached` comes before their points."""
    lines = {entrant: Line(entrant) for each in sides for entrant in each}
    side_of = {entrant: number for number, each in enumerate(sides) for entrant in each}
    for number, marks in enumerate(stages, 1):
        for entrant, line in lines.items():
            line.marks.append(mark := marks.get(entrant))
            if mark:
                line.points, line.score = line.points + mark.points, line.score + mark.score
        # An earlier stage's places know only who went on from it.
        so_far = {
            entrant: far if number == len(stages) else min(far, number + 1) for entrant, far in (reached or {}).items()
        }
        _rank(lines.values(), side_of, so_far)
    return sorted(lines.values(), key=lambda line: (line.rank, side_of[line.entrant]))


def _rank(lines: Collection[Line], side_of: Mapping[int, int], reached: Mapping[int, float]) -> None:
    """A rank is one more than the number of other sides that are ahead, so that pairs come 1st, 2nd and 3rd."""
    # Thirds and sevenths of a point must tie whatever the order in which they were added.
    merits = {line.entrant: (reached.get(line.entrant, 0), round(line.points, 8), line.score) for line in lines}
    best = {side_of[entrant]: merits[entrant] for entrant in sorted(merits, key=merits.__getitem__)}
    ordered = sorted(best.values())
    for line in lines:
        merit = merits[line.entrant]
        line.rank = 1 + len(ordered) - bisect_right(ordered, merit) - (best[side_of[line.entrant]] > merit)
        line.places.append(line.rank)


def _merits(outcome: Outcome, teams: bool) -> list[tuple[bool, float]]:
    """As in the ratings, a side from which nobody stayed is behind all others, whatever its score."""
    stayed = [not set(side(seat, teams)) <= set(outcome.forfeits) for seat in SEATS]
    return list(zip(stayed, outcome.scores, strict=True))


def _points(merit: tuple[bool, float], all_in_order: Sequence[tuple[bool, float]]) -> float:
    """For the share of the others that it beats. A tie counts half."""
    beaten, not_better = bisect_left(all_in_order, merit), bisect_right(all_in_order, merit) - 1
    return MOST_POINTS * (beaten + not_better) / 2 / (len(all_in_order) - 1)
