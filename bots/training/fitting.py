"""Gradient descent, for any part."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


class Adam:
    """Changes `arrays` in place."""

    def __init__(self, *arrays: Array) -> None:
        self.arrays = arrays
        self.moments = [np.zeros((2, *array.shape), array.dtype) for array in arrays]
        self.steps = 0

    def descend(self, rate: float, *slopes: Array) -> None:
        self.steps += 1
        for array, (mean, square), slope in zip(self.arrays, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            array -= rate * mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-6)


def rounded(array: Array) -> Any:
    """As nested lists, for a weights file."""
    return array.astype(float).round(4).tolist()
