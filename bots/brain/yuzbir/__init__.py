"""The bots of 101. docs/yuzbir-bots.md gives their methods and their strength."""

from random import Random

from bots.brain.choice import Choice
from bots.brain.yuzbir import greedy, hard
from bots.brain.yuzbir.hard import cost
from bots.brain.yuzbir.reasons import explained
from games.engine.events import Level
from games.engine.sight import Sight

__all__ = ["choose", "cost"]


def choose(sight: Sight, level: Level, rng: Random) -> Choice:
    """One move of a turn that may have several. Only the easy bot uses `rng`."""
    if level == "hard":
        return explained(sight, hard.move(sight))
    return explained(sight, greedy.easy(sight, rng) if level == "easy" else greedy.medium(sight))
