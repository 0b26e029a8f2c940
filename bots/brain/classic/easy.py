"""A beginner: keeps the sets that are already there, guesses at the rest, and forgets to watch the discards."""

from random import Random

from bots.brain.classic.hand import Hand
from games.engine.classic.solver.packing import bits

_GUESSWORK = 6


def wants(hand: Hand, bit: int) -> bool:
    return False


def throw(hand: Hand, rng: Random) -> int:
    def appeal(bit: int) -> float:
        return (0 if bit & hand.twins else hand.near.closeness(bit, hand.faces)) + rng.uniform(0, _GUESSWORK)

    return min(bits(hand.near.loose(hand.faces) | hand.twins or hand.faces), key=appeal)
