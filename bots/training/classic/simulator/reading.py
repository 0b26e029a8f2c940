"""`bots.brain.classic.reading`, for the seat on turn."""

from math import exp

import numpy as np

from bots.brain.classic import reading
from bots.brain.classic.neighbours import around
from bots.training.classic.simulator.compiling import compiled
from bots.training.classic.simulator.hands import FACES, WILD, first
from bots.training.classic.simulator.rounds import (
    DID,
    DREW,
    FACE,
    SEAT,
    THREW,
    TOOK,
    Round,
    draws,
    holding_of,
    on_turn,
)
from bots.training.classic.simulator.weights import Weights
from bots.training.fitting import Array
from games.engine.classic.solver import EVERY_FACE, solver_for

# A reading is an array with these rows, and a column for each face.
PILE, LEFT, FEEDS, COMING = range(4)
KINDS = reading.HOLDING + 1
RANKS = np.array(reading.RANKS)


def _related() -> Array:
    near = solver_for("Y1", wrap=True, false_jokers_wild=False, pairs=False).neighbours
    related = np.zeros((FACES, reading.ANY_FACE + 1, FACES), np.int8)
    for place, face in enumerate(EVERY_FACE[:WILD]):
        related[place, : reading.ANY_FACE] = [[other in faces for other in EVERY_FACE] for faces in around(face, near)]
    related[:, reading.ANY_FACE] = 1
    return related


# By a clue's face, a relation and another face: whether they stand in it.
RELATED = _related()
_BEARINGS = np.argwhere(RELATED[:, : reading.ANY_FACE])
_FIRST_BEARING = np.searchsorted(_BEARINGS[:, 0], np.arange(FACES + 1))


@compiled
def clues(round: Round) -> Array:
    """How many there are, by kind and face."""
    found, throws, seat = np.zeros((KINDS, FACES), np.int8), [0, 0, 0, 0], on_turn(round)
    for act in range(len(round.acts) - 1, -1, -1):
        actor, kind = (round.acts[act, SEAT] - seat) % 4, reading.TOOK
        if round.acts[act, DID] == THREW:
            kind = reading.THREW_BY_AGE[min(throws[actor], len(reading.THREW_BY_AGE) - 1)]
            throws[actor] += 1
        if round.acts[act, DID] != DREW:
            found[actor * reading.KINDS_A_SEAT + kind, round.acts[act, FACE]] += 1
    faces = holding_of(round, seat).faces
    for face in range(WILD):
        found[reading.HOLDING, face] = faces >> face & 1
    return found


@compiled
def unseen(round: Round) -> Array:
    copies, known, seat = np.zeros(FACES, np.int8), np.zeros((4, FACES), np.int8), on_turn(round)
    for place in range(1, len(round.deck)):
        copies[round.deck[place]] += 1
    for act in range(len(round.acts)):
        actor, did, face = round.acts[act, SEAT], round.acts[act, DID], round.acts[act, FACE]
        if did == TOOK and actor == seat:
            copies[face] += 1
        elif did == TOOK:
            known[actor, face] += 1
        elif did == THREW and known[actor, face]:
            known[actor, face] -= 1
        elif did == THREW:
            copies[face] -= 1
    holding = holding_of(round, seat)
    for face in range(WILD):
        copies[face] -= (holding.faces >> face & 1) + (holding.twins >> face & 1)
    copies[WILD] -= holding.wilds
    return copies


@compiled
def progress(round: Round) -> float:
    return min(draws(round), reading.PILE) / reading.PILE


@compiled
def read(round: Round, weights: Weights) -> Array:
    found, copies, late = clues(round), unseen(round), progress(round)
    chances = np.zeros((4, FACES))
    for row in (PILE, LEFT, FEEDS):
        by_clue, by_rank, everywhere = weights.clues[row], weights.ranks[row], 0.0
        for kind in range(KINDS):
            for face in range(FACES):
                if found[kind, face]:
                    everywhere += found[kind, face] * _between(by_clue, late, kind, reading.ANY_FACE)
                    for each in range(_FIRST_BEARING[face], _FIRST_BEARING[face + 1]):
                        weight = _between(by_clue, late, kind, _BEARINGS[each, 1])
                        chances[row, _BEARINGS[each, 2]] += found[kind, face] * weight
        for face in range(FACES):
            odds = exp(chances[row, face] + everywhere + _between(by_rank, late, RANKS[face], int(copies[face] > 1)))
            chances[row, face] = odds / (1 + odds) if row == FEEDS else odds * copies[face]
    chances[LEFT, WILD] = 0
    in_pile, thrown = chance(chances, PILE, (1 << FACES) - 1), chance(chances, LEFT, (1 << FACES) - 1)
    for face in range(FACES):
        chances[PILE, face] /= in_pile
        chances[LEFT, face] /= thrown
        chances[COMING, face] = chances[PILE, face] + reading.DISCARD_CHANCE * chances[LEFT, face]
    return chances


@compiled
def _between(weights: Array, late: float, row: int, column: int) -> float:
    return float((1 - late) * weights[0, row, column] + late * weights[1, row, column])


@compiled
def chance(chances: Array, row: int, faces: int) -> float:
    total = 0.0
    while faces:
        total += chances[row, first(faces)]
        faces &= faces - 1
    return total
