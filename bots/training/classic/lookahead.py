"""What a hand comes to a turn later, for every tile that may come."""

from functools import partial
from typing import NamedTuple

import numpy as np

from bots.training.classic.games import Game, repeat, some_throw, table
from bots.training.classic.simulator.compiling import compiled
from bots.training.classic.simulator.hands import FACES, PLAIN, minus, plus
from bots.training.classic.simulator.reading import COMING, FEEDS, LEFT, PILE, read, unseen
from bots.training.classic.simulator.rounds import Round, holding_of, on_turn, throws
from bots.training.classic.simulator.solver import can_finish, prospect
from bots.training.classic.simulator.value import INPUTS, best_of, features, hazard, throw_worths
from bots.training.classic.simulator.weights import Weights
from bots.training.fitting import Array
from bots.training.run import Run

# Of each decision's throws: those that look best so far, and others at random.
_BEST, THROWS = 2, 4


class Kept(NamedTuple):
    """By decision and throw, the 14 tiles that are kept. From `pile` on, also by the face that comes next."""

    hazard: Array
    feeds: Array
    now: Array
    """The network's inputs."""
    next_turn: Array
    """The same, a lap later."""
    pile: Array
    left: Array
    finishes: Array
    replies: Array
    """The network's inputs after the best throw."""
    reply_feeds: Array


def look_ahead(run: Run, step: str, games: list[Game], decisions: int, weights: Weights) -> Kept:
    return Kept(*table(repeat(run, step, decisions, partial(_decision, games, weights)), decisions))


def _decision(games: list[Game], weights: Weights, rng: np.random.Generator) -> tuple[Array, ...]:
    game, number = some_throw(games, rng)
    round = game.before_throw(number)
    chances = read(round, weights)
    worths = throw_worths(holding_of(round, number % 4), chances, hazard(weights, number), weights)
    faces = np.argsort(-worths, kind="stable")[: np.count_nonzero(worths)]
    rng.shuffle(faces[_BEST:])
    kept = [_keep(round, face, chances, weights) for face in faces[:THROWS]]
    fields = zip(*(kept * THROWS)[:THROWS], strict=True)
    # The replies are nearly all of the memory.
    return tuple(
        np.array(each, "f2" if name == "replies" else "f4") for name, each in zip(Kept._fields, fields, strict=True)
    )


@compiled
def _keep(round: Round, thrown: int, chances: Array, weights: Weights) -> tuple[float | Array, ...]:
    kept, copies = minus(holding_of(round, on_turn(round)), 1 << thrown), unseen(round)
    risk, later = hazard(weights, throws(round)), hazard(weights, throws(round) + 4)
    finishes, replies, feeds = np.zeros(FACES), np.zeros((FACES, INPUTS)), np.zeros(FACES)
    for face in range(FACES):
        if not copies[face]:
            continue
        holding = plus(kept, face)
        if can_finish(holding):
            finishes[face] = 1
            continue
        after = chances.copy()
        for row in (PILE, LEFT, COMING):
            after[row, face] *= 1 - 1 / copies[face]
        reply = best_of(throw_worths(holding, after, later, weights), PLAIN)
        holding = minus(holding, 1 << reply)
        inputs = features(holding, prospect(holding), after, later)
        for place in range(INPUTS):
            replies[face, place] = inputs[place]
        feeds[face] = chances[FEEDS, reply]
    ahead = prospect(kept)
    now, next_turn = features(kept, ahead, chances, risk), features(kept, ahead, chances, later)
    return risk, chances[FEEDS, thrown], now, next_turn, chances[PILE], chances[LEFT], finishes, replies, feeds
