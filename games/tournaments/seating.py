"""Who sits where in a stage. It is pure: the same arguments always give the same tables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, permutations
from math import ceil
from random import Random
from typing import Literal, TypeAlias

from games.engine.events import SEATS
from games.tournaments.designs import planned_tables
from games.tournaments.swapping import Costs, improved

System: TypeAlias = Literal["swiss", "mixer", "knockout"]
# One entrant, or two partners.
Side: TypeAlias = tuple[int, ...]
# The entrant in each seat, or None for a bot.
Seats: TypeAlias = tuple[int | None, ...]

# In the unit of `Costs.points`: two sides one point apart cost 1.
_BLOCKED = 10**9
_MET_BEFORE = 10**5
_HAD_BOTS = 200


@dataclass(frozen=True)
class Field:
    """`sides` are to be seated, best first. `earlier` holds every table of the stages before."""

    sides: Sequence[Side]
    points: Mapping[int, float] = field(default_factory=dict)
    earlier: Sequence[Seats] = ()
    blocked: Collection[tuple[int, int]] = ()


def seat(system: System, entered: Field, stage: int, seed: str, *, fewest_tables: int = 1) -> list[Seats]:
    """`stage` counts from 1, and `seed` is the same for all stages."""
    sides, rng = entered.sides, Random(f"{seed}:{stage}")
    size = len(SEATS) // len(sides[0])
    count = max(ceil(len(sides) / size), fewest_tables)
    # The tables with more bots come last.
    sizes = [(len(sides) + count - 1 - number) // count for number in range(count)]
    costs = _costs(entered, size, by_points=system == "swiss")
    drawn = sorted(range(len(sides)), key=sides.__getitem__)
    Random(seed).shuffle(drawn)
    if system == "mixer":
        tables = _mixed(drawn, sizes, stage, costs, rng)
    else:
        ranked = drawn if stage == 1 else range(len(sides))
        tables = improved((_in_order if system == "swiss" else _spread)(ranked, sizes), costs, rng)
    held = Counter((entrant, number) for table in entered.earlier for number, entrant in enumerate(table))
    return [_least_held([sides[side] for side in table], held, rng) for table in tables]


def knockout_stages(sides: int, size: int) -> int:
    """How many stages it takes to get that many sides down to one table, and to play that."""
    count = ceil(sides / size)
    if count <= 1:
        return 1
    return 1 + knockout_stages(sum(going_on((sides + number) // count) for number in range(count)), size)


def going_on(sides_at_table: int) -> int:
    return ceil(sides_at_table / 2)


def _costs(entered: Field, size: int, *, by_points: bool) -> Costs:
    side_of = {entrant: number for number, side in enumerate(entered.sides) for entrant in side}
    clashes: list[dict[int, float]] = [defaultdict(float) for _ in entered.sides]
    with_bots = [0.0] * len(entered.sides)
    for table in entered.earlier:
        present = {side_of[entrant] for entrant in table if entrant in side_of}
        for side, other in permutations(present, 2):
            # Each further meeting of the same two costs more than the one before.
            clashes[side][other] += max(clashes[side][other], _MET_BEFORE)
        for side in present:
            with_bots[side] += _HAD_BOTS * (None in table)
    worst = max((cost for each in clashes for cost in each.values()), default=0)
    for pair in entered.blocked:
        for side, other in permutations({side_of[entrant] for entrant in pair if entrant in side_of}, 2):
            clashes[side][other] += max(_BLOCKED, 100 * worst)
    points = [max(entered.points.get(entrant, 0) for entrant in side) * by_points for side in entered.sides]
    return Costs(clashes, points, with_bots, size)


def _mixed(drawn: Sequence[int], sizes: Sequence[int], stage: int, costs: Costs, rng: Random) -> list[list[int]]:
    places = planned_tables(len(sizes), costs.size, stage - 1)
    planned = [[drawn[place] for place in table if place < len(drawn)] for table in places]
    planned.sort(key=len, reverse=True)
    if list(map(len, planned)) != sizes:
        return improved(_in_order(rng.sample(drawn, len(drawn)), sizes), costs, rng)
    # A flawless stage is left as planned, since the later ones depend on it.
    return improved(planned, costs, rng) if costs.total_clash(planned) else planned


def _in_order(ranked: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    return [list(ranked[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]


def _spread(ranked: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """Dealt out to and fro, so that the best do not meet early."""
    tables: list[list[int]] = [[] for _ in sizes]
    waiting = iter(ranked)
    for row in range(sizes[0]):
        for number in range(len(sizes))[:: -1 if row % 2 else 1]:
            if row < sizes[number]:
                tables[number].append(next(waiting))
    return tables


def _least_held(sides: Sequence[Side], held: Counter[tuple[int | None, int]], rng: Random) -> Seats:
    """The order in which these have held their seats least often. Partners face each other."""
    people: list[int | None] = [entrant for side in sides for entrant in side]
    orders = list(permutations(people + [None] * (len(SEATS) - len(people))))
    if len(sides[0]) == 2:
        orders = [order for order in orders if set(sides[0]) in (set(order[::2]), set(order[1::2]))]
    rng.shuffle(orders)
    return min(orders, key=lambda order: sum(held[each, at] ** 2 for at, each in enumerate(order) if each is not None))
