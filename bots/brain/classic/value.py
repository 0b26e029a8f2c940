"""What 14 tiles are worth: a small network, tuned by self-play, on what the solver and the reading say of them.

Worth is counted in plain finishes, so it is close to the chance of winning the round.
"""

from math import exp, log
from operator import mul

from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import Reading, chance
from bots.brain.classic.weights import WEIGHTS
from games.engine.classic.solver import pairs
from games.engine.classic.solver.packing import ALL_FACES, WILD, WILD_SHIFT, Shape, held, other_colours

_NO_PAIRS = 7
_PAIRS_WITHIN = 3


def hazard(throws: int) -> float:
    """The chance that another seat finishes before one's next turn, after so many throws at the table."""
    return 0.42 / (1 + exp(3.78 - 0.15 * throws))


def features(hand: Hand, packed: int, shape: Shape, reading: Reading, throws: int) -> list[float]:
    distance, helping, spare = shape
    near, coming = hand.near, reading.coming
    faces = held(packed)
    twins = packed >> 1 & ALL_FACES
    completing = near.completing(faces)
    loose = faces & ~completing | twins
    completing_loose = near.completing(loose)
    wait = log(chance(coming, helping | WILD) + 0.02) + 1
    to_pairs = pairs.distance(packed) if hand.rules.pairs else _NO_PAIRS
    pairs_wait = log(chance(coming, faces ^ twins | WILD) + 0.02) + 2 if to_pairs <= _PAIRS_WITHIN else 0
    # How likely each kind of useful tile is to come: those that make the hand better but no nearer matter too.
    kinds = (
        completing & ~faces & ~completing_loose,
        completing_loose & helping,
        completing_loose & ~helping,
        (near.beside(spare) | other_colours(spare)) & ~helping,
        (near.beside(loose) | other_colours(loose)) & ~faces,
        near.completing(spare) & helping,
        completing & faces & ~helping & ~twins,
        near.completing(faces & ~spare) & helping & completing_loose,
    )
    return [
        1,
        hazard(throws),
        *(distance, distance == 1, distance == 2, distance == 3),
        *(wait, wait * (distance == 1), wait * (distance == 2), chance(reading.left, helping)),
        *(to_pairs == 1, to_pairs == 2, to_pairs == 3, pairs_wait / to_pairs),
        *(packed >> WILD_SHIFT, (faces & completing).bit_count(), spare.bit_count()),
        *(chance(coming, kind) for kind in kinds),
    ]


def worth(inputs: list[float]) -> tuple[float, float]:
    """As the hand stands, and after a draw from the pile and the best throw."""
    network = WEIGHTS["value"]
    units = inputs + [max(0, sum(map(mul, weights, inputs))) for weights in network["hidden"]]
    now, gain = (sum(map(mul, weights, units)) for weights in network["output"])
    return exp(now), exp(now + gain)
