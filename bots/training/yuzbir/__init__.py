"""Trains the two networks of 101's hard bot. It plays, learns from what happened, and plays again."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from bots.brain.yuzbir.plan.network import network_of
from bots.brain.yuzbir.plan.planner import VALUE_INPUTS
from bots.brain.yuzbir.plan.reading import SCENE_INPUTS, TILE_INPUTS
from bots.training.fitting import Array
from bots.training.run import Run, Trained
from bots.training.yuzbir import compiled, games, solver
from bots.training.yuzbir.networks import BATCH, Fitted, log_loss, squared_error
from bots.training.yuzbir.notes import no_notes
from bots.training.yuzbir.settings import any_setting
from games.engine.yuzbir.search import Search

GENERATIONS = 24
# The first generation plays one share of the rounds, the second two, and so on.
ROUNDS = 300_000
ROUNDS_A_TASK = 100
# A generation learns from its own rounds and those before, up to so many generations in all.
REMEMBERED = 8
# Each generation draws this many lessons for each new one.
VALUE_DRAWS, READER_DRAWS = 12, 2
CURIOSITY = 0.25
# Compiling takes as long as it does to play this many rounds without.
WORTH_COMPILING = 1000


def train(run: Run) -> Trained:
    rng = np.random.default_rng(run.seed_for("101", "networks"))
    value = Fitted((VALUE_INPUTS, 64, 32, 4), squared_error, rng)
    reader = Fitted((SCENE_INPUTS + TILE_INPUTS, 24, 12, 4), log_loss, rng)
    generations = min(GENERATIONS, run.size(ROUNDS // ROUNDS_A_TASK, least=2))
    shares = generations * (generations + 1) // 2
    lessons: deque[list[Array]] = deque()
    sizes = {"generations": generations, "rounds": 0, "plans": 0, "tiles": 0}
    for generation in range(1, generations + 1):
        rounds = run.size(ROUNDS * generation // shares)
        lessons.append(_lessons(run, generation, rounds, value, reader))
        if len(lessons) > min(REMEMBERED, 1 + generation // 2):
            lessons.popleft()
        plans, scores, tiles, answers = zip(*lessons, strict=True)
        new_plans, _, new_tiles, _ = map(len, lessons[-1])
        rate = 0.004 * (1.15 - generation / generations)
        reader.fit(np.concatenate(tiles), np.concatenate(answers), 1 + READER_DRAWS * new_tiles // BATCH, rate)
        value.fit(np.concatenate(plans), np.concatenate(scores), 1 + VALUE_DRAWS * new_plans // BATCH, rate)
        for name, count in (("rounds", rounds), ("plans", new_plans), ("tiles", new_tiles)):
            sizes[name] += count
        run.say(f"101: generation {generation} of {generations}, {sizes['rounds']} rounds")
    return Trained({"value": value.whole_numbers(), "reader": reader.whole_numbers()}, sizes)


def _lessons(run: Run, generation: int, rounds: int, value: Fitted, reader: Fitted) -> list[Array]:
    networks: list[Any]
    if run.size(ROUNDS) < WORTH_COMPILING:
        play, new_search = games.play_round, Search
        networks = [network_of(each.whole_numbers()) for each in (value, reader)]
    else:
        play, new_search = compiled.play_round(), solver.memory  # type: ignore[assignment]
        networks = [tuple(layer.astype(float) for layer in each.layers) for each in (value, reader)]

    def task(first: int) -> tuple[Array, ...]:
        rng, count = np.random.default_rng(run.seed_for("101", generation, first)), min(ROUNDS_A_TASK, rounds - first)
        learner, notes = games.Learner(networks[0], networks[1], new_search(), CURIOSITY), no_notes(count)
        for _ in range(count):
            play(any_setting(rng), learner, notes, rng, rng)
        plans, tiles, _ = notes.counts
        kept = notes.plans[:plans], notes.scores[:plans], notes.tiles[:tiles], notes.answers[:tiles]
        # Three digits are enough, and halve the memory.
        return tuple(rows.astype(np.float16) for rows in kept)

    with ThreadPoolExecutor(run.jobs) as pool:
        return list(map(np.concatenate, zip(*pool.map(task, range(0, rounds, ROUNDS_A_TASK)), strict=True)))
