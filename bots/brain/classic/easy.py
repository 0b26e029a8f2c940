"""A beginner: keeps the sets that are already there, guesses at the rest, and forgets to watch the discards."""

from random import Random

from bots.brain.classic.hand import Hand
from bots.brain.classic.neighbours import closeness
from games.engine.classic.solver import Face

_GUESSWORK = 6


def wants(hand: Hand, face: Face) -> bool:
    return False


def throw(hand: Hand, rng: Random) -> Face:
    def appeal(face: Face) -> float:
        return (0 if face in hand.twins else closeness(face, hand.faces, hand.near)) + rng.uniform(0, _GUESSWORK)

    return min(hand.loose() | hand.twins or hand.faces, key=appeal)
