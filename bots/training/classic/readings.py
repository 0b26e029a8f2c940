"""Fits the three readings to what was really hidden."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from bots.training.classic.games import Game, repeat, some_throw, table
from bots.training.classic.simulator.compiling import compiled
from bots.training.classic.simulator.hands import FACES, WILD
from bots.training.classic.simulator.players import takes
from bots.training.classic.simulator.reading import KINDS, RANKS, RELATED, clues, progress, unseen
from bots.training.classic.simulator.rounds import (
    DID,
    FACE,
    PILE_START,
    THREW,
    Round,
    draws,
    holding_of,
    on_turn,
    throws,
)
from bots.training.classic.simulator.solver import best_splits, prospect
from bots.training.classic.simulator.weights import Weights
from bots.training.fitting import Adam, Array
from bots.training.run import Run

CLUES_SHAPE, RANKS_SHAPE = (2, KINDS, RELATED.shape[1]), (2, RANKS.max() + 1, 2)
_STEPS, _BATCH, _RATE, _DECAY = 3000, 256, 0.02, 1e-5
_FURTHEST, _LAST_LAP = 7, 11


class Positions(NamedTuple):
    """A row for each position before a throw: first what the seat could see, and then what it could not."""

    clues: Array
    unseen: Array
    late: Array
    lap: Array
    held: Array
    distance: Array
    won: Array
    pile: Array
    """How many of each face lie there."""
    left: Array
    """1 for the face that the left neighbour threw next, if the round lasted."""
    fed: Array
    """1 for each face held that the right neighbour would take, and that would bring them nearer."""
    right_distance: Array
    right_draw: Array
    """The chance that a draw from the pile would bring the right neighbour nearer."""


def learn(run: Run, step: str, games: list[Game], positions: int, weights: Weights) -> tuple[Array, Array]:
    """New `clues` and `ranks`."""
    known = Positions(*table(repeat(run, step, positions, partial(_position, games, weights)), positions))
    thrown = known.unseen * (np.arange(FACES) != WILD)
    harm = known.fed * _harm_of_feeding(known)[:, None]
    errors = (
        _share_error(known.pile / np.maximum(1, known.pile.sum(1, keepdims=True)), known.unseen),
        _share_error(known.left, thrown),
        lambda odds, rows: (odds / (1 + odds) - harm[rows]) * known.held[rows],
    )
    rng = np.random.default_rng(run.seed_for("classic", step))
    by_clue, by_rank = zip(*(_fit(known, error, run.size(_STEPS, 5), rng) for error in errors), strict=True)
    return np.array(by_clue, float), np.array(by_rank, float)


def _position(games: list[Game], weights: Weights, rng: np.random.Generator) -> tuple[Array | float, ...]:
    game, number = some_throw(games, rng)
    round, seat = game.before_throw(number), number % 4
    pile = np.bincount(round.deck[PILE_START + draws(round) :], minlength=FACES).astype(np.int8)
    left = np.zeros(FACES, np.int8)
    if number + 3 < throws(game.round):
        left[game.round.acts[2 * (number + 3) + 1, FACE]] = 1
    held, distance, fed, right_distance, right_draw = _feeding(round, pile, game.bots[(seat + 1) % 4], weights)
    visible = clues(round), unseen(round), progress(round), min(number // 4, _LAST_LAP), held, distance
    return *visible, game.winner == seat, pile, left, fed, right_distance, right_draw


@compiled
def _feeding(round: Round, pile: Array, bot: int, weights: Weights) -> tuple[Array, int, Array, int, float]:
    """Offers the right neighbour each face that would help them."""
    own, right = holding_of(round, on_turn(round)), prospect(holding_of(round, (on_turn(round) + 1) % 4))
    held, fed, helping, in_pile = np.zeros(FACES, np.int8), np.zeros(FACES, np.int8), 0, 0
    offered = Round(round.deck, np.concatenate((round.acts, round.acts[-1:])))
    offered.acts[-1, DID] = THREW
    for face in range(FACES):
        held[face] = own.wilds > 0 if face == WILD else own.faces >> face & 1
        in_pile += pile[face]
        if face == WILD or right.helping >> face & 1:
            helping += pile[face]
            offered.acts[-1, FACE] = face
            fed[face] = held[face] > 0 and takes(bot, offered, weights)
    return held, best_splits(own)[0], fed, right.distance, helping / max(1, in_pile)


def _harm_of_feeding(known: Positions) -> Array:
    """The share of the others' chances that the right neighbour gains by a sure step nearer, in place of a draw."""
    seen, won = np.zeros((2, _FURTHEST + 1, _LAST_LAP + 1))
    cells = np.minimum(known.distance, _FURTHEST), known.lap
    np.add.at(seen, cells, 1)
    np.add.at(won, cells, known.won)
    wins = won / (seen + 1)
    wins[0] = 1
    distance = known.right_distance.clip(1, _FURTHEST)
    nearer, same = wins[distance - 1, known.lap], wins[distance, known.lap]
    drawing = known.right_draw * nearer + (1 - known.right_draw) * same
    harm: Array = (nearer - drawing).clip(0) / (1 - drawing).clip(0.01)
    return harm


def _share_error(truth: Array, copies: Array) -> Callable[[Array, Array], Array]:
    """For a reading whose chances add up to 1. A tile that its holder was seen to take has no unseen copy to blame."""
    truth = truth * (copies > 0)

    def error(odds: Array, rows: Array) -> Array:
        weighed = odds * copies[rows]
        said: Array = weighed / weighed.sum(1, keepdims=True) * truth[rows].sum(1, keepdims=True)
        return np.subtract(said, truth[rows])

    return error


def _fit(
    known: Positions, error: Callable[[Array, Array], Array], steps: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Maximum likelihood. `error` gives its slope by each face's log odds."""
    by_clue, by_rank = np.zeros(CLUES_SHAPE, np.float32), np.zeros(RANKS_SHAPE, np.float32)
    related = RELATED.reshape(-1, FACES).astype(np.float32)
    adam = Adam(by_clue, by_rank)
    for step in range(steps):
        rows = rng.integers(len(known.late), size=_BATCH)
        found = known.clues[rows].astype(np.float32)
        blend = np.stack([1 - known.late[rows], known.late[rows]], 1).astype(np.float32)
        cells = np.arange(_BATCH)[:, None] * by_rank[0].size + 2 * RANKS + (known.unseen[rows] > 1)
        spread = found.transpose(0, 2, 1) @ np.tensordot(blend, by_clue, 1)
        logits = spread.reshape(_BATCH, -1) @ related + np.tensordot(blend, by_rank, 1).ravel()[cells]

        slope = error(np.exp(logits), rows).astype(np.float32) / _BATCH
        clue_slope = found @ (slope @ related.T).reshape(spread.shape)
        rank_slope = np.bincount(cells.ravel(), slope.ravel(), _BATCH * by_rank[0].size).reshape(-1, *RANKS_SHAPE[1:])
        slopes = (
            np.tensordot(blend.T, each, 1) + _DECAY * old
            for each, old in ((clue_slope, by_clue), (rank_slope, by_rank))
        )
        adam.descend(_RATE * (1 - step / steps), *slopes)
    return by_clue, by_rank
