"""A seat's hand as the solver sees it."""

from games.engine.classic.solver import WILD, Face, Faces, solver_for
from games.engine.options import ClassicRules
from games.engine.sight import Sight
from games.engine.tiles import Tile


class Hand:
    def __init__(self, sight: Sight) -> None:
        rules = sight.rules
        assert isinstance(rules, ClassicRules)
        self.sight = sight
        self.rules = rules
        self.solver = solver_for(
            sight.okey, wrap=rules.wrap, false_jokers_wild=rules.false_jokers_wild, pairs=rules.pairs
        )
        self.near = self.solver.neighbours
        self.holding = self.solver.holding(sight.hand)
        self.faces = self.holding.faces
        self.twins = self.holding.twins

    def tile(self, face: Face) -> Tile:
        return next(tile for tile in self.sight.hand if self.solver.face(tile) == face)

    def loose(self) -> Faces:
        """The faces that are in no complete set."""
        return self.faces - self.near.completing(self.faces)

    def must_take(self, face: Face) -> bool:
        return face == WILD or self.holding.plus(face).can_finish()

    def not_just_taken(self, faces: Faces) -> Faces:
        """`faces` without the tile taken in this turn, unless it is the only one."""
        last = self.sight.history[-1] if self.sight.history else None
        if last and last.did == "took" and last.tile:
            return faces.without(self.solver.face(last.tile)) or faces
        return faces
