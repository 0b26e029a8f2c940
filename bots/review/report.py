"""A review as it is stored and sent."""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from bots import brain
from bots.brain.choice import Facts
from bots.review.decisions import Grade, accuracy, decisions
from bots.review.figures import MoveFigures, figures
from bots.review.hands import hands
from games.api.move_shapes import MoveShape, shape_of
from games.engine.events import SEATS, Entry
from games.engine.evolve import replay


class ReviewedDecision(Struct):
    """One move, beside the hard bot's."""

    seq: int
    """The event that the move made."""
    seat: int
    """Who moved."""
    auto: bool
    """Whether the server moved for an absent player."""
    move: MoveShape
    """The move that was made."""
    best: MoveShape
    """The hard bot's move."""
    cost: float
    """How many points `move` is expected to lose beside `best`."""
    verdict: Grade
    """A grade for that cost."""
    distance: int
    """How far from a win the move left the hand."""
    reason: str
    """Why the bot chose `best`, in English."""
    code: str
    """A stable name for that reason, as in a hint."""
    facts: Facts
    """The values in the reason, by name."""
    figures: MoveFigures | UnsetType = UNSET
    """Where `move` leaves the hand, if the two moves differ. Older reviews lack it."""
    best_figures: MoveFigures | UnsetType = UNSET
    """Where `best` leaves the hand, if the two moves differ. Older reviews lack it."""


class ReviewedSeat(Struct):
    """How well one seat played."""

    seat: int
    """Its number, from 0 to 3."""
    decisions: int
    """How many of its moves were judged."""
    cost: float
    """The sum of their costs."""
    accuracy: float | None
    """From 0 to 100, or null for a seat that had no choice to make."""


class RoundReview(Struct):
    round: int
    """The round's number."""
    decisions: list[ReviewedDecision]
    """Its moves, in order."""
    seats: list[ReviewedSeat]
    """A summary for each seat."""
    bot_version: int
    """The version of the hard bot that judged it. The classic family and 101 count their own, from 1."""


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
    return RoundReview(number, rows, seats, brain.version(replay(entries[:1]).rules))
