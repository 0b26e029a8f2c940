"""Fits the three readings to what was really hidden: the pile, the left seat's next throw, the right seat's needs."""

from random import Random

import numpy as np

from benchmarks.tuning.common import Adam, rounded, throws
from bots.brain.classic import reading
from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import PLACES
from games.engine.options import ClassicRules
from games.engine.sights import sight_of

KINDS, RELATIONS, RANKS = 13, 4, 14
ROW = {place: row for row, place in enumerate(PLACES)}
EPOCHS, BATCH = 6, 64


def learn(rounds: int, rng: Random) -> dict[str, dict[str, list[list[float]]]]:
    inputs, unseen, held, pile, left, needed = [], [], [], [], [], []
    latest: dict[int, int] = {}
    for match, seat, move in throws(rounds, ClassicRules(), rng):
        hand, hidden = Hand(sight_of(match, seat)), match.dealt
        if not hidden.throws:
            latest.clear()
        if (seat + 1) % 4 in latest:
            left[latest[(seat + 1) % 4]] = _count(hand, [move.tile])
        latest[seat] = len(inputs)
        copies = reading.read(hand).unseen
        unseen.append([copies[place] for place in PLACES])
        inputs.append(_inputs(hand, unseen[-1]))
        held.append(_count(hand, set(hand.sight.hand)))
        pile.append(_count(hand, hidden.pile) / max(1, len(hidden.pile)))
        left.append(np.zeros(len(PLACES)))
        helping = hand.solver.sets.outlook(hand.solver.pack(hidden.hands[(seat + 1) % 4])).helping
        needed.append([helping >> place & 1 for place in PLACES])
    x, copies, plain = np.array(inputs), np.array(unseen), np.arange(len(PLACES)) < len(PLACES) - 1

    def share_error(truth: np.ndarray, possible: np.ndarray):
        truth = truth * (possible > 0)

        def error(odds: np.ndarray, rows: np.ndarray) -> np.ndarray:
            weighed = odds * possible[rows]
            return weighed / weighed.sum(1, keepdims=True) * truth[rows].sum(1, keepdims=True) - truth[rows]

        return error

    asked, answers = np.array(held) * plain, np.array(needed)
    return {
        "pile": _fit(x, share_error(np.array(pile), copies)),
        "left": _fit(x, share_error(np.array(left), copies * plain)),
        "feeds": _fit(x, lambda odds, rows: (odds / (1 + odds) - answers[rows]) * asked[rows]),
    }


def _count(hand: Hand, tiles) -> np.ndarray:
    return np.bincount([ROW[hand.solver.bit[tile].bit_length() - 1] for tile in tiles], minlength=len(PLACES))


def _inputs(hand: Hand, unseen: list[int]) -> np.ndarray:
    clues, ranks = np.zeros((len(PLACES), KINDS, RELATIONS)), np.zeros((len(PLACES), RANKS, 3))
    for kind, bit in reading.clues(hand):
        for place, relation in reading.around(bit, hand.near):
            clues[ROW[place], kind, relation] += 1
    late = reading.progress(hand.sight)
    for row, place in enumerate(PLACES):
        ranks[row, reading.rank(place)] = 1, late, unseen[row] > 1
    return np.hstack([clues.reshape(len(PLACES), -1), ranks.reshape(len(PLACES), -1)]).astype("f2")


def _fit(x: np.ndarray, error) -> dict[str, list[list[float]]]:
    weights = np.zeros(x.shape[-1], "f4")
    adam, order = Adam(weights), np.random.default_rng(0)
    for epoch in range(EPOCHS):
        for rows in np.array_split(order.permutation(len(x)), len(x) // BATCH):
            batch = x[rows].astype("f4")
            slope = np.tensordot(error(np.exp(batch @ weights), rows).astype("f4"), batch, 2)
            adam.descend(0.01 / 2**epoch, slope + 0.01 * weights)
    clues, ranks = np.split(weights, [KINDS * RELATIONS])
    return {"clues": rounded(clues.reshape(KINDS, RELATIONS)), "ranks": rounded(ranks.reshape(RANKS, 3))}
