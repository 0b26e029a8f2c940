"""Lays tiles out as a player would: the complete sets, then the rest with near-sets side by side."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import TypeAlias

from games.engine.classic.solver.packing import BIT, FACE, WILD, WILD_SHIFT, bits, held, other_colours
from games.engine.classic.solver.runs import LENGTHS
from games.engine.tiles import colour, number

# The bit of each tile of a set, in its place; `WILD` where a wild stands.
Laid: TypeAlias = tuple[int, ...]
# Tiles in sets, and then wilds still free.
_Merit: TypeAlias = tuple[int, int]


@cache
def _shapes(bit: int, wrap: bool) -> list[Laid]:
    """Every run of three to five, and every group, that a face can be part of."""
    line = [BIT[f"{colour(FACE[bit])}{n}"] for n in (*range(1, 14), *([1] if wrap else []))]
    runs = [tuple(line[low : low + length]) for length in LENGTHS for low in reversed(range(len(line) - length + 1))]
    groups = [(bit, *others) for size in (2, 3) for others in combinations(bits(other_colours(bit)), size)]
    return [run for run in runs if bit in run] + groups


@cache
def _partners(bit: int, wrap: bool) -> int:
    return sum({other for shape in _shapes(bit, wrap) if len(shape) == 3 for other in shape}) - bit


def _sets_with(bit: int, hand: int, wrap: bool) -> Iterator[Laid]:
    faces, wilds = held(hand), hand >> WILD_SHIFT
    for shape in _shapes(bit, wrap):
        gaps = sum(shape) & ~faces
        free = wilds - gaps.bit_count()
        for extra in range(free + 1):
            for replaced in combinations(bits(sum(shape) - gaps - bit), extra):
                wild = gaps + sum(replaced)
                yield tuple(WILD if place & wild else place for place in shape)


def best_sets(hand: int, wrap: bool, *, wins: bool) -> list[Laid]:
    """The sets that hold the most tiles. Knowing that the hand `wins` saves trying to leave any out."""

    @cache
    def fullest(hand: int) -> tuple[_Merit, list[Laid]]:
        """What a hand can reach, and each set for its lowest tile that gets there; () leaves that tile out."""
        faces, wilds = held(hand), hand >> WILD_SHIFT
        if not faces:
            return ((wilds, 0) if wilds > 2 else (0, wilds)), []
        lowest = faces & -faces
        merits: dict[Laid, _Merit] = {(): (0, 0) if wins else fullest(hand - lowest)[0]}
        for laid in _sets_with(lowest, hand, wrap):
            count, free = fullest(hand - sum(laid))[0]
            merits[laid] = count + len(laid), free
        best = max(merits.values())
        return best, [laid for laid, merit in merits.items() if merit == best]

    @cache
    def tidiest(hand: int, rest: int) -> tuple[int, tuple[Laid, ...]]:
        """Of the fullest arrangements, the one that leaves the most tiles of the `rest` a partner."""
        faces, wilds = held(hand), hand >> WILD_SHIFT
        if not faces:
            return sum(bool(rest & _partners(bit, wrap)) for bit in bits(rest)), ((WILD,) * wilds,) * (wilds > 2)
        ways = []
        for laid in fullest(hand)[1]:
            out = 0 if laid else faces & -faces
            partnered, others = tidiest(hand - sum(laid) - out, rest | out)
            ways.append((partnered, (laid, *others) if laid else others))
        return max(ways, key=lambda way: way[0])

    return _joined(tidiest(hand, 0)[1])


def _joined(sets: tuple[Laid, ...]) -> list[Laid]:
    """Makes one run of two where the second carries on from the first."""
    joined: list[Laid] = []
    for laid in sets:
        before = next((run for run in joined if _is_plain_run(run + laid)), None)
        if before:
            joined[joined.index(before)] = before + laid
        else:
            joined.append(laid)
    return joined


def _is_plain_run(laid: Laid) -> bool:
    return WILD not in laid and all(bit == laid[0] << 2 * place for place, bit in enumerate(laid))


def near_sets_first(hand: int, wrap: bool) -> list[int]:
    """The tiles of `hand`: its wilds, each two that one more tile would make a set, and then the lone ones."""
    left = [bit for bit in bits(held(hand)) for _ in range(hand // bit & 3)]
    near = [pair for pair in combinations(left, 2) if pair[1] & _partners(pair[0], wrap)]
    ordered = [WILD] * (hand >> WILD_SHIFT)
    for low, high in sorted(near, key=lambda pair: abs(number(FACE[pair[0]]) - number(FACE[pair[1]])) != 1):
        if low in left and high in left:
            ordered += (high, low) if number(FACE[high]) - number(FACE[low]) > 2 else (low, high)
            left.remove(low)
            left.remove(high)
    return ordered + left


def best_pairs(hand: int) -> tuple[list[Laid], list[int]]:
    """The pairs, with each wild beside a single tile, and the tiles that are left."""
    singles = [bit for bit in bits(held(hand)) if hand & bit]
    pairs: list[Laid] = [(bit, bit) for bit in bits(held(hand)) if not hand & bit]
    wilds = hand >> WILD_SHIFT
    while wilds and (singles or wilds > 1):
        pairs.append((singles.pop(0) if singles else WILD, WILD))
        wilds -= pairs[-1].count(WILD)
    return pairs, [WILD] * wilds + singles
