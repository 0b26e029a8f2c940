"""The rounds that training learns from."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np

from bots.training.classic.simulator.hands import FACES, NUMBERS, WILD
from bots.training.classic.simulator.players import BASELINE, HARD, MEDIUM, play
from bots.training.classic.simulator.rounds import Round, throws
from bots.training.classic.simulator.weights import Weights
from bots.training.fitting import Array
from bots.training.run import Run

T = TypeVar("T")
# So that the network has met hands with three and four wilds.
_WITH_WILD_JOKERS = 0.1
_PIECE = 25


class Game(NamedTuple):
    round: Round
    bots: Array
    winner: int

    def before_throw(self, number: int) -> Round:
        return Round(self.round.deck, self.round.acts[: 2 * number + 1])


def deal(rng: np.random.Generator, false_jokers_wild: bool) -> Array:
    indicator = rng.integers(WILD)
    copies = np.full(FACES, 2)
    copies[indicator] = 1
    if false_jokers_wild:
        okey = indicator - indicator % NUMBERS + (indicator + 1) % NUMBERS
        copies[okey], copies[WILD] = 0, 4
    return np.array([indicator, *rng.permutation(np.repeat(np.arange(FACES), copies))])


def play_games(run: Run, step: str, rounds: int, weights: Weights) -> list[Game]:
    """Each seat gets one of the three bots at random, since `hard` must not count on knowing whom it faces."""

    def game(rng: np.random.Generator) -> Game:
        deck, bots = deal(rng, rng.random() < _WITH_WILD_JOKERS), rng.choice((BASELINE, MEDIUM, HARD), 4)
        round, winner = play(deck, bots, weights, rng.random(WILD))
        return Game(round, bots, winner)

    return list(repeat(run, step, rounds, game))


def some_throw(games: list[Game], rng: np.random.Generator) -> tuple[Game, int]:
    """A game and the number of a throw in it. Any throw of the first 60 is as likely as any other."""
    while True:
        game, number = games[rng.integers(len(games))], int(rng.integers(60))
        if number < throws(game.round):
            return game, number


def repeat(run: Run, step: str, times: int, make: Callable[[np.random.Generator], T]) -> Iterator[T]:
    """Each piece of the work has its own dice, so it does not matter which thread does it."""

    def piece(start: int) -> list[T]:
        rng = np.random.default_rng(run.seed_for("classic", step, start))
        return [make(rng) for _ in range(min(_PIECE, times - start))]

    with ThreadPoolExecutor(run.jobs) as pool:
        for made in pool.map(piece, range(0, times, _PIECE)):
            yield from made


def table(rows: Iterator[tuple[Array | float, ...]], length: int) -> list[Array]:
    """An array for each field of the rows."""
    columns: list[Array] = []
    for place, row in enumerate(rows):
        columns = columns or [np.empty((length, *np.shape(field)), np.asarray(field).dtype) for field in row]
        for column, field in zip(columns, row, strict=True):
            column[place] = field
    return columns
