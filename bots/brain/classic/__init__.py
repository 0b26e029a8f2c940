"""The bots of Classic, Casual, Partnership and Çanak."""

from random import Random

from bots.brain.choice import Choice
from bots.brain.classic import easy, hard, medium
from bots.brain.classic.habits import play
from bots.brain.classic.hard import cost
from games.engine.events import Level
from games.engine.sight import Sight

__all__ = ["choose", "cost"]


def choose(sight: Sight, level: Level, rng: Random) -> Choice:
    if level == "hard":
        return hard.choose(sight)
    style = easy if level == "easy" else medium
    return play(sight, style.wants, style.throw, rng)
