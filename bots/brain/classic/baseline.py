"""The arena's yardstick, which counts neighbours as most public Okey bots do. Never tune it."""

from random import Random

from bots.brain.choice import Choice
from bots.brain.classic.habits import play
from bots.brain.classic.hand import Hand
from bots.brain.classic.neighbours import around, closeness
from games.engine.classic.solver import Face
from games.engine.sight import Sight

_WORTH_TAKING = 4
_HELD_TWICE = 0.4


def choose(sight: Sight, rng: Random) -> Choice:
    return play(sight, _wants, _throw, rng)


def _score(hand: Hand, face: Face) -> float:
    """Each tile of its colour scores, second copies too; each other colour of its number scores once."""
    score = closeness(face, hand.faces, hand.near)
    if hand.twins:
        score += closeness(face, hand.twins - around(face, hand.near).same_number, hand.near)
    return score * _HELD_TWICE if face in hand.twins else score


def _wants(hand: Hand, face: Face) -> bool:
    return face not in hand.faces and _score(hand, face) >= _WORTH_TAKING


def _throw(hand: Hand, rng: Random) -> Face:
    return min(hand.faces, key=lambda face: (_score(hand, face), rng.random()))
