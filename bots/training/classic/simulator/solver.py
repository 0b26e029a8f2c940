"""The method of docs/solver.md, with every colour's yield worked out in advance."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from bots.training.classic.simulator.compiling import compiled
from bots.training.classic.simulator.hands import (
    NUMBERS,
    ONE_COLOUR,
    Holding,
    completing,
    count,
    first,
    minus,
    same_number,
)
from bots.training.fitting import Array

SLOTS = 14
# A lane is one colour's tiles, as a number whose digits in base 3 count each face.
_LANE = np.array([int(f"{faces:b}", 3) for faces in range(ONE_COLOUR + 1)])
_POWERS = 3 ** np.arange(NUMBERS)
_GROUPS = np.array([sum(1 << NUMBERS * c for c in some) for size in (4, 3, 2) for some in combinations(range(4), size)])


class Prospect(NamedTuple):
    distance: int
    helping: int
    spare: int


class Split(NamedTuple):
    """A hand with some groups taken out. `rest` is left for runs, which get `slots`."""

    rest: Holding
    slots: int
    kept: int
    needed: int
    """The faces that would complete a group of two."""
    wanted: int
    """The faces that any of the groups lacks."""


def _yields() -> tuple[Array, Array]:
    """Which yield each lane has, and each yield: the most tiles that so many slots keep in runs."""
    kept = np.zeros((3**NUMBERS, SLOTS + 1), np.int8)
    _fill_yields(kept)
    keys = sum(kept[:, slots].astype(int) << 4 * slots for slots in range(SLOTS + 1))
    _, examples, which = np.unique(keys, return_index=True, return_inverse=True)
    return which.astype(np.int16), kept[examples]


@compiled
def _fill_yields(kept: Array) -> None:
    """The lowest tile is left out, or is in a run that takes every tile within its reach."""
    for lane in range(1, len(kept)):
        faces, tiles, digits = 0, 0, lane
        for number in range(NUMBERS):
            faces |= (digits % 3 > 0) << number
            tiles += digits % 3
            digits //= 3
        if tiles > SLOTS + 1:
            continue
        lowest = faces & -faces
        for slots in range(3, SLOTS + 1):
            best = kept[lane - _LANE[lowest], slots]
            for length in range(3, min(5, slots) + 1):
                upwards = faces & lowest * ((1 << length) - 1)
                wrapping = faces & (1 | ONE_COLOUR << NUMBERS + 1 - length)
                for run in (upwards, wrapping):
                    best = max(best, count(run) + kept[lane - _LANE[run], slots - length])
            kept[lane, slots] = best


def _two_colours(yields: Array) -> Array:
    """The yield of each two together."""
    shares = [yields[:, None, : slots + 1] + yields[None, :, slots::-1] for slots in range(SLOTS + 1)]
    return np.stack([each.max(-1) for each in shares], -1)


_YIELD_OF, _KEPT = _yields()
_KEPT_BY_TWO = _two_colours(_KEPT)


@compiled
def _lane(holding: Holding, colour: int) -> int:
    shift = NUMBERS * colour
    return int(_LANE[holding.faces >> shift & ONE_COLOUR] + _LANE[holding.twins >> shift & ONE_COLOUR])


@compiled
def _kept_in_runs(holding: Holding, slots: int) -> int:
    yellow, blue = _YIELD_OF[_lane(holding, 0)], _YIELD_OF[_lane(holding, 1)]
    black, red = _YIELD_OF[_lane(holding, 2)], _YIELD_OF[_lane(holding, 3)]
    best = 0
    for share in range(slots + 1):
        best = max(best, _KEPT_BY_TWO[yellow, blue, share] + _KEPT_BY_TWO[black, red, slots - share])
    return best


@compiled
def best_splits(holding: Holding) -> tuple[int, list[Split]]:
    """The distance, and every way to take groups out that reaches it."""
    groups = [group << number for number in range(NUMBERS) for group in _GROUPS if not group << number & ~holding.faces]
    whole = Split(holding, SLOTS, 0, 0, 0)
    most, best, stack = -1, [whole], [(whole, 0)]
    while stack:
        split, start = stack.pop()
        if split.kept + split.slots < most:
            continue
        total = split.kept + _kept_in_runs(split.rest, split.slots)
        if total > most:
            most = total
            best.clear()
        if total == most:
            best.append(split)
        for index in range(len(groups) - 1, start - 1, -1):
            group = groups[index]
            size, lacking = count(group), same_number(group) & ~group
            slots = split.slots - max(3, size)
            if slots >= 0 and not group & ~split.rest.faces and split.kept + size + slots >= most:
                needed = split.needed | (lacking if size == 2 else 0)
                taken = Split(minus(split.rest, group), slots, split.kept + size, needed, split.wanted | lacking)
                stack.append((taken, index))
    return max(0, SLOTS - holding.wilds - most), best


@compiled
def _in_runs(holding: Holding, slots: int) -> tuple[int, int]:
    """The faces that runs in so many slots would keep one more of, and those that they can spare."""
    most, helping, spare = _kept_in_runs(holding, slots), 0, 0
    for colour in range(4):
        lane, mate = _lane(holding, colour), _YIELD_OF[_lane(holding, colour ^ 1)]
        third, fourth = _YIELD_OF[_lane(holding, colour ^ 2)], _YIELD_OF[_lane(holding, colour ^ 3)]
        # Each number of slots that this colour gets in some best way to share them out.
        shares = 0
        for both in range(slots + 1):
            needed = most - _KEPT_BY_TWO[third, fourth, slots - both]
            if _KEPT_BY_TWO[_YIELD_OF[lane], mate, both] == needed:
                for share in range(both + 1):
                    shares |= (_KEPT[_YIELD_OF[lane], share] + _KEPT[mate, both - share] == needed) << share
        while shares:
            share = first(shares)
            shares &= shares - 1
            kept = _KEPT[_YIELD_OF[lane], share]
            for number in range(NUMBERS):
                bit = 1 << NUMBERS * colour + number
                if not bit & holding.twins and _KEPT[_YIELD_OF[lane + _POWERS[number]], share] > kept:
                    helping |= bit
                if bit & holding.faces and _KEPT[_YIELD_OF[lane - _POWERS[number]], share] == kept:
                    spare |= bit
    return helping, spare


@compiled
def prospect_without(holding: Holding, gone: int, distance: int, splits: list[Split]) -> Prospect:
    """From a hand's best splits, its prospect without the mask `gone`, which is one spare face or none."""
    helping = spare = 0
    for split in splits:
        if gone & ~split.rest.faces:
            continue
        rest, slots = minus(split.rest, gone), split.slots
        kept = _kept_in_runs(rest, slots)
        if kept < _kept_in_runs(split.rest, slots):
            continue
        more, less = _in_runs(rest, slots)
        helping |= more | split.needed
        spare |= less
        # Where a tile on its own is as good as anything in three of the slots, it may as well start a group.
        if slots > 2 and _kept_in_runs(rest, slots - 3) + 1 == kept:
            helping |= same_number(_in_runs(rest, slots - 3)[1])
        if slots > 0 and _kept_in_runs(rest, slots - 1) == kept:
            helping |= split.wanted
    return Prospect(distance, helping & ~minus(holding, gone).twins if distance else 0, spare)


@compiled
def prospect(holding: Holding) -> Prospect:
    distance, splits = best_splits(holding)
    return prospect_without(holding, 0, distance, splits)


@compiled
def spare_faces(splits: list[Split]) -> int:
    spare = 0
    for split in splits:
        spare |= _in_runs(split.rest, split.slots)[1]
    return spare


@compiled
def can_finish(holding: Holding) -> bool:
    # One wild mends four tiles at most, in the middle of a run of five.
    loose = count(holding.faces & ~completing(holding.faces))
    return loose <= 1 + 4 * holding.wilds and best_splits(holding)[0] == 0
