"""The weights as arrays, and as the file holds them."""

from typing import Any, NamedTuple

import numpy as np

from bots.training.fitting import Array, rounded

READINGS = ("pile", "left", "feeds")


class Weights(NamedTuple):
    hazard: Array
    """By the number of throws so far."""
    clues: Array
    """By reading, start or end of the pile, kind of clue, and relation."""
    ranks: Array
    """By reading, start or end of the pile, rank, and whether two copies are unseen."""
    hidden: Array
    """By unit and input."""
    output: Array
    """By output, and then by input followed by unit."""


def to_file(weights: Weights) -> dict[str, Any]:
    readings = {
        name: {"clues": rounded(clues), "ranks": rounded(ranks)}
        for name, clues, ranks in zip(READINGS, weights.clues, weights.ranks, strict=True)
    }
    value = {"hidden": rounded(weights.hidden), "output": rounded(weights.output)}
    return {"hazard": rounded(weights.hazard), **readings, "value": value}


def from_file(stored: dict[str, Any]) -> Weights:
    clues, ranks = ([stored[name][part] for name in READINGS] for part in ("clues", "ranks"))
    parts = stored["hazard"], clues, ranks, stored["value"]["hidden"], stored["value"]["output"]
    return Weights(*(np.array(part, float) for part in parts))
