"""A face is its place in `EVERY_FACE`, and a set of faces is a mask with those bits."""

from typing import NamedTuple

from bots.training.classic.simulator.compiling import compiled

NUMBERS, WILD, FACES = 13, 52, 53
ONE_COLOUR = (1 << NUMBERS) - 1
PLAIN = (1 << WILD) - 1
ONES = sum(1 << NUMBERS * colour for colour in range(4))
THIRTEENS = ONES << NUMBERS - 1


class Holding(NamedTuple):
    faces: int
    twins: int
    wilds: int


@compiled
def plus(holding: Holding, face: int) -> Holding:
    faces, twins, wilds = holding
    if face == WILD:
        return Holding(faces, twins, wilds + 1)
    return Holding(faces | 1 << face, twins | faces & 1 << face, wilds)


@compiled
def minus(holding: Holding, gone: int) -> Holding:
    """With one less of each face in the mask `gone`."""
    faces, twins, wilds = holding
    return Holding(faces & ~gone | twins, twins & ~gone, wilds - (gone >> WILD))


@compiled
def count(faces: int) -> int:
    total = 0
    while faces:
        faces &= faces - 1
        total += 1
    return total


@compiled
def first(faces: int) -> int:
    return count((faces & -faces) - 1)


@compiled
def _up(faces: int) -> int:
    return (faces & ~THIRTEENS) << 1 | (faces & THIRTEENS) >> NUMBERS - 1


@compiled
def _down(faces: int) -> int:
    return (faces & ~ONES) >> 1 | (faces & ONES) << NUMBERS - 1


@compiled
def _next_colour(faces: int) -> int:
    return faces >> NUMBERS | (faces & ONE_COLOUR) << 3 * NUMBERS


@compiled
def one_away(faces: int) -> int:
    return _up(faces) | _down(faces)


@compiled
def two_away(faces: int) -> int:
    """A run may end on a 1, but not pass through it."""
    return _up(_up(faces) & ~ONES) | _down(_down(faces) & ~ONES)


@compiled
def same_number(faces: int) -> int:
    second = _next_colour(faces)
    third = _next_colour(second)
    return second | third | _next_colour(third)


@compiled
def completing(faces: int) -> int:
    middles = faces & ~ONES
    runs = _up(middles & _up(faces)) | _down(middles & _down(faces)) | _up(faces) & _down(faces) & ~ONES
    second = _next_colour(faces)
    third = _next_colour(second)
    return runs | second & third | (second | third) & _next_colour(third)
