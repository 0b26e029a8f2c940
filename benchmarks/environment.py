"""The environment's steps a second, beside gin rummy's in RLCard and in PettingZoo. It needs the `bench` extra.

python -m benchmarks.environment

A step is one observation with its legal actions, and one action chosen evenly among them. Dealing is included. The
environments take turns, in batches, so that a busy machine slows them alike. Time is CPU time.
"""

import argparse
from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time
from typing import Any

import rlcard
from pettingzoo.classic import gin_rummy_v4
from rich.console import Console
from rich.table import Table

from bots.env import env
from games.engine.options import VARIANTS

RLCARD, PETTINGZOO = "Gin rummy, RLCard", "Gin rummy, PettingZoo"
rng = Random(1)


def aec_episodes(game: Any) -> Callable[[], int]:
    def episode() -> int:
        game.reset(seed=rng.getrandbits(31))
        steps = 0
        for _ in game.agent_iter():
            observation, _, terminated, truncated, _ = game.last()
            if terminated or truncated:
                game.step(None)
            else:
                game.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
                steps += 1
        return steps

    return episode


def rlcard_episodes() -> Callable[[], int]:
    game = rlcard.make("gin-rummy", config={"seed": 1})

    def episode() -> int:
        state, _ = game.reset()
        steps = 0
        while not game.is_over():
            state, _ = game.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return episode


def steps_a_second(episode: Callable[[], int], least: int) -> float:
    steps, start = 0, process_time()
    while steps < least:
        steps += episode()
    return steps / (process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=15)
    parser.add_argument("--steps", type=int, default=3000, help="in each batch")
    options = parser.parse_args()
    players = {RLCARD: rlcard_episodes(), PETTINGZOO: aec_episodes(gin_rummy_v4.env())}
    players |= {variant.title: aec_episodes(env(name)) for name, variant in VARIANTS.items()}
    # The first batch fills the caches, and is not counted.
    _, *batches = (
        {name: steps_a_second(episode, options.steps) for name, episode in players.items()}
        for _ in range(options.batches + 1)
    )
    table = Table("Median of the batches", "Steps a second", "Times RLCard's", "Times PettingZoo's")
    for name in players:
        ratios = (median(batch[name] / batch[peer] for batch in batches) for peer in (RLCARD, PETTINGZOO))
        table.add_row(name, f"{median(batch[name] for batch in batches):,.0f}", *(f"{ratio:.2f}" for ratio in ratios))
    Console().print(table)


if __name__ == "__main__":
    main()
