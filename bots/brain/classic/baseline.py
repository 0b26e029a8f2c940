"""The arena's yardstick, which counts neighbours as most public Okey bots do. Never tune it."""

from random import Random

from bots.brain.choice import Choice
from bots.brain.classic.habits import play
from bots.brain.classic.hand import Hand
from games.engine.classic.solver.packing import bits
from games.engine.sight import Sight

_WORTH_TAKING = 4
_HELD_TWICE = 0.4


def choose(sight: Sight, rng: Random) -> Choice:
    return play(sight, _wants, _throw, rng)


def _score(hand: Hand, bit: int) -> float:
    """Each tile of its colour scores, second copies too; each other colour of its number scores once."""
    near = hand.near
    score = near.closeness(bit, hand.faces) + near.closeness(bit, hand.twins & ~near.same_number[bit])
    return score * _HELD_TWICE if bit & hand.twins else score


def _wants(hand: Hand, bit: int) -> bool:
    return not bit & hand.faces and _score(hand, bit) >= _WORTH_TAKING


def _throw(hand: Hand, rng: Random) -> int:
    return min(bits(hand.faces), key=lambda bit: (_score(hand, bit), rng.random()))
