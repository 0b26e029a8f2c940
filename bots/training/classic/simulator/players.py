"""The three bots that training watches, and the table that they play at."""

import numpy as np

from bots.training.classic.simulator.compiling import compiled
from bots.training.classic.simulator.hands import (
    PLAIN,
    WILD,
    Holding,
    completing,
    count,
    one_away,
    plus,
    same_number,
    two_away,
)
from bots.training.classic.simulator.reading import read
from bots.training.classic.simulator.rounds import (
    DID,
    DREW,
    FACE,
    PILE_START,
    SEAT,
    THREW,
    TOOK,
    Round,
    draws,
    holding_of,
    not_just_taken,
    on_turn,
    stalled,
    throws,
)
from bots.training.classic.simulator.solver import best_splits, can_finish, prospect, spare_faces
from bots.training.classic.simulator.value import DRAWING, best_of, by_sets, features, hazard, throw_worths
from bots.training.classic.simulator.weights import Weights
from bots.training.fitting import Array

BASELINE, MEDIUM, HARD = range(3)
NOBODY = -1
TURN_LIMIT = 400


@compiled
def _closeness(face: int, faces: int) -> int:
    bit = 1 << face
    return 2 * count(faces & (one_away(bit) | same_number(bit))) + count(faces & two_away(bit))


@compiled
def _baseline_score(holding: Holding, face: int) -> float:
    score = _closeness(face, holding.faces) + _closeness(face, holding.twins & ~same_number(1 << face))
    return score * (0.4 if holding.twins >> face & 1 else 1)


@compiled
def _medium_appeal(holding: Holding, face: int) -> float:
    """Ways in count before any closeness."""
    close, loose = _closeness(face, holding.faces), holding.faces & ~completing(holding.faces)
    if holding.twins >> face & 1:
        return close * 0.4
    return 100 * min(2, count(completing(loose) & ~completing(loose & ~(1 << face)))) + close


@compiled
def takes(bot: int, round: Round, weights: Weights) -> bool:
    """Whether the seat on turn takes the tile just thrown."""
    offer, holding = round.acts[-1, FACE], holding_of(round, on_turn(round))
    taken = plus(holding, offer)
    if offer == WILD or can_finish(taken):
        return True
    if stalled(round):
        return False
    if bot == BASELINE:
        return not holding.faces >> offer & 1 and _baseline_score(holding, offer) >= 4
    if bot == MEDIUM:
        completes = completing(holding.faces & ~completing(holding.faces)) >> offer & 1 == 1
        return completes and best_splits(taken)[0] < best_splits(holding)[0]
    chances, risk = read(round, weights), hazard(weights, throws(round))
    worths = throw_worths(taken, chances, risk, weights)
    thrown = best_of(worths, PLAIN)
    drawing = by_sets(features(holding, prospect(holding), chances, risk), weights)[DRAWING]
    return bool(thrown != offer and worths[thrown] > drawing)


@compiled
def throw(bot: int, round: Round, weights: Weights, luck: Array) -> int:
    """`luck` has a number below 1 for each face, which breaks the simple bots' ties."""
    holding = holding_of(round, on_turn(round))
    allowed = holding.faces if bot == BASELINE else not_just_taken(round, spare_faces(best_splits(holding)[1]))
    if bot == HARD:
        return best_of(throw_worths(holding, read(round, weights), hazard(weights, throws(round)), weights), allowed)
    scores = np.zeros(WILD)
    for face in range(WILD):
        if allowed >> face & 1:
            appeal = _baseline_score(holding, face) if bot == BASELINE else _medium_appeal(holding, face)
            scores[face] = -appeal - luck[face] / 100
    return best_of(scores, allowed)


@compiled
def play(deck: Array, bots: Array, weights: Weights, luck: Array) -> tuple[Round, int]:
    """The round at its end, and its winner."""
    acts = np.empty((2 * TURN_LIMIT, 3), np.int64)
    for turn in range(TURN_LIMIT):
        seat, round = turn % 4, Round(deck, acts[: 2 * turn])
        top = PILE_START + draws(round)
        if top == len(deck):
            return Round(deck, round.acts.copy()), NOBODY
        took = turn > 0 and takes(bots[seat], round, weights)
        acts[2 * turn, SEAT], acts[2 * turn, DID] = seat, TOOK if took else DREW
        acts[2 * turn, FACE] = round.acts[-1, FACE] if took else deck[top]
        round = Round(deck, acts[: 2 * turn + 1])
        if can_finish(holding_of(round, seat)):
            return Round(deck, round.acts.copy()), seat
        acts[2 * turn + 1, SEAT], acts[2 * turn + 1, DID] = seat, THREW
        acts[2 * turn + 1, FACE] = throw(bots[seat], round, weights, luck)
    return Round(deck, acts), NOBODY
