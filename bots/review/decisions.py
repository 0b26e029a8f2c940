"""Each decision of a round beside the hard bot's, judged on what that seat could see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import exp
from random import Random
from statistics import fmean
from typing import Literal, TypeAlias

from bots import brain
from bots.brain.choice import Choice
from games.engine.classic.scoring import colour_multiplier
from games.engine.events import Entry, MoveEvent
from games.engine.evolve import evolve
from games.engine.match import Match
from games.engine.moves import Move
from games.engine.options import ClassicRules
from games.engine.sight import Sight
from games.engine.sights import sight_of
from games.engine.verify import move_of

Grade: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

_CLASSIC_MISTAKE = 0.25
_YUZBIR_MISTAKE = 25
_GRADES: dict[Grade, float] = {"best": 0, "good": 0.2, "inaccuracy": 0.6, "mistake": 1.6}


@dataclass(frozen=True, slots=True)
class Decision:
    """`cost` is in points, and `mistakes` is the same in plain mistakes. Only a `free` choice counts for accuracy."""

    entry: Entry
    sight: Sight
    move: Move
    best: Choice
    cost: float
    mistakes: float
    free: bool

    @property
    def seat(self) -> int:
        return self.sight.seat

    @property
    def grade(self) -> Grade:
        return next((grade for grade, most in _GRADES.items() if self.mistakes <= most), "blunder")


def decisions(round: Iterable[Entry]) -> Iterator[Decision]:
    """`round` starts at its deal."""
    match = Match()
    for entry in round:
        if isinstance(entry.event, MoveEvent):
            sight, move = sight_of(match, entry.event.seat), move_of(entry.event)
            best = brain.choose(sight, "hard", Random())
            cost = 0 if move == best.move else brain.cost(sight, move)
            free = len(sight.legal_moves) > 1 and not entry.auto
            yield Decision(entry, sight, move, best, cost, cost / _plain_mistake(sight), free)
        match = evolve(match, entry)


def accuracy(made: Iterable[Decision]) -> float | None:
    """From 0 to 100: a best move scores 100, and each plain mistake in it divides that by e."""
    scores = [100 * exp(-decision.mistakes) for decision in made if decision.free]
    return fmean(scores) if scores else None


def _plain_mistake(sight: Sight) -> float:
    """The points that one costs in this round, such as a throw that leaves the hand a tile further from a win."""
    if isinstance(sight.rules, ClassicRules):
        return _CLASSIC_MISTAKE * colour_multiplier(sight.indicator, sight.rules)
    return _YUZBIR_MISTAKE
