"""The pieces that a `meld` move of 101 is drafted from: a set, or one more tile on top of a run.

A hand is one integer: its okeys, the most that its tiles can count, and two bits a face, by number and then colour.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from bots.env.actions import EXTEND, EXTEND_OKEY, SETS, Faces
from games.engine.moves import MeldKind
from games.engine.tiles import COLOURS, FACES, FALSE_JOKER, NUMBERS, Tile, colour, number

OKEYS = 0b11
FIRST_FACE = 1 << 11
# A longer run splits into two that are worth the same, so no search needs to try one.
MOST_TILES_ADDED = 2

_WORTH_SHIFT = 2
_BIT: dict[Tile | None, int] = {
    face: FIRST_FACE << 2 * place for place, face in enumerate(sorted(FACES, key=number))
} | {None: 1}
_PACKED = {face: bit + ((number(face) if face else NUMBERS[-1]) << _WORTH_SHIFT) for face, bit in _BIT.items()}
_ALL_FACES = sum(_BIT[face] for face in FACES)


class Piece(NamedTuple):
    """`packed` is what it takes from a hand, and `following` is the face that would go on top of it, in a run."""

    action: int
    kind: MeldKind
    faces: Faces
    packed: int
    points: int
    following: Tile | None


@cache
def packing(okey: Tile) -> Mapping[Tile, int]:
    """A hand is the sum of these."""
    return {face: _PACKED[face] for face in FACES} | {okey: _PACKED[None], FALSE_JOKER: _PACKED[okey]}


def copies_mask(face: Tile | None) -> int:
    return 3 * _BIT[face]


def tiles_in(hand: int) -> int:
    return (hand & OKEYS) + (hand & _ALL_FACES).bit_count() + 2 * (hand >> 1 & _ALL_FACES).bit_count()


def most_points(hand: int) -> int:
    return hand % FIRST_FACE >> _WORTH_SHIFT


def most_pairs(hand: int) -> int:
    twins, singles, okeys = (hand >> 1 & _ALL_FACES).bit_count(), (hand & _ALL_FACES).bit_count(), hand & OKEYS
    return twins + min(okeys, (okeys + singles) // 2)


def highest(hand: int) -> tuple[int, tuple[Piece, ...]]:
    """The hand's highest plain tile, packed, and the groups and runs of up to five whose highest plain tile it is."""
    face, near = _AROUND[hand.bit_length()]
    return _topped_by(face, (hand | hand >> 1) & near, hand & OKEYS)


def sets_in(hand: int) -> Iterator[Piece]:
    """Every group, and every run of up to five. A run of four or five has the action of its first three tiles."""
    while hand >= FIRST_FACE:
        tile, sets = highest(hand)
        yield from sets
        hand &= (1 << (tile.bit_length() - 1)) - 1


def pairs_in(hand: int) -> Iterator[Piece]:
    okeys = hand & OKEYS
    if okeys == 2:
        yield _piece("pair", (None, None))
    while hand >= FIRST_FACE:
        face, _ = _AROUND[hand.bit_length()]
        if hand >= 2 * _BIT[face]:
            yield _piece("pair", (face, face))
        if okeys:
            yield _piece("pair", (face, None))
        hand &= _BIT[face] - 1


def extensions_in(hand: int, following: Tile | None) -> list[Piece]:
    return [piece for piece in _extensions(following) if hand & copies_mask(piece.faces[0])] if following else []


@cache
def _extensions(face: Tile) -> tuple[Piece, ...]:
    return tuple(
        Piece(action, "run", (used,), _PACKED[used], number(face), _face_at(colour(face), number(face) + 1))
        for action, used in ((EXTEND, face), (EXTEND_OKEY, None))
    )


def _face_at(suit: str, count: int) -> Tile | None:
    return f"{suit}{count}" if count in NUMBERS else None


@cache
def _piece(kind: MeldKind, faces: Faces) -> Piece:
    return _with_action(SETS[kind, faces], kind, faces)


def _with_action(action: int, kind: MeldKind, faces: Faces) -> Piece:
    packed = sum(_PACKED[face] for face in faces)
    # Pairs open by their number, so their points do not matter.
    if kind == "pair":
        return Piece(action, kind, faces, packed, 0, None)
    place, face = next((place, face) for place, face in enumerate(faces) if face)
    if kind == "group":
        return Piece(action, kind, faces, packed, number(face) * len(faces), None)
    span = range(number(face) - place, number(face) - place + len(faces))
    return Piece(action, kind, faces, packed, sum(span), _face_at(colour(face), span.stop))


@cache
def _sets_by_top() -> Mapping[Tile, list[Piece]]:
    sets = longest = [_piece(kind, faces) for kind, faces in SETS if kind != "pair"]
    for _ in range(MOST_TILES_ADDED):
        longest = [
            _with_action(run.action, "run", (*run.faces, face))
            for run in longest
            if run.following
            for face in (run.following, None)
            if face or run.faces.count(None) < 2
        ]
        sets = sets + longest
    by_top: dict[Tile, list[Piece]] = {face: [] for face in FACES}
    for piece in sorted(sets, key=lambda piece: -piece.points):
        by_top[max(filter(None, piece.faces), key=_BIT.__getitem__)].append(piece)
    return by_top


# It has about 6,000 keys at most.
@cache
def _topped_by(face: Tile, near: int, okeys: int) -> tuple[int, tuple[Piece, ...]]:
    lacking = _ALL_FACES & ~near & ~_BIT[face]
    sets = (piece for piece in _sets_by_top()[face] if not piece.packed & lacking and piece.packed & OKEYS <= okeys)
    return _PACKED[face], tuple(sets)


def _below(face: Tile) -> int:
    """The lower faces that can share a set with this one."""
    suit, count = colour(face), number(face)
    in_run = (f"{suit}{lower}" for lower in range(max(1, count - 2 - MOST_TILES_ADDED), count))
    in_group = (f"{other}{count}" for other in COLOURS[: COLOURS.index(suit)])
    return sum(_BIT[other] for other in (*in_run, *in_group))


_AROUND = {(_BIT[face] * copies).bit_length(): (face, _below(face)) for face in FACES for copies in (1, 2)}
