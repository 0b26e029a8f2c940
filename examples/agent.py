"""Trains a small agent for Classic by self-play, and offers it as a bot. It needs the `env` extra.

python examples/agent.py                        # writes agent.npy in the current folder
okeyserver arena examples.agent:choose easy     # reads it

The agent is one table of preferences, learned by REINFORCE. An action's cell is picked by its verb and by the
company that its tile has in the hand, so what is learned about one tile serves for all.
"""

import argparse
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bots.env import action_names, as_bot, env, layout
from bots.kit import Sight
from games.engine.classic.solver import solver_for

Array: TypeAlias = NDArray[Any]

WEIGHTS = Path("agent.npy")
LEARNING_RATE, DISCOUNT = 0.2, 0.5

FIELDS, NAMES = layout("classic"), action_names("classic")
VERBS = ["draw", "take", "discard", "show", "finish"]
VERB_OF = np.array([VERBS.index(name.split()[0]) for name in NAMES])
TAKE = NAMES.index("take")
DISCARDS = np.array([name.startswith("discard") for name in NAMES])
OKEY = 128
COMPANIES = OKEY + 1


def company(hand: Array, twin_at: int) -> Array:
    """For each slot, a number that tells which tiles near it are in the hand. `twin_at` copies mean a twin."""
    copies = hand[:52].reshape(4, 13)
    held = copies > 0
    row = np.zeros((4, 17), int)
    row[:, 2:15] = held
    in_run = row[:, :13] + 2 * row[:, 1:14] + 4 * row[:, 3:16] + 8 * row[:, 4:]
    in_group = held.sum(axis=0) - held
    return np.append(in_run + 16 * (copies >= twin_at) + 32 * in_group, [OKEY, OKEY])


def options(observation: dict[str, Array]) -> tuple[Array, Array]:
    """The allowed actions, and each one's cell in the table."""
    numbers, allowed = observation["observation"], observation["action_mask"].nonzero()[0]
    hand, cells = numbers[FIELDS["hand"]], VERB_OF * COMPANIES
    if TAKE in allowed:
        on_offer = numbers[FIELDS["tops"]].reshape(4, -1)[3].argmax()
        cells[TAKE] += company(hand, twin_at=1)[on_offer]
    else:
        cells[DISCARDS] += company(hand, twin_at=2)
    return allowed, cells[allowed]


def distance(sight: Sight) -> int:
    return solver_for(sight.okey, wrap=True, false_jokers_wild=False, pairs=True).sets_distance(sight.hand)


def train(episodes: int, seed: int) -> Array:
    game, rng = env("classic"), np.random.default_rng(seed)
    # It starts out knowing only that showing and finishing are good.
    weights = np.repeat([10.0 if verb in ("show", "finish") else 0.0 for verb in VERBS], COMPANIES)
    game.reset(seed=seed)
    for _ in range(episodes):
        # For each agent: how its recent choices depend on the weights, and its distance when it last chose.
        traces = {agent: np.zeros_like(weights) for agent in game.agents}
        distances: dict[str, int] = {}
        for agent in game.agent_iter():
            observation, reward, terminated, _, _ = game.last()
            # Random play almost never wins, so each step towards a winning hand is rewarded too.
            now = distance(game.sight(agent))
            weights += LEARNING_RATE * (reward + distances.get(agent, now) - now) * traces[agent]
            distances[agent] = now
            if terminated:
                game.step(None)
                continue
            allowed, cells = options(observation)
            chances = np.exp(weights[cells] - weights[cells].max())
            chances /= chances.sum()
            choice = rng.choice(len(allowed), p=chances)
            traces[agent] *= DISCOUNT
            traces[agent][cells[choice]] += 1
            np.subtract.at(traces[agent], cells, chances)
            game.step(allowed[choice])
        game.reset()
    return weights


@cache
def trained() -> Array:
    weights: Array = np.load(WEIGHTS)
    return weights


def best_action(observation: dict[str, Array]) -> int:
    allowed, cells = options(observation)
    return int(allowed[trained()[cells].argmax()])


choose = as_bot(best_action)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--episodes", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    np.save(WEIGHTS, train(asked.episodes, asked.seed))
    print(f"Trained on {asked.episodes:,} rounds. The weights are in {WEIGHTS}.")
