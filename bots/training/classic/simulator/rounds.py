"""A round is its deck and what has been done so far. All else is worked out from those."""

from typing import NamedTuple

from bots.brain.classic.habits import MOST_TAKES_RUNNING
from bots.training.classic.simulator.compiling import compiled
from bots.training.classic.simulator.hands import Holding, minus, plus
from bots.training.fitting import Array

DREW, TOOK, THREW = range(3)
SEAT, DID, FACE = range(3)
HAND = 14
PILE_START = 1 + 4 * HAND


class Round(NamedTuple):
    deck: Array
    """Faces: the indicator, the four hands, and the pile from its top."""
    acts: Array
    """A row of `SEAT`, `DID` and `FACE` for each. Seat 0 begins, and each turn is two acts."""


@compiled
def on_turn(round: Round) -> int:
    return throws(round) % 4


@compiled
def throws(round: Round) -> int:
    return len(round.acts) // 2


@compiled
def draws(round: Round) -> int:
    total = 0
    for act in range(len(round.acts)):
        total += round.acts[act, DID] == DREW
    return total


@compiled
def holding_of(round: Round, seat: int) -> Holding:
    holding = Holding(0, 0, 0)
    for place in range(1 + HAND * seat, 1 + HAND * (seat + 1)):
        holding = plus(holding, round.deck[place])
    for act in range(len(round.acts)):
        if round.acts[act, SEAT] == seat:
            face = round.acts[act, FACE]
            holding = minus(holding, 1 << face) if round.acts[act, DID] == THREW else plus(holding, face)
    return holding


@compiled
def not_just_taken(round: Round, faces: int) -> int:
    others = faces & ~(1 << int(round.acts[-1, FACE]))
    return others if others and round.acts[-1, DID] == TOOK else faces


@compiled
def stalled(round: Round) -> bool:
    takes = 0
    for act in range(max(0, len(round.acts) - 2 * MOST_TAKES_RUNNING), len(round.acts)):
        takes += round.acts[act, DID] == TOOK
    return takes == MOST_TAKES_RUNNING
