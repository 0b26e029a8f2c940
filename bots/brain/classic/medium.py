"""A regular: never breaks up what brings the hand nearer and likes two ways in, but counts no tiles."""

from random import Random

from bots.brain.classic.hand import Hand
from bots.brain.classic.neighbours import closeness
from games.engine.classic.solver import Face

_PAIRS_TO_GO_FOR = 5
_SECOND_COPY = 0.4


def wants(hand: Hand, face: Face) -> bool:
    """Only a tile that completes a pair or a set of loose tiles, and brings the hand nearer by it."""
    if _goes_for_pairs(hand):
        return face in hand.faces - hand.twins
    completes = face in hand.near.completing(hand.loose())
    return completes and hand.holding.plus(face).distance("sets") < hand.holding.distance("sets")


def throw(hand: Hand, rng: Random) -> Face:
    loose = hand.loose()
    ways_in = hand.near.completing(loose)

    def appeal(face: Face) -> tuple[int, float, float]:
        close = closeness(face, hand.faces, hand.near)
        if face in hand.twins:
            return 0, close * _SECOND_COPY, rng.random()
        ways_lost = len(ways_in - hand.near.completing(loose.without(face)))
        return min(ways_lost, 2), close, rng.random()

    spare = hand.holding.prospect("pairs" if _goes_for_pairs(hand) else "sets").spare
    return min(hand.not_just_taken(spare or hand.faces), key=appeal)


def _goes_for_pairs(hand: Hand) -> bool:
    if not hand.rules.pairs or len(hand.twins) < _PAIRS_TO_GO_FOR:
        return False
    return hand.holding.distance("pairs") <= hand.holding.distance("sets")
