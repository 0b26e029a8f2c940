"""The exact search for the most points in runs and groups.

A position is one integer: the okeys, a rule for what must be left over, then two bits a face, by number and colour.
Its highest tile is either left over or tops a set, and both lead to smaller positions, which are remembered.

Two facts keep the choices few. A run of six or more splits in two, so five tiles are enough. And no okey need stand
for a tile that is still at hand, since the two could change places at no loss.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from games.engine.moves import MeldKind
from games.engine.tiles import COLOURS, NUMBERS, Tile, face_of

IMPOSSIBLE = -1000
LONGEST_RUN = 5

_OKEYS = 0b0011
_LEAVE = 0b1100
_FIRST_FACE = 1 << 4
_FACE_AT = {
    _FIRST_FACE << 2 * place: f"{colour}{number}"
    for place, (number, colour) in enumerate((number, colour) for number in NUMBERS for colour in COLOURS)
}
BIT = {face: bit for bit, face in _FACE_AT.items()}


class Leave(IntEnum):
    """How many tiles must stay out of the sets."""

    ANY = 0b0000
    SOME = 0b0100
    NONE = 0b1000
    ONE = 0b1100


class Shape(NamedTuple):
    """A set by its faces, with None for an okey. `bits` is what it takes from a position."""

    points: int
    bits: int
    kind: MeldKind
    faces: tuple[Tile | None, ...]


def pack(tiles: Iterable[Tile], okey: Tile) -> int:
    return sum(1 if tile == okey else BIT[face_of(tile, okey)] for tile in tiles)


class Search:
    """Positions that share tiles share work, so ask one Search about all of them.

    `keep` is a face's bit times its copies at the start: one of them has to be in a set.
    """

    def __init__(self, *, pairs: bool = False, keep: int | None = None) -> None:
        self._pairs = pairs
        self._keep = keep
        self._most: dict[int, int] = {}
        for okeys in range(3):
            for leave in Leave:
                fits = {Leave.ANY: True, Leave.SOME: okeys > 0, Leave.NONE: okeys == 0, Leave.ONE: okeys == 1}[leave]
                self._most[leave + okeys] = 0 if fits else IMPOSSIBLE

    def most(self, position: int) -> int:
        """Negative if the position's demands cannot be met."""
        known = self._most
        best = known.get(position)
        if best is not None:
            return best
        shapes, skipped = self._choices(position)
        best = IMPOSSIBLE if skipped is None else self.most(skipped)
        for points, bits, _, _ in shapes:
            rest = known.get(position - bits)
            total = points + (self.most(position - bits) if rest is None else rest)
            if total > best:
                best = total
        known[position] = best
        return best

    def shapes(self, position: int) -> Iterator[Shape]:
        """The sets that make `most`."""
        while (best := self.most(position)) > 0:
            shapes, skipped = self._choices(position)
            shape = next((shape for shape in shapes if shape.points + self.most(position - shape.bits) == best), None)
            if shape is None:
                assert skipped is not None
                position = skipped
            else:
                yield shape
                position -= shape.bits

    def _choices(self, position: int) -> tuple[tuple[Shape, ...], int | None]:
        """The sets that the highest tile tops, and the position with that tile left over, where it may be."""
        top, near_in_colour, near_in_number = _AROUND[position.bit_length()]
        okeys = position & _OKEYS
        held = position | position >> 1
        shapes = _runs(top, held & near_in_colour, okeys) + _groups(top, held & near_in_number, okeys)
        if self._pairs:
            shapes += _pairs(top, position >= 2 * top, okeys)
        leave = position & _LEAVE
        if leave == 0b1000 or position & 3 * top == self._keep:
            return shapes, None
        # Leaving a tile turns SOME into ANY and ONE into NONE.
        return shapes, position - top - (leave & 0b0100)


def _split(bit: int) -> tuple[str, int]:
    return _FACE_AT[bit][0], int(_FACE_AT[bit][1:])


def _around(top: int) -> tuple[int, int, int]:
    colour, number = _split(top)
    below = (BIT[f"{colour}{lower}"] for lower in range(max(1, number - LONGEST_RUN + 1), number))
    return top, sum(below), sum(BIT[f"{other}{number}"] for other in COLOURS[: COLOURS.index(colour)])


_AROUND = {(top * copies).bit_length(): _around(top) for top in _FACE_AT for copies in (1, 2)}


def _shape(kind: MeldKind, points: int, faces: tuple[Tile | None, ...]) -> Shape:
    return Shape(points, sum(1 if face is None else BIT[face] for face in faces), kind, faces)


# The three caches below hold a few thousand keys at most.
@cache
def _runs(top: int, below: int, okeys: int) -> tuple[Shape, ...]:
    colour, number = _split(top)
    runs = []
    for high in range(number, min(number + okeys, NUMBERS[-1]) + 1):
        for low in range(max(1, high - LONGEST_RUN + 1), high - 1):
            span = range(low, high + 1)
            faces = tuple(face if BIT[face := f"{colour}{at}"] & (top | below) else None for at in span)
            if faces.count(None) <= okeys:
                runs.append(_shape("run", sum(span), faces))
    return tuple(runs)


@cache
def _groups(top: int, beside: int, okeys: int) -> tuple[Shape, ...]:
    others = [face for bit, face in _FACE_AT.items() if bit & beside]
    groups: list[tuple[Tile | None, ...]] = [
        (*some, _FACE_AT[top]) for size in (3, 2) for some in combinations(others, size)
    ]
    groups += [(*others, _FACE_AT[top], *[None] * used) for used in range(1, okeys + 1)]
    return tuple(_shape("group", len(faces) * _split(top)[1], faces) for faces in groups if 3 <= len(faces) <= 4)


@cache
def _pairs(top: int, twin: bool, okeys: int) -> tuple[Shape, ...]:
    face = _FACE_AT[top]
    return (_shape("pair", 2 * _split(top)[1], (face, face if twin else None)),) if twin or okeys else ()
