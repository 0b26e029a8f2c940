"""`bots.brain.classic.value` and the evaluator's worth of a throw."""

from math import exp, log

import numpy as np

from bots.training.classic.simulator.compiling import compiled
from bots.training.classic.simulator.hands import (
    WILD,
    Holding,
    completing,
    count,
    first,
    minus,
    one_away,
    same_number,
)
from bots.training.classic.simulator.reading import COMING, FEEDS, LEFT, chance
from bots.training.classic.simulator.solver import Prospect, best_splits, prospect_without, spare_faces
from bots.training.classic.simulator.weights import Weights
from bots.training.fitting import Array

INPUTS = 21
# The inputs that the first guess at the weights uses.
DISTANCE, WAIT = 2, 6
NOW, DRAWING = range(2)


@compiled
def hazard(weights: Weights, throws: int) -> float:
    return float(weights.hazard[min(throws, len(weights.hazard) - 1)])


@compiled
def features(holding: Holding, prospect: Prospect, chances: Array, hazard: float) -> Array:
    faces, twins, wilds = holding
    distance, helping, spare = prospect
    completes = completing(faces)
    loose = faces & ~completes | twins
    completes_loose = completing(loose)
    wait = log(chance(chances, COMING, helping | 1 << WILD) + 0.02) + 1
    inputs = (
        1.0,
        hazard,
        float(distance),
        1.0 * (distance == 1),
        1.0 * (distance == 2),
        1.0 * (distance == 3),
        wait,
        wait * (distance == 1),
        wait * (distance == 2),
        chance(chances, LEFT, helping),
        float(wilds),
        float(count(faces & completes)),
        float(count(spare)),
        chance(chances, COMING, completes & ~faces & ~completes_loose),
        chance(chances, COMING, completes_loose & helping),
        chance(chances, COMING, completes_loose & ~helping),
        chance(chances, COMING, (one_away(spare) | same_number(spare)) & ~helping),
        chance(chances, COMING, (one_away(loose) | same_number(loose)) & ~faces),
        chance(chances, COMING, completing(spare) & helping),
        chance(chances, COMING, completes & faces & ~helping & ~twins),
        chance(chances, COMING, completing(faces & ~spare) & helping & completes_loose),
    )
    found = np.empty(INPUTS)
    for place in range(INPUTS):
        found[place] = inputs[place]
    return found


@compiled
def by_sets(inputs: Array, weights: Weights) -> tuple[float, float]:
    now = gain = 0.0
    for place in range(INPUTS):
        now += weights.output[NOW, place] * inputs[place]
        gain += weights.output[DRAWING, place] * inputs[place]
    for unit in range(len(weights.hidden)):
        total = 0.0
        for place in range(INPUTS):
            total += weights.hidden[unit, place] * inputs[place]
        now += weights.output[NOW, INPUTS + unit] * max(0, total)
        gain += weights.output[DRAWING, INPUTS + unit] * max(0, total)
    return exp(now), exp(now + gain)


@compiled
def throw_worths(holding: Holding, chances: Array, hazard: float, weights: Weights) -> Array:
    """By face, for 15 tiles that cannot finish. A face that is not spare gets 0."""
    worths = np.zeros(WILD)
    distance, splits = best_splits(holding)
    spare = spare_faces(splits)
    while spare:
        face = first(spare)
        spare &= spare - 1
        after = prospect_without(holding, 1 << face, distance, splits)
        kept = by_sets(features(minus(holding, 1 << face), after, chances, hazard), weights)[NOW]
        worths[face] = kept * (1 - chances[FEEDS, face])
    return worths


@compiled
def best_of(scores: Array, faces: int) -> int:
    """The first of `faces` with the highest score."""
    best = first(faces)
    for face in range(WILD):
        if faces >> face & 1 and scores[face] > scores[best]:
            best = face
    return best
