"""Improves a seating by swapping sides between tables. Its work is bounded by counts, so a seed decides the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

# How many tables up and down the list a side may move in one swap.
_REPAIR_REACH = 12
_POLISH_REACH = 3
_POLISH_PASSES = 6
# A side that has moved stays for a few steps, or the search would undo each swap that made things worse.
_REST_STEPS = (1, 4)


@dataclass(frozen=True)
class Costs:
    """Each is by side. `clashes` must far outweigh the others, which only choose among equally good seatings."""

    clashes: Sequence[Mapping[int, float]]
    # The square of the difference is paid for each two sides at a table.
    points: Sequence[float]
    # Paid for sitting at a table that has fewer than `size` sides.
    with_bots: Sequence[float]
    size: int

    def clash(self, side: int, table: Sequence[int]) -> float:
        return sum(self.clashes[side].get(other, 0) for other in table)

    def total_clash(self, tables: Sequence[Sequence[int]]) -> float:
        return sum(self.clash(side, table) for table in tables for side in table)

    def of_seat(self, side: int, table: Sequence[int], instead_of: int) -> float:
        clashes, points = self.clashes[side], self.points
        cost = self.with_bots[side] if len(table) < self.size else 0
        for other in table:
            if other != instead_of:
                cost += clashes.get(other, 0) + (points[side] - points[other]) ** 2
        return cost


def improved(tables: Sequence[Sequence[int]], costs: Costs, rng: Random) -> list[list[int]]:
    """The same numbers at each table, with as few clashes as were found."""
    search = _Search(_Search(tables, costs).repair(rng), costs)
    search.polish()
    return search.tables


class _Search:
    def __init__(self, tables: Sequence[Sequence[int]], costs: Costs) -> None:
        self.tables, self.costs = [list(table) for table in tables], costs
        self.at = {side: number for number, table in enumerate(tables) for side in table}

    def repair(self, rng: Random) -> list[list[int]]:
        """A tabu search: a side with a clash makes its best swap, even one that is worse for now."""
        clash = [self.costs.total_clash([table]) for table in self.tables]
        best, least = [list(table) for table in self.tables], sum(clash)
        resting_until: dict[int, int] = {}
        for step in range(600 + len(self.at)):
            if not least:
                break
            table = self.tables[rng.choice([number for number, cost in enumerate(clash) if cost])]
            side = rng.choice([each for each in table if self.costs.clash(each, table)])
            free = [other for other in self._near(side, _REPAIR_REACH) if resting_until.get(other, 0) <= step]
            if not free:
                continue
            _, _, other = min((self._change(side, other), rng.random(), other) for other in free)
            self._swap(side, other)
            for moved in (side, other):
                resting_until[moved] = step + 1 + rng.randint(*_REST_STEPS)
                clash[self.at[moved]] = self.costs.total_clash([self.tables[self.at[moved]]])
            if sum(clash) < least:
                best, least = [list(table) for table in self.tables], sum(clash)
        return best

    def polish(self) -> None:
        for _ in range(_POLISH_PASSES):
            swapped = False
            for side in self.at:
                changes = ((self._change(side, other), other) for other in self._near(side, _POLISH_REACH))
                change, other = min(changes, default=(0, side))
                if change < -1e-6:
                    self._swap(side, other)
                    swapped = True
            if not swapped:
                return

    def _near(self, side: int, reach: int) -> list[int]:
        own = self.at[side]
        first = max(min(own - reach, len(self.tables) - 1 - 2 * reach), 0)
        return [other for table in self.tables[first : first + 2 * reach + 1] if side not in table for other in table]

    def _change(self, side: int, other: int) -> float:
        here, there, cost = self.tables[self.at[side]], self.tables[self.at[other]], self.costs.of_seat
        return cost(side, there, other) + cost(other, here, side) - cost(side, here, side) - cost(other, there, other)

    def _swap(self, side: int, other: int) -> None:
        here, there = self.tables[self.at[side]], self.tables[self.at[other]]
        here[here.index(side)], there[there.index(other)] = other, side
        self.at[side], self.at[other] = self.at[other], self.at[side]
