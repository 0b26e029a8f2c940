"""The ways to take groups, whole or short of a tile, out of the tiles of one number."""

from itertools import combinations, combinations_with_replacement
from typing import TypeAlias

from games.engine.classic.solver.memo import Memo
from games.engine.classic.solver.packing import ALL_FACES, ONE_LANE, SHIFTS, bits, held, other_colours
from games.engine.classic.solver.yields import NOTHING, Yield, with_set, yield_of

# What each of the four lanes gives up, the slots taken, the tiles kept, and the groups as masks.
Take: TypeAlias = tuple[int, int, int, int, int, int, tuple[int, ...]]


def _takes(column: int) -> tuple[list[Take], Yield]:
    """Every way, the fullest first, and the yield of the best. A lone tile is left to the runs."""
    faces = list(bits(held(column)))
    groups = [sum(group) for size in (4, 3, 2) for group in combinations(faces, size)]
    takes: list[Take] = []
    table = NOTHING.table
    for chosen in (*combinations(groups, 1), *combinations_with_replacement(groups, 2)):
        if len(chosen) == 2 and chosen[0] & chosen[1] & ~(column >> 1 & ALL_FACES):
            continue
        slots = sum(max(3, group.bit_count()) for group in chosen)
        kept = sum(group.bit_count() for group in chosen)
        yellow, blue, black, red = (sum(chosen) >> shift & ONE_LANE for shift in SHIFTS)
        takes.append((yellow, blue, black, red, slots, kept, chosen))
        table |= with_set(NOTHING.table, slots, kept)
    takes.sort(key=lambda take: (take[4] - take[5], -take[5]))
    return takes, yield_of(table)


def missing_from(group: int) -> int:
    return other_colours(group) & ~group


TAKES = Memo(_takes, 13 * 3**4)
