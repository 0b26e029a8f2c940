"""Seven pairs, on packed hands."""

from games.engine.classic.solver.packing import ALL_FACES, HAND, WILD_SHIFT, Shape


def distance(hand: int) -> int:
    pairs = (hand >> 1 & ALL_FACES).bit_count()
    singles = min((hand & ALL_FACES).bit_count(), 7 - pairs)
    return max(0, HAND - 2 * pairs - singles - (hand >> WILD_SHIFT))


def outlook(hand: int) -> Shape:
    away, singles = distance(hand), hand & ALL_FACES
    return Shape(away, singles if away else 0, singles)
