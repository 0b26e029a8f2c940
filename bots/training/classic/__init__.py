"""Trains the classic `hard` by playing, fitting, and playing again with what it has learnt. docs/bots.md has more."""

import numpy as np

from bots.training.classic import hazards, readings, values
from bots.training.classic.games import play_games
from bots.training.classic.lookahead import look_ahead
from bots.training.classic.simulator.reading import FEEDS
from bots.training.classic.simulator.value import DISTANCE, DRAWING, INPUTS, NOW, WAIT
from bots.training.classic.simulator.weights import READINGS, Weights, to_file
from bots.training.run import Run, Trained

UNITS = 24
# The earlier ones only have to bring play near its final form.
GENERATIONS = (
    {"rounds": 1_500, "positions": 8_000, "decisions": 1_500, "steps": 8_000},
    {"rounds": 5_000, "positions": 25_000, "decisions": 5_000, "steps": 25_000},
    {"rounds": 50_000, "positions": 250_000, "decisions": 60_000, "steps": 240_000},
)
_LEAST = 20


def train(run: Run) -> Trained:
    weights = first_guess(np.random.default_rng(run.seed_for("classic", "first guess")))
    generations = [{name: run.size(size, _LEAST) for name, size in sizes.items()} for sizes in GENERATIONS]
    for number, sizes in enumerate(generations, 1):
        weights = _improve(run, f"Generation {number}", sizes, weights)
    return Trained(to_file(weights), {name: sum(sizes[name] for sizes in generations) for name in generations[0]})


def first_guess(rng: np.random.Generator) -> Weights:
    """A bot that reads nothing, and plays for the lowest distance and then the most tiles that would help."""
    clues, ranks = (np.zeros((len(READINGS), *shape)) for shape in (readings.CLUES_SHAPE, readings.RANKS_SHAPE))
    ranks[FEEDS] = -4
    output = np.zeros((2, INPUTS + UNITS))
    output[NOW, DISTANCE], output[NOW, WAIT], output[DRAWING, 0] = -0.6, 0.3, 0.2
    return Weights(np.zeros(hazards.THROWS), clues, ranks, rng.normal(0, 0.15, (UNITS, INPUTS)), output)


def _improve(run: Run, name: str, sizes: dict[str, int], weights: Weights) -> Weights:
    run.say(f"{name}: playing {sizes['rounds']:,} rounds")
    games = play_games(run, f"{name} games", sizes["rounds"], weights)

    run.say(f"{name}: learning to read from {sizes['positions']:,} positions")
    clues, ranks = readings.learn(run, f"{name} readings", games, sizes["positions"], weights)
    weights = weights._replace(hazard=hazards.learn(games), clues=clues, ranks=ranks)

    run.say(f"{name}: looking ahead from {sizes['decisions']:,} decisions")
    kept = look_ahead(run, f"{name} decisions", games, sizes["decisions"], weights)

    run.say(f"{name}: fitting the network in {sizes['steps']:,} steps")
    hidden, output = values.learn(kept, weights, sizes["steps"], np.random.default_rng(run.seed_for("classic", name)))
    return weights._replace(hidden=hidden, output=output)
