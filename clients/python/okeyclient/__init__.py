"""A client of the Okey server, with nothing but the standard library. `okeyclient.shapes` has the API's types."""

from .client import Client
from .exports import ExportedGame
from .game import Game
from .problem import Problem

__all__ = ["Client", "ExportedGame", "Game", "Problem"]
