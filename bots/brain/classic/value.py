"""The chance that 14 tiles finish before another seat does.

For runs and groups it is a small network, tuned by self-play, on what the solver and the reading say of the tiles.
Hands near seven pairs are too rare to learn from, and simple enough to work out.
"""

from math import exp, log
from operator import mul

from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import ANY_WILD, Reading, chance
from bots.brain.classic.weights import WEIGHTS
from games.engine.classic.solver import WILD, Holding, Prospect

_PAIRS_WITHIN = 3
_TURNS_AHEAD = 12


def hazard(throws: int) -> float:
    """The chance that another seat finishes before one's next turn, after so many throws at the table."""
    by_throws = WEIGHTS["hazard"]
    return by_throws[min(throws, len(by_throws) - 1)]


def features(hand: Hand, holding: Holding, prospect: Prospect, reading: Reading, throws: int) -> list[float]:
    distance, helping, spare = prospect
    near, coming = hand.near, reading.coming
    faces, twins = holding.faces, holding.twins
    completing = near.completing(faces)
    loose = faces - completing | twins
    completing_loose = near.completing(loose)
    wait = log(chance(coming, helping | ANY_WILD) + 0.02) + 1
    # How likely each kind of useful tile is to come: those that make the hand better but no nearer matter too.
    kinds = (
        completing - faces - completing_loose,
        completing_loose & helping,
        completing_loose - helping,
        (near.one_away(spare) | near.same_number(spare)) - helping,
        (near.one_away(loose) | near.same_number(loose)) - faces,
        near.completing(spare) & helping,
        completing & (faces - helping - twins),
        near.completing(faces - spare) & helping & completing_loose,
    )
    return [
        1,
        hazard(throws),
        *(distance, distance == 1, distance == 2, distance == 3),
        *(wait, wait * (distance == 1), wait * (distance == 2), chance(reading.left, helping)),
        *(holding.wilds, len(faces & completing), len(spare)),
        *(chance(coming, kind) for kind in kinds),
    ]


def by_sets(inputs: list[float]) -> tuple[float, float]:
    """As the hand stands, and after a draw from the pile and the best throw."""
    network = WEIGHTS["value"]
    units = inputs + [max(0, sum(map(mul, weights, inputs))) for weights in network["hidden"]]
    now, gain = (sum(map(mul, weights, units)) for weights in network["output"])
    return exp(now), exp(now + gain)


def by_pairs(holding: Holding, reading: Reading, throws: int) -> tuple[float, float]:
    """The same two chances. Each turn a missing pair's tile may come, or another seat may finish."""
    distance, singles, _ = holding.prospect("pairs")
    if distance > _PAIRS_WITHIN:
        return 0, 0
    each_single, okey = chance(reading.coming, singles) / len(singles), reading.coming[WILD]
    drawn = chance(reading.pile, singles | ANY_WILD)
    # By pairs missing, worked back from the last turn.
    chances, drawing = [1.0] + [0.0] * distance, 0.0
    for turn in reversed(range(_TURNS_AHEAD)):
        drawing = drawn * chances[-2] + (1 - drawn) * chances[-1]
        lasts = 1 - hazard(throws + 4 * turn)
        for missing in range(distance, 0, -1):
            comes = min(1, each_single * (len(singles) - 2 * (distance - missing)) + okey)
            chances[missing] = lasts * (comes * chances[missing - 1] + (1 - comes) * chances[missing])
    return chances[-1], drawing
