"""How bots think. They are handed a seat's `Sight` and can reach nothing else."""

from random import Random

from bots.brain import classic, yuzbir
from bots.brain.choice import Choice
from games.engine.events import Level
from games.engine.moves import Move
from games.engine.options import ClassicRules, Rules
from games.engine.sight import Sight

# A stored review names these. Raise one whenever that family's hard bot changes its moves or its costs.
YUZBIR_VERSION = 2
CLASSIC_VERSION = 2


def choose(sight: Sight, level: Level, rng: Random) -> Choice:
    """The move for the seat on turn. `hard` does not use `rng`: it gives the same move for the same sight."""
    return (classic.choose if isinstance(sight.rules, ClassicRules) else yuzbir.choose)(sight, level, rng)


def cost(sight: Sight, move: Move) -> float:
    """The points that a legal move is expected to lose beside the hard bot's own; 0 for one as good."""
    return (classic.cost if isinstance(sight.rules, ClassicRules) else yuzbir.cost)(sight, move)


def version(rules: Rules) -> int:
    """Which hard bot plays by these rules. The classic family and 101 count their own, from 1."""
    return CLASSIC_VERSION if isinstance(rules, ClassicRules) else YUZBIR_VERSION
