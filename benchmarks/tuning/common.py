"""Positions to learn from, and the optimiser."""

from collections.abc import Iterator
from datetime import UTC, datetime
from random import Random

import numpy as np
from rich.progress import track

from bots.arena.entrants import find_bot
from games.engine.events import SEATS
from games.engine.match import Match
from games.engine.moves import Discard
from games.engine.options import ClassicRules
from games.engine.shuffle import SeededDecks
from games.engine.sights import sight_of
from games.engine.table import Table

OPPONENTS = ("baseline", "medium", "hard")


def throws(rounds: int, rules: ClassicRules, rng: Random) -> Iterator[tuple[Match, int, Discard]]:
    """Each throw of so many rounds between mixed bots, with the whole state before it and the seat."""
    for _ in track(range(rounds), "Playing"):
        bots = [find_bot(rng.choice(OPPONENTS), rules) for _ in SEATS]
        table = Table(Match(), datetime.now(UTC), SeededDecks(rng.randbytes(32).hex()))
        table.create("classic", rules, commitment="")
        for seat in SEATS:
            table.sit(seat)
        table.start(entropy="", first_dealer=0, turn_seconds=None, break_seconds=0)
        while (seat := table.match.turn.seat) is not None:
            move = bots[seat](sight_of(table.match, seat), rng).move
            if isinstance(move, Discard):
                yield table.match, seat, move
            table.play(seat, move)


class Adam:
    def __init__(self, *arrays: np.ndarray) -> None:
        self.arrays = arrays
        self.moments = [np.zeros((2, *array.shape)) for array in arrays]
        self.steps = 0

    def descend(self, rate: float, *slopes: np.ndarray) -> None:
        self.steps += 1
        for array, (mean, square), slope in zip(self.arrays, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            array -= rate * mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-6)


def rounded(array: np.ndarray) -> list[list[float]]:
    return array.astype(float).round(4).tolist()
