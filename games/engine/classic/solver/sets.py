"""The exact search for runs and groups, on packed hands.

A winning hand has 14 slots, and the distance is those that the hand's tiles and wilds cannot fill. So the search
looks for the most tiles kept: it takes groups out in every way that could pay, and looks the runs up by colour.
"""

from functools import lru_cache
from typing import TypeAlias

from games.engine.classic.solver.groups import TAKES, Take, missing_from
from games.engine.classic.solver.packing import (
    ALL_FACES,
    EVERY_COLOUR,
    HAND,
    LANE,
    LANE_FACES,
    NUMBER_BITS,
    ONE_LANE,
    SHIFTS,
    WILD_SHIFT,
    Shape,
    bits,
    other_colours,
)
from games.engine.classic.solver.runs import RUNS
from games.engine.classic.solver.yields import NOTHING, Yield

# The four lanes that are left for runs, the slots left for them, the tiles that the groups keep, and the groups.
Split: TypeAlias = tuple[int, int, int, int, int, int, tuple[int, ...]]
_Columns: TypeAlias = "tuple[list[Take], Yield, _Columns] | None"

_COLUMN = {bit: 3 * bit * EVERY_COLOUR for bit in NUMBER_BITS}


@lru_cache(maxsize=20_000)
def _shares(own: tuple[int, ...], others: tuple[int, ...], slots: int) -> tuple[int, ...]:
    """Each number of slots that one colour may get when `slots` are shared out best, shifted as a key of `Runs`."""
    totals = [own[share] + others[slots - share] for share in range(slots + 1)]
    best = max(totals)
    return tuple(share << LANE for share, total in enumerate(totals) if total == best)


class Sets:
    def __init__(self, wrap: bool) -> None:
        self._runs = RUNS[wrap]
        self._yields = self._runs.yields
        self._aces = EVERY_COLOUR if wrap else 0

    def distance(self, hand: int) -> int:
        return max(0, HAND - (hand >> WILD_SHIFT) - self.search(hand, 0, None))

    def wins(self, hand: int, spare: int) -> bool:
        """Whether 14 tiles of a hand of `14 + spare` win. Most hands have too many tiles that fit nowhere."""
        wilds = hand >> WILD_SHIFT
        faces = (hand | hand >> 1) & ALL_FACES
        line = faces | (faces & self._aces) << 26
        twice = faces | faces << WILD_SHIFT
        second, third, fourth = twice >> LANE, twice >> 2 * LANE, twice >> 3 * LANE
        starts = line & line >> 2 & line >> 4
        fit = starts | starts << 2 | starts << 4
        fit |= fit >> 26 & self._aces | second & third | (second | third) & fourth
        # One wild mends four tiles at most, in the middle of a run of five.
        if (faces & ~fit).bit_count() > spare + 4 * wilds:
            return False
        return self.search(hand, HAND - wilds - 1, None) >= HAND - wilds

    def search(self, hand: int, floor: int, best_splits: list[Split] | None) -> int:
        """The most tiles kept, or `floor` if that is more. Fills `best_splits` with every split that keeps so many."""
        yields = self._yields
        y, b, k, r = hand & ONE_LANE, hand >> 30 & ONE_LANE, hand >> 60 & ONE_LANE, hand >> 90 & ONE_LANE
        in_y, in_b, in_k, in_r = y | y >> 1, b | b >> 1, k | k >> 1, r | r >> 1
        shared = (in_y & in_b | in_k & in_r | (in_y | in_b) & (in_k | in_r)) & LANE_FACES
        # Each number that two colours share, linked to the numbers after it, with the yield of all their groups.
        columns: _Columns = None
        ahead = NOTHING
        while shared:
            bit = shared & -shared
            shared ^= bit
            takes, gain = TAKES[hand & _COLUMN[bit]]
            ahead = ahead[gain]
            columns = (takes, ahead, columns)

        runs = yields[y][yields[b]][yields[k]][yields[r]]
        best = runs.kept[HAND]
        if best_splits is not None and best >= floor:
            best_splits.append((y, b, k, r, HAND, 0, ()))
        if best < floor:
            best = floor
        tie = best_splits is not None
        stack: list[tuple[int, int, int, int, int, int, tuple[int, ...], Yield, _Columns]]
        stack = [(y, b, k, r, HAND, 0, (), runs, columns)]
        while stack:
            y, b, k, r, slots, kept, groups, runs, columns = stack.pop()
            while columns:
                takes, ahead, columns = columns
                # A bound: as if the numbers still to come could serve in runs and in groups at once.
                if kept + runs[ahead].kept[slots] + tie <= best:
                    break
                bound = (runs[columns[1]] if columns else runs).kept
                for less_y, less_b, less_k, less_r, size, count, taken in takes:
                    left = slots - size
                    count += kept
                    if left < 0 or count + bound[left] + tie <= best:
                        continue
                    y2, b2, k2, r2 = y - less_y, b - less_b, k - less_k, r - less_r
                    rest = yields[y2][yields[b2]][yields[k2]][yields[r2]]
                    total = count + rest.kept[left]
                    if best_splits is not None:
                        taken += groups
                        if total > best:
                            best_splits.clear()
                        if total >= best:
                            best_splits.append((y2, b2, k2, r2, left, count, taken))
                    if total > best:
                        best = total
                    if columns and left > 2:
                        stack.append((y2, b2, k2, r2, left, count, taken, rest, columns))
        return best

    def outlook(self, hand: int) -> Shape:
        splits: list[Split] = []
        distance = max(0, HAND - (hand >> WILD_SHIFT) - self.search(hand, 0, splits))
        helping = spare = 0
        for *lanes, slots, _, groups in splits:
            more, less = self._masks(lanes, slots, groups)
            helping, spare = helping | more, spare | less
        return Shape(distance, helping & ~(hand >> 1) if distance else 0, spare)

    def throws(self, hand: int) -> dict[int, Shape]:
        """For 15 tiles that cannot finish: each spare face, and the outlook without it. One search serves them all."""
        splits: list[Split] = []
        distance = HAND - (hand >> WILD_SHIFT) - self.search(hand, 0, splits)
        throws: dict[int, Shape] = {}
        for *lanes, slots, _, groups in splits:
            for face in bits(self._spare(lanes, self._others(lanes), slots)):
                place, rest = face.bit_length() // LANE, lanes.copy()
                rest[place] -= face >> SHIFTS[place]
                more, less = self._masks(rest, slots, groups)
                _, helping, spare = throws.get(face, (0, 0, 0))
                throws[face] = Shape(distance, helping | more & ~(hand - face >> 1), spare | less)
        return throws

    def _spare(self, lanes: list[int], others: tuple[Yield, ...], slots: int) -> int:
        spare = 0
        for lane, other, shift in zip(lanes, others, SHIFTS, strict=True):
            for share in _shares(self._yields[lane].kept, other.kept, slots):
                spare |= self._runs.spare[share | lane] << shift
        return spare

    def _others(self, lanes: list[int]) -> tuple[Yield, Yield, Yield, Yield]:
        """For each colour, the yield of the other three."""
        yields = self._yields
        y, b, k, r = yields[lanes[0]], yields[lanes[1]], yields[lanes[2]], yields[lanes[3]]
        first, last = y[b], k[r]
        return last[b], last[y], first[r], first[k]

    def _masks(self, lanes: list[int], slots: int, groups: tuple[int, ...]) -> tuple[int, int]:
        """The faces that are missing from one of the best hands with these groups, and those that one leaves out."""
        yields, runs = self._yields, self._runs
        others = self._others(lanes)
        kept = others[0][yields[lanes[0]]].kept
        helping = spare = 0
        for lane, other, shift in zip(lanes, others, SHIFTS, strict=True):
            for share in _shares(yields[lane].kept, other.kept, slots):
                helping |= runs.helping[share | lane] << shift
                spare |= runs.spare[share | lane] << shift
        # Where a tile on its own is as good as anything in three of the slots, it may as well start a group.
        if slots > 2 and kept[slots - 3] + 1 == kept[slots]:
            helping |= other_colours(self._spare(lanes, others, slots - 3))
        free_slot = slots > 0 and kept[slots - 1] == kept[slots]
        for group in groups:
            if free_slot or group.bit_count() == 2:
                helping |= missing_from(group)
        return helping, spare
