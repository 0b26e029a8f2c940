"""All that a bot's author needs: what a bot sees, its moves, a game to play in a loop, and the built-in bots.

These names are public and stay in every later release. docs/writing-bots.md describes them.
"""

from random import Random

from bots import brain
from bots.arena.game import Game
from bots.brain.classic import baseline as _baseline
from games.engine.events import Meld
from games.engine.moves import Discard, Draw, Finish, LayMelds, LayOff, Move, NewMeld, Refusal, Return, Show, Swap
from games.engine.sight import Act, Sight
from games.engine.tiles import TILES
from games.engine.yuzbir.board import Board

__all__ = [
    "TILES",
    "Act",
    "Board",
    "Discard",
    "Draw",
    "Finish",
    "Game",
    "LayMelds",
    "LayOff",
    "Meld",
    "Move",
    "NewMeld",
    "Refusal",
    "Return",
    "Show",
    "Sight",
    "Swap",
    "baseline",
    "easy",
    "hard",
    "medium",
]


def easy(sight: Sight, rng: Random) -> Move:
    return brain.choose(sight, "easy", rng).move


def medium(sight: Sight, rng: Random) -> Move:
    return brain.choose(sight, "medium", rng).move


def hard(sight: Sight, rng: Random) -> Move:
    return brain.choose(sight, "hard", rng).move


def baseline(sight: Sight, rng: Random) -> Move:
    """The yardstick of the classic variants, which never changes."""
    if sight.board is not None:
        raise ValueError("The baseline does not play 101.")
    return _baseline.choose(sight, rng).move
