"""A seat's hand in the solver's packed form."""

from bots.brain.classic.neighbours import NEIGHBOURS
from games.engine.classic.solver import pairs, solver_for
from games.engine.classic.solver.packing import WILD, held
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
        self.near = NEIGHBOURS[rules.wrap]
        self.packed = self.solver.pack(sight.hand)
        self.faces = held(self.packed)
        self.twins = self.faces & self.packed >> 1

    def tile(self, bit: int) -> Tile:
        return next(tile for tile in self.sight.hand if self.solver.bit[tile] == bit)

    def wins(self, packed: int) -> bool:
        """Whether 15 packed tiles can finish."""
        return (self.rules.pairs and not pairs.distance(packed)) or self.solver.sets.wins(packed, 1)

    def must_take(self, bit: int) -> bool:
        return bit == WILD or self.wins(self.packed + bit)

    def not_just_taken(self, faces: int) -> int:
        """`faces` without the tile taken in this turn, unless it is the only one."""
        last = self.sight.history[-1] if self.sight.history else None
        taken = self.solver.bit[last.tile] if last and last.did == "took" and last.tile else 0
        return faces & ~taken or faces
