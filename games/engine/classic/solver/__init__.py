"""The exact solver of the classic engine. These names are its whole interface; docs/solver.md explains them."""

from games.engine.classic.solver.faces import EVERY_FACE, WILD, Face, Faces, Neighbours
from games.engine.classic.solver.holding import Holding, Kind, Prospect
from games.engine.classic.solver.solver import Arrangement, Outlook, Solver, solver_for

__all__ = [
    "EVERY_FACE",
    "WILD",
    "Arrangement",
    "Face",
    "Faces",
    "Holding",
    "Kind",
    "Neighbours",
    "Outlook",
    "Prospect",
    "Solver",
    "solver_for",
]
