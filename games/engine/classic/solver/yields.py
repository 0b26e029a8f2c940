"""How many of some tiles can be kept, for each number of the winning hand's 14 slots that is spent on them."""

from functools import cache

from games.engine.classic.solver.packing import HAND

_ROW = 16
_TABLE = (1 << _ROW * (HAND + 1)) - 1


@cache
def _block(slots: int, kept: int) -> int:
    return sum(((2 << kept) - 1) << _ROW * row for row in range(slots, HAND + 1))


def with_set(table: int, slots: int, kept: int) -> int:
    """`table` after one more set, which takes `slots` and keeps `kept` tiles.

    Row `s` of a table counts in unary what `s` slots keep, so the better of two tables is their bitwise or.
    """
    return (table << _ROW * slots + kept | _block(slots, kept)) & _TABLE


class Yield(dict["Yield", "Yield"]):
    """`kept[s]` is the most tiles that `s` slots keep, and `one[other]` is the yield of both lots of tiles together.

    Hands give only some 850 different yields. Each exists once and remembers its sums.
    """

    __slots__ = ("kept", "table")
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, table: int) -> None:
        self.table = table
        self.kept = tuple((table >> _ROW * slots & (1 << _ROW) - 1).bit_length() - 1 for slots in range(HAND + 1))

    def __missing__(self, other: "Yield") -> "Yield":
        table = self.table
        for slots in range(3, HAND + 1):
            if other.kept[slots] > other.kept[slots - 1]:
                table |= with_set(self.table, slots, other.kept[slots])
        both = self[other] = yield_of(table)
        return both


yield_of = cache(Yield)
NOTHING = yield_of(_block(0, 0))
