"""Sets of faces, and which faces lie near which."""

from collections.abc import Iterator
from typing import TypeAlias

from games.engine.classic.solver import packing
from games.engine.classic.solver.memo import Memo
from games.engine.classic.solver.packing import ALL_FACES, EVERY_COLOUR, LANE, ONE_LANE, SHIFTS, WILD_SHIFT, bits
from games.engine.tiles import FACES

# What a tile counts as in a round: a colour and a number, such as "R5", or `WILD`.
Face: TypeAlias = str
WILD: Face = "wild"
EVERY_FACE: tuple[Face, ...] = (*FACES, WILD)

BIT_OF: dict[Face, int] = {**packing.BIT, WILD: packing.WILD}
FACE_OF = {bit: face for face, bit in BIT_OF.items()}

_YELLOW, _BLUE, _BLACK, _RED = (ONE_LANE << shift for shift in SHIFTS)
_RED_AND_WILD = _RED | packing.WILD
_NAMES = Memo[int, tuple[Face, ...]](lambda lane: tuple(FACE_OF[bit] for bit in bits(lane)), 5 * 2**13)
_ACE_TO_FOURTEEN = 26


class Faces:
    """A set of faces that never changes. It has `&`, `|`, `-`, `in` and `len`, and iterates as `EVERY_FACE` does."""

    __slots__ = ("_mask",)

    def __init__(self, mask: int) -> None:
        """For the solver. Others start from `Faces.of`."""
        self._mask = mask

    @staticmethod
    def of(*faces: Face) -> "Faces":
        return Faces(sum(map(BIT_OF.__getitem__, set(faces))))

    def without(self, face: Face) -> "Faces":
        return Faces(self._mask & ~BIT_OF[face])

    def __and__(self, other: "Faces") -> "Faces":
        return Faces(self._mask & other._mask)

    def __or__(self, other: "Faces") -> "Faces":
        return Faces(self._mask | other._mask)

    def __sub__(self, other: "Faces") -> "Faces":
        return Faces(self._mask & ~other._mask)

    def __contains__(self, face: Face) -> bool:
        return self._mask & BIT_OF[face] != 0

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __iter__(self) -> Iterator[Face]:
        mask = self._mask
        return iter(
            _NAMES[mask & _YELLOW] + _NAMES[mask & _BLUE] + _NAMES[mask & _BLACK] + _NAMES[mask & _RED_AND_WILD]
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Faces) and self._mask == other._mask

    def __hash__(self) -> int:
        return hash(self._mask)

    def __repr__(self) -> str:
        return f"Faces.of({', '.join(map(repr, self))})"


class Neighbours:
    """Which faces can share a set, with or without runs that wrap. A wild is nobody's neighbour."""

    def __init__(self, wrap: bool) -> None:
        self._aces = EVERY_COLOUR if wrap else 0

    def one_away(self, faces: Faces) -> Faces:
        """The faces one step up or down their colour from one of `faces`."""
        line = self._line(faces)
        return Faces(self._fold(line << 2 | line >> 2))

    def two_away(self, faces: Faces) -> Faces:
        line = self._line(faces)
        lanes = (_YELLOW, _BLUE, _BLACK, _RED)
        return Faces(self._fold(sum(((line & lane) << 4 | (line & lane) >> 4) & lane for lane in lanes)))

    def same_number(self, faces: Faces) -> Faces:
        """The faces that share a number with one of `faces`, in another colour."""
        return Faces(packing.other_colours(faces._mask & ALL_FACES))

    def completing(self, faces: Faces) -> Faces:
        """The faces that would make a set with two of `faces`."""
        line = self._line(faces)
        runs = line << 2 & line << 4 | line << 2 & line >> 2 | line >> 2 & line >> 4
        plain = line & ALL_FACES
        twice = plain | plain << WILD_SHIFT
        second, third, fourth = twice >> LANE, twice >> 2 * LANE, twice >> 3 * LANE
        return Faces(self._fold(runs) | (second & third | (second | third) & fourth) & ALL_FACES)

    def _line(self, faces: Faces) -> int:
        """With each 1 repeated as a 14 where runs wrap."""
        return faces._mask & ALL_FACES | (faces._mask & self._aces) << _ACE_TO_FOURTEEN

    def _fold(self, line: int) -> int:
        return line & ALL_FACES | line >> _ACE_TO_FOURTEEN & self._aces


NEIGHBOURS = {wrap: Neighbours(wrap) for wrap in (False, True)}
