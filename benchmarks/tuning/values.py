"""Fits the value of a hand by value iteration: a hand is worth the mean, over every tile that may come, of what the
best throw then leaves. Taking the mean, where a playout would draw one tile, leaves no luck in the targets.
"""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from benchmarks.tuning.common import Adam, rounded, throws
from bots.brain.classic import value
from bots.brain.classic.evaluator import Evaluator
from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import PLACES
from games.engine.classic.solver.packing import Shape
from games.engine.options import ClassicRules
from games.engine.sights import sight_of

UNITS, SWEEPS, EPOCHS, BATCH = 12, 16, 16, 32
SAMPLED, MOST_THROWS, BEST_REPLIES = 0.2, 5, 2
# Only the order of one decision's throws matters in play, so errors between them count for more.
SIBLINGS = 6


@dataclass
class Kept:
    """14 tiles that a decision could keep. The arrays after `left` have a row for each face that may come."""

    decision: int
    hazard: float
    now: list[float]
    next_turn: list[float]
    pile: list[float]
    left: list[float]
    finish: np.ndarray
    replies: np.ndarray


def learn(rounds: int, rng: Random) -> dict[str, list[list[float]]]:
    samples: list[Kept] = []
    for match, seat, _ in throws(rounds, ClassicRules(pairs=False), rng):
        hand = Hand(sight_of(match, seat))
        if rng.random() < SAMPLED and not hand.wins(hand.packed):
            evaluator, decision = Evaluator(hand), len(samples)
            shapes = list(evaluator.candidates(hand.packed).items())
            chosen = rng.sample(shapes, min(MOST_THROWS, len(shapes)))
            samples += [_look_ahead(evaluator, hand.packed - bit, shape, decision) for bit, shape in chosen]
    return _fit(samples)


def _look_ahead(evaluator: Evaluator, packed: int, shape: Shape, decision: int) -> Kept:
    hand, reading, later = evaluator.hand, evaluator.reading, evaluator.throws + 4
    now, next_turn = (value.features(hand, packed, shape, reading, when) for when in (evaluator.throws, later))
    finish, replies = np.zeros(len(PLACES)), np.zeros((len(PLACES), BEST_REPLIES, len(now)), "f4")
    for row, place in enumerate(PLACES):
        drawn = packed + (1 << place)
        if not reading.unseen[place]:
            continue
        if hand.wins(drawn):
            finish[row] = 1
            continue
        after = replace(reading, coming=reading.coming.copy(), left=reading.left.copy())
        for chances in (after.coming, after.left):
            chances[place] *= 1 - 1 / reading.unseen[place]
        options = [
            value.features(hand, drawn - bit, each, after, later) for bit, each in evaluator.candidates(drawn).items()
        ]
        options.sort(key=value.by_sets, reverse=True)
        replies[row] = (options * BEST_REPLIES)[:BEST_REPLIES]
    pile, left = ([chances[place] for place in PLACES] for chances in (reading.pile, reading.left))
    return Kept(decision, value.hazard(evaluator.throws), now, next_turn, pile, left, finish, replies)


def _fit(samples: list[Kept]) -> dict[str, list[list[float]]]:
    kept = Kept(*(np.array(column) for column in zip(*(vars(sample).values() for sample in samples), strict=True)))
    # Training sees each input centred and scaled; the first input is the constant 1, which carries the shift.
    scale = np.diag(1 / np.maximum(kept.now.std(0), 0.3 * (np.isin(kept.now, (0, 1)).all(0)) + 1e-3))
    scale[0] = -kept.now.mean(0) @ scale
    scale[0, 0] = 1
    now, next_turn, replies = (x.astype("f4") @ scale.astype("f4") for x in (kept.now, kept.next_turn, kept.replies))
    rng = np.random.default_rng(0)
    hidden, output = rng.normal(0, 0.15, (len(scale), UNITS)), rng.normal(0, 0.02, (len(scale) + UNITS, 2))
    output[0, 0] = np.log(0.25)
    adam = Adam(hidden, output)

    def units(x: np.ndarray) -> np.ndarray:
        return np.concatenate([x, np.maximum(x @ hidden.astype("f4"), 0)], -1)

    _, starts, decision, sizes = np.unique(kept.decision, return_index=True, return_inverse=True, return_counts=True)
    batches = np.split(np.arange(len(now)), starts[BATCH::BATCH])
    for sweep in range(SWEEPS):
        arrived = np.where(kept.finish, kept.finish, np.exp(units(replies) @ output[:, 0].astype("f4")).max(-1))
        drawing = (kept.pile * arrived).sum(1)
        worth = (1 - kept.hazard) * (kept.left * np.maximum(arrived, drawing[:, None])).sum(1)
        gain = np.log(drawing) - units(next_turn) @ output[:, 0]
        weight = (np.bincount(decision, worth) / sizes**1.5)[decision] / worth.mean()
        for batch in rng.integers(len(batches), size=EPOCHS * len(batches)):
            rows = batches[batch]
            x = units(np.vstack([now[rows], next_turn[rows]]))
            said, group = np.split(x @ output, 2), decision[rows] - decision[rows[0]]
            miss = said[0][:, 0] - np.log(worth[rows])
            apart = np.clip(miss - (np.bincount(group, miss) / np.bincount(group))[group], -0.08, 0.08)
            error = np.zeros((2, len(rows), 2))
            error[0, :, 0] = weight[rows] * (miss + SIBLINGS * apart)
            error[1, :, 1] = weight[rows] * (said[1][:, 1] - gain[rows]) / 2
            error = error.reshape(-1, 2)
            inputs, active = np.split(x, [len(scale)], 1)
            slope = inputs.T @ (error @ output[len(scale) :].T * (active > 0))
            adam.descend(0.004 * min(1, 2 - 2 * sweep / SWEEPS), slope + 0.02 * hidden, x.T @ error)
        print(f"Sweep {sweep + 1}: the average hand wins {worth.mean():.1%} of rounds")
    direct, through = np.split(output, [len(scale)])
    return {"hidden": rounded((scale @ hidden).T), "output": rounded(np.vstack([scale @ direct, through]).T)}
