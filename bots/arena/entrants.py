"""Finds a bot by its name or its import path."""

import pkgutil
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeAlias, get_args

from bots import brain
from bots.brain.choice import Choice
from bots.brain.classic import baseline
from games.engine.events import Level
from games.engine.moves import Move
from games.engine.options import ClassicRules, Rules
from games.engine.sight import Sight

Bot: TypeAlias = Callable[[Sight, Random], Move | Choice]
LEVELS: tuple[Level, ...] = get_args(Level)


class ArenaError(Exception):
    """Something that whoever runs the arena can put right."""


def level_of(name: str) -> Level | None:
    return next((level for level in LEVELS if level == name.strip().lower()), None)


def find_bot(name: str, rules: Rules) -> Bot:
    name = name.strip()
    if level := level_of(name):
        return partial(_built_in, level)
    if name.lower() == "baseline":
        if not isinstance(rules, ClassicRules):
            raise ArenaError("The baseline does not play 101.")
        return baseline.choose
    if ":" not in name and "." not in name:
        raise ArenaError(f"{name!r} is not a bot. Name {', '.join(LEVELS)}, baseline, or your own as module:function.")
    try:
        bot: Bot = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise ArenaError(f"Cannot load the bot {name!r} as module:function: {error}") from None
    if not callable(bot):
        raise ArenaError(f"{name!r} is not a function. A bot is called as function(sight, rng).")
    return bot


def _built_in(level: Level, sight: Sight, rng: Random) -> Choice:
    return brain.choose(sight, level, rng)
