"""Fits a network of the shape that `bots.brain.yuzbir.plan.network` runs."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from bots.brain.yuzbir.plan.network import ONE
from bots.training.fitting import Adam, Array

BATCH = 512
# Each step shrinks the weights by this times its rate, so that an input has to earn its weight.
DECAY = 0.02


class Fitted:
    """Each layer has a row of weights for each input, and then its biases."""

    def __init__(self, widths: tuple[int, ...], slope: Callable[[Array, Array], Array], rng: Generator) -> None:
        self.slope, self.rng = slope, rng
        self.layers = [
            (rng.standard_normal((inputs + 1, outputs)) * 0.7 / inputs**0.5).astype(np.float32)
            for inputs, outputs in pairwise(widths)
        ]
        self.adam = Adam(*self.layers)

    def fit(self, inputs: Array, targets: Array, steps: int, rate: float) -> None:
        """The rate falls to nothing on the way, which leaves little of the last batches' noise."""
        for step in range(steps):
            rows, now = self.rng.integers(len(inputs), size=BATCH), rate * (1 - step / steps)
            self.adam.descend(now, *self._slopes(inputs[rows].astype(np.float32), targets[rows]))
            for layer in self.layers:
                layer *= 1 - DECAY * now

    def whole_numbers(self) -> list[list[list[int]]]:
        return [(layer * ONE).round().astype(int).tolist() for layer in self.layers]

    def _slopes(self, inputs: Array, targets: Array) -> list[Array]:
        given = [inputs]
        for layer in self.layers:
            sums = given[-1] @ layer[:-1] + layer[-1]
            given.append(np.maximum(sums, 0))
        slope, slopes = self.slope(sums, targets) / BATCH, []
        for layer, before in zip(self.layers[::-1], given[-2::-1], strict=True):
            slopes.append(np.vstack([before.T @ slope, slope.sum(axis=0)]))
            if before is not inputs:
                slope = slope @ layer[:-1].T * (before > 0)
        return slopes[::-1]


def squared_error(outputs: Array, targets: Array) -> Array:
    slope: Array = outputs - targets
    return slope


def log_loss(outputs: Array, targets: Array) -> Array:
    """A target below 0 is unknown, and teaches nothing."""
    slope: Array = ((1 + np.tanh(outputs / 2)) / 2 - targets) * (targets >= 0)
    return slope
