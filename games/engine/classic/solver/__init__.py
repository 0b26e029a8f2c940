"""The exact solver of the classic engine. docs/solver.md gives the method."""

from games.engine.classic.solver.solver import Arrangement, Kind, Outlook, Solver, solver_for

__all__ = ["Arrangement", "Kind", "Outlook", "Solver", "solver_for"]
