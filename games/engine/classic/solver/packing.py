"""A hand as one integer: two bits count each face, each colour has a lane, and the wilds are counted on top.

A *mask* has the same layout, with only the low bit of a face set.
"""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.tiles import COLOURS, FACES, Tile, colour, number

HAND = 14
LANE = 30
SHIFTS = (0, LANE, 2 * LANE, 3 * LANE)
ONE_LANE = (1 << LANE) - 1
WILD_SHIFT = 4 * LANE
WILD = 1 << WILD_SHIFT

NUMBER_BITS = tuple(1 << 2 * place for place in range(13))
LANE_FACES = sum(NUMBER_BITS)
EVERY_COLOUR = sum(1 << shift for shift in SHIFTS)
ALL_FACES = LANE_FACES * EVERY_COLOUR

BIT: dict[Tile, int] = {face: NUMBER_BITS[number(face) - 1] << SHIFTS[COLOURS.index(colour(face))] for face in FACES}
FACE: dict[int, Tile] = {bit: face for face, bit in BIT.items()}


class Shape(NamedTuple):
    """A hand's distance, the mask of the faces that would lower it, and that of those that can go at no cost."""

    distance: int
    helping: int
    spare: int


def held(hand: int) -> int:
    """The mask of the faces that a hand holds at least once."""
    return (hand | hand >> 1) & ALL_FACES


def bits(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def other_colours(mask: int) -> int:
    """The faces that share a number, but not a colour, with one in `mask`."""
    twice = mask | mask << WILD_SHIFT
    return (twice >> LANE | twice >> 2 * LANE | twice >> 3 * LANE) & ALL_FACES
