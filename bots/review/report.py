"""A review as it is stored and sent."""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from bots.brain.choice import Facts
from bots.review.decisions import Grade, accuracy, decisions
from bots.review.figures import MoveFigures, figures
from bots.review.hands import hands
from games.api.move_shapes import MoveShape, shape_of
from games.engine.events import SEATS, Entry


class ReviewedDecision(Struct):
    """`move` made event `seq` and left the hand at `distance`. It is expected to lose `cost` points beside `best`.

    `reason`, `code` and `facts` explain `best`, as in a hint. `auto` marks a move made for an absent player.
    Where the two moves differ, `figures` and `best_figures` say where each leaves the hand. Older reviews lack them.
    """

    seq: int
    seat: int
    auto: bool
    move: MoveShape
    best: MoveShape
    cost: float
    verdict: Grade
    distance: int
    reason: str
    code: str
    facts: Facts
    figures: MoveFigures | UnsetType = UNSET
    best_figures: MoveFigures | UnsetType = UNSET


class ReviewedSeat(Struct):
    """`accuracy` runs from 0 to 100, and is null for a seat that had no choice to make. `cost` is the sum."""

    seat: int
    decisions: int
    cost: float
    accuracy: float | None


class RoundReview(Struct):
    round: int
    decisions: list[ReviewedDecision]
    seats: list[ReviewedSeat]


def report(number: int, entries: Sequence[Entry]) -> RoundReview:
    made, measured = list(decisions(entries)), list(hands(entries))
    rows = [
        ReviewedDecision(
            seq=each.entry.seq,
            seat=each.seat,
            auto=each.entry.auto,
            move=shape_of(each.move),
            best=shape_of(each.best.move),
            cost=round(each.cost, 3),
            verdict=each.grade,
            distance=next(h.distance for h in reversed(measured) if h.seat == each.seat and h.seq <= each.entry.seq),
            reason=each.best.reason,
            code=each.best.code,
            facts=each.best.facts,
            figures=UNSET if each.move == each.best.move else figures(each.sight, each.move),
            best_figures=UNSET if each.move == each.best.move else figures(each.sight, each.best.move),
        )
        for each in made
    ]
    seats = []
    for seat in SEATS:
        own = [each for each in made if each.seat == seat]
        score = accuracy(own)
        seats.append(ReviewedSeat(seat, len(own), round(sum(each.cost for each in own), 3), score and round(score, 1)))
    return RoundReview(number, rows, seats)
