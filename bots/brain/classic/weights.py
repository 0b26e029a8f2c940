"""What the hard bot has learnt. `python -m bots.training classic` writes the file."""

import json
from importlib.resources import files
from typing import TypeAlias, TypedDict

Matrix: TypeAlias = list[list[float]]


class ReadingWeights(TypedDict):
    """Log odds, each for the start of the pile and for its end."""

    clues: list[Matrix]
    """By kind of clue and relation."""
    ranks: list[Matrix]
    """By rank, and by whether two copies are unseen."""


class Network(TypedDict):
    hidden: Matrix
    output: Matrix


class Weights(TypedDict):
    hazard: list[float]
    pile: ReadingWeights
    left: ReadingWeights
    feeds: ReadingWeights
    value: Network


WEIGHTS: Weights = json.loads(files(__package__).joinpath("weights.json").read_bytes())
