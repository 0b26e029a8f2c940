"""Tiles as bits. A mask has a bit for each face, by number and then colour, and one above them for the okey."""

from typing import NamedTuple

from games.engine.yuzbir.search import Search

FACES = 52
OKEY = 1 << FACES
EVERY_FACE = OKEY - 1
EVERY_TILE = EVERY_FACE | OKEY
# Shifting by this leads to the next number of the same colour.
STEP = 4
_YELLOW = EVERY_FACE // 15


class Hand(NamedTuple):
    """The faces of which there is at least one, those of which there are two, and the okeys."""

    ones: int
    twos: int
    okeys: int


def lowest(mask: int) -> int:
    return mask & -mask


def highest(mask: int) -> int:
    return 1 << mask.bit_length() >> 1


def place_of(tile: int) -> int:
    return tile.bit_length() - 1


def each(mask: int) -> list[int]:
    """Its tiles, from the lowest."""
    tiles = []
    while mask:
        tiles.append(mask & -mask)
        mask &= mask - 1
    return tiles


def worth(face: int) -> int:
    """Its number; of several, the highest, and 0 of none."""
    return (face.bit_length() + STEP - 1) // STEP


def total(mask: int) -> int:
    points = 0
    while mask:
        points += worth(mask & -mask)
        mask &= mask - 1
    return points


def chance(chances: list[float], mask: int) -> float:
    """The sum of `chances` over the mask's tiles."""
    found = 0.0
    while mask:
        found += chances[(mask & -mask).bit_length() - 1]
        mask &= mask - 1
    return found


def size(hand: Hand) -> int:
    return hand.ones.bit_count() + hand.twos.bit_count() + hand.okeys


def tiles_in(hand: Hand) -> int:
    return hand.ones | (OKEY if hand.okeys else 0)


def copies(hand: Hand, mask: int) -> int:
    return (hand.ones & mask).bit_count() + (hand.twos & mask).bit_count() + (hand.okeys if mask & OKEY else 0)


def plus(hand: Hand, mask: int) -> Hand:
    faces = mask & EVERY_FACE
    return Hand(hand.ones | faces, hand.twos | hand.ones & faces, hand.okeys + (mask >> FACES))


def minus(hand: Hand, mask: int) -> Hand:
    faces = mask & EVERY_FACE
    return Hand(hand.ones ^ faces & ~hand.twos, hand.twos & ~faces, hand.okeys - (mask >> FACES))


def same_number(face: int) -> int:
    return 15 << STEP * (worth(face) - 1)


def other_colours(mask: int) -> tuple[int, int, int]:
    """The mask moved on by one, two and three colours."""
    return (
        mask << 1 & 14 * _YELLOW | mask >> 3 & _YELLOW,
        mask << 2 & 12 * _YELLOW | mask >> 2 & 3 * _YELLOW,
        mask << 3 & 8 * _YELLOW | mask >> 1 & 7 * _YELLOW,
    )


def near(mask: int) -> int:
    """The faces that could share a set of three with one of these."""
    first, second, third = other_colours(mask)
    return (mask << STEP | mask << 2 * STEP | mask >> STEP | mask >> 2 * STEP | first | second | third) & EVERY_FACE


def thirds(some: int, more: int) -> int:
    """The faces that make a set with one of `some` and one of `more`."""
    runs = (
        some << STEP & (more << 2 * STEP | more >> STEP)
        | some >> STEP & (more >> 2 * STEP | more << STEP)
        | some << 2 * STEP & more << STEP
        | some >> 2 * STEP & more >> STEP
    )
    first, second, third = other_colours(some)
    one, two, three = other_colours(more)
    return (runs | first & (two | three) | second & (one | three) | third & (one | two)) & EVERY_FACE


def live(hand: Hand) -> int:
    """The faces that make a set with tiles of the hand, whether or not it holds them."""
    if hand.okeys > 1:
        return EVERY_FACE
    return near(hand.ones) if hand.okeys else thirds(hand.ones, hand.ones)


def pairs_in(hand: Hand) -> int:
    return hand.twos.bit_count() + hand.okeys


def most_points(search: Search, hand: Hand) -> int:
    """What the hand's best runs and groups are worth."""
    return search.most(_packed(hand))


def loose_faces(search: Search, hand: Hand) -> int:
    """The faces of which those sets leave a copy over."""
    position = _packed(hand)
    left = (position - sum(shape.bits for shape in search.shapes(position))) >> 4
    return int(f"{left | left >> 1:0{2 * FACES}b}"[1::2], 2) | hand.ones & ~live(hand)


def _packed(hand: Hand) -> int:
    """As the engine's search takes it, with two bits a face. Tiles that are in no set would only slow it."""
    useful = live(hand)
    return (int(f"{hand.ones & useful:b}", 4) + int(f"{hand.twos & useful:b}", 4) << 4) + hand.okeys
