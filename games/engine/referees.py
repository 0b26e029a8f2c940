"""Finds the engine that plays by a game's rules."""

from functools import lru_cache

from games.engine.classic.rules import ClassicReferee
from games.engine.options import ClassicRules, Rules
from games.engine.referee import Referee
from games.engine.yuzbir.rules import YuzbirReferee


@lru_cache(maxsize=256)
def referee_for(rules: Rules) -> Referee:
    return ClassicReferee(rules) if isinstance(rules, ClassicRules) else YuzbirReferee(rules)
