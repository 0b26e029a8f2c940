"""A hand to think with: one that can try a tile more or less, and ask again at little cost."""

from typing import Literal, NamedTuple, TypeAlias

from games.engine.classic.solver import pairs as seven_pairs
from games.engine.classic.solver.faces import BIT_OF, FACE_OF, Face, Faces
from games.engine.classic.solver.packing import ALL_FACES, WILD_SHIFT, Shape, held
from games.engine.classic.solver.sets import Sets

Kind: TypeAlias = Literal["sets", "pairs"]


class Prospect(NamedTuple):
    """A hand's distance from one kind of win. Neither set has the wild, which always helps and is never spare."""

    distance: int
    helping: Faces
    """One more of any of these would lower the distance."""
    spare: Faces
    """One of any of these could go without raising it."""


class Holding:
    """A hand as the faces that its tiles count as. It never changes. `Solver.holding` makes one."""

    __slots__ = ("_packed", "_pairs_win", "_sets")

    def __init__(self, packed: int, sets: Sets, pairs_win: bool) -> None:
        self._packed = packed
        self._sets = sets
        self._pairs_win = pairs_win

    @property
    def faces(self) -> Faces:
        """Those that it holds, other than the wild."""
        return Faces(held(self._packed))

    @property
    def twins(self) -> Faces:
        """Those of `faces` that it holds twice."""
        return Faces(self._packed >> 1 & ALL_FACES)

    @property
    def wilds(self) -> int:
        return self._packed >> WILD_SHIFT

    def plus(self, face: Face) -> "Holding":
        bit = BIT_OF[face]
        if self._packed >> 1 & ALL_FACES & bit:
            raise ValueError(f"There is no third {face}.")
        return Holding(self._packed + bit, self._sets, self._pairs_win)

    def minus(self, face: Face) -> "Holding":
        bit = BIT_OF[face]
        if not (held(self._packed) & bit if bit & ALL_FACES else self.wilds):
            raise ValueError(f"The hand has no {face}.")
        return Holding(self._packed - bit, self._sets, self._pairs_win)

    def distance(self, kind: Kind) -> int:
        """For pairs it is given even where they do not win."""
        return self._sets.distance(self._packed) if kind == "sets" else seven_pairs.distance(self._packed)

    def prospect(self, kind: Kind) -> Prospect:
        return _prospect(self._sets.outlook(self._packed) if kind == "sets" else seven_pairs.outlook(self._packed))

    def can_finish(self) -> bool:
        """For 15 tiles: whether some 14 of them win."""
        return (self._pairs_win and not seven_pairs.distance(self._packed)) or self._sets.wins(self._packed, 1)

    def throws(self) -> dict[Face, Prospect]:
        """For 15 tiles that cannot finish: each face that sets can spare, with the prospect of sets without it."""
        return {FACE_OF[bit]: _prospect(shape) for bit, shape in sorted(self._sets.throws(self._packed).items())}


def _prospect(shape: Shape) -> Prospect:
    return Prospect(shape.distance, Faces(shape.helping), Faces(shape.spare))
