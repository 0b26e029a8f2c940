"""A regular: never breaks up what brings the hand nearer and likes two ways in, but counts no tiles."""

from random import Random

from bots.brain.classic.hand import Hand
from games.engine.classic.solver import pairs
from games.engine.classic.solver.packing import bits

_PAIRS_TO_GO_FOR = 5
_SECOND_COPY = 0.4


def wants(hand: Hand, bit: int) -> bool:
    """Only a tile that completes a pair or a set of loose tiles, and brings the hand nearer by it."""
    if _goes_for_pairs(hand):
        return bool(bit & hand.faces & ~hand.twins)
    sets = hand.solver.sets
    completes = bit & hand.near.completing(hand.near.loose(hand.faces))
    return bool(completes) and sets.distance(hand.packed + bit) < sets.distance(hand.packed)


def throw(hand: Hand, rng: Random) -> int:
    loose = hand.near.loose(hand.faces)
    ways_in = hand.near.completing(loose)

    def appeal(bit: int) -> tuple[int, float, float]:
        closeness = hand.near.closeness(bit, hand.faces)
        if bit & hand.twins:
            return 0, closeness * _SECOND_COPY, rng.random()
        ways_lost = (ways_in & ~hand.near.completing(loose & ~bit)).bit_count()
        return min(ways_lost, 2), closeness, rng.random()

    spare = hand.faces & ~hand.twins if _goes_for_pairs(hand) else hand.solver.sets.outlook(hand.packed).spare
    return min(bits(hand.not_just_taken(spare or hand.faces)), key=appeal)


def _goes_for_pairs(hand: Hand) -> bool:
    if not hand.rules.pairs or hand.twins.bit_count() < _PAIRS_TO_GO_FOR:
        return False
    return pairs.distance(hand.packed) <= hand.solver.sets.distance(hand.packed)
