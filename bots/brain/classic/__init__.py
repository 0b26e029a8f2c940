"""The bots of Classic, Casual, Partnership and Çanak."""

from random import Random

from bots.brain.choice import Choice
from bots.brain.classic import easy, medium
from bots.brain.classic.habits import play
from games.engine.events import Level
from games.engine.sight import Sight


def choose(sight: Sight, level: Level, rng: Random) -> Choice:
    style = easy if level == "easy" else medium
    return play(sight, style.wants, style.throw, rng)
