"""Counts how often another seat finishes before one's next turn."""

import numpy as np

from bots.training.classic.games import Game
from bots.training.classic.simulator.rounds import throws
from bots.training.fitting import Array

# Few rounds last longer, so the last figure serves for the rest.
THROWS = 48
_SMOOTHING = np.array([1, 2, 3, 2, 1])


def learn(games: list[Game]) -> Array:
    """By the number of throws before one's own. An empty pile counts too, as it ends one's chance just as well."""
    ended = np.bincount([throws(game.round) for game in games], minlength=2 * THROWS)
    thrown = np.array([ended[before + 1 :].sum() for before in range(THROWS)])
    lost = np.array([ended[before + 1 : before + 4].sum() for before in range(THROWS)])
    shares = np.convolve(lost, _SMOOTHING, "same") / (np.convolve(thrown, _SMOOTHING, "same") + _SMOOTHING.sum())
    return np.maximum.accumulate(shares)
