"""The few best ways to pack a hand into melds.

As in the engine's search, the highest tile is either left over or tops a meld. Once the best gain of every smaller
hand is known, the packings can be listed from the best down.
"""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from bots.brain.yuzbir.plan.faces import EVERY_FACE, FACES, OKEY, STEP, Hand, highest, live, minus, same_number
from bots.brain.yuzbir.plan.table import GROUP, PAIR, RUN, Meld, meld_of, without_meld
from games.engine.yuzbir.position import WHOLE_HAND

LONGEST_RUN = 7
# What it gains to be rid of a tile, beside its points.
A_TILE = 8
# A packing that gains this much less than the best is not listed.
SLACK = 14
MOST_STEPS = 200
_IMPOSSIBLE = -10_000
# The longest run that the highest face tops.
_BELOW = sum(OKEY >> 1 + STEP * steps for steps in range(LONGEST_RUN))

# The tiles still to pack, as in a Hand, and the taken tile while it is in no meld.
Rest: TypeAlias = tuple[int, int, int, int]


class Wanted(NamedTuple):
    """Which melds may be laid, what they must come to, and what is best: the most points, or the least left."""

    sets: bool
    pairs: bool
    points: int
    melds: int
    most_tiles: int
    by_points: bool
    fits: int  # these can be laid off instead
    frees: int  # and these swapped
    unseen: int


def packings(hand: Hand, taken: int, wanted: Wanted, count: int) -> list[list[Meld]]:
    """Up to `count` for each number of okeys that may be used. `taken` is in a meld, unless it is 0."""
    known = {(0, 0, 0, 0): 0}
    found: list[list[Meld]] = []
    for okeys in range(hand.okeys, -1, -1):
        start = _rest(Hand(hand.ones, hand.twos, okeys), taken, wanted)
        _solve(start, wanted, known)
        found.extend(_best(start, wanted, known, count))
    return found


def _solve(start: Rest, wanted: Wanted, known: dict[Rest, int]) -> None:
    waiting = [start]
    while waiting:
        rest, depth = waiting[-1], len(waiting)
        if rest not in known:
            best = _IMPOSSIBLE if rest[0] or rest[3] else 0
            for gain, after, _ in _choices(rest, wanted):
                if after in known:
                    best = max(best, gain + known[after])
                else:
                    waiting.append(after)
            if len(waiting) > depth:
                continue
            known[rest] = best
        waiting.pop()


def _best(start: Rest, wanted: Wanted, known: dict[Rest, int], count: int) -> list[list[Meld]]:
    found: list[list[Meld]] = []
    # Each step names the step before it and its meld. Of equals the newest goes first, which leads straight down.
    steps = [(0, _no_meld())]
    waiting = [(-known[start], 0, start)]
    least = _IMPOSSIBLE // 2
    while waiting and len(found) < count and len(steps) < MOST_STEPS * count:
        loss, step, rest = heappop(waiting)
        if -loss < least:
            break
        for gain, after, meld in _choices(rest, wanted):
            steps.append((-step, meld))
            heappush(waiting, (loss + known[rest] - gain - known[after], 1 - len(steps), after))
        if not rest[0]:
            melds = _melds_to(steps, -step)
            if _enough(melds, wanted):
                found.append(melds)
                least = max(least, -loss - SLACK)
    return found


def _melds_to(steps: list[tuple[int, Meld]], step: int) -> list[Meld]:
    melds = []
    while step:
        step, meld = steps[step]
        if meld.plain:
            melds.append(meld)
    return melds[::-1]


def _enough(melds: list[Meld], wanted: Wanted) -> bool:
    tiles = points = 0
    for meld in melds:
        tiles += meld.tiles
        points += meld.points
    opens = points >= wanted.points or tiles == WHOLE_HAND
    return opens and len(melds) >= wanted.melds and tiles <= wanted.most_tiles


def _choices(rest: Rest, wanted: Wanted) -> list[tuple[int, Rest, Meld]]:
    """What can become of the highest tile: the gain, what is left, and the meld."""
    choices: list[tuple[int, Rest, Meld]] = []
    ones, twos, okeys, taken = rest
    if ones:
        hand, top = Hand(ones, twos, okeys), highest(ones)
        choices.append((0, _rest(minus(hand, top), taken, wanted), _no_meld()))
        around = ones & (_BELOW >> FACES - top.bit_length() | same_number(top)) if wanted.sets else 0
        for meld in topped(top, around, okeys, wanted.pairs, twos >= top):
            used = meld.okeys if taken == OKEY else meld.plain & taken
            choices.append((_gain(meld, wanted), _rest(without_meld(hand, meld), 0 if used else taken, wanted), meld))
    return choices


def _rest(hand: Hand, taken: int, wanted: Wanted) -> Rest:
    """Less the tiles that can be in no meld."""
    useful = live(hand) if wanted.sets else 0
    if wanted.pairs:
        useful |= EVERY_FACE if hand.okeys else hand.twos
    return hand.ones & useful, hand.twos & useful, hand.okeys, taken


def _gain(meld: Meld, wanted: Wanted) -> int:
    if wanted.by_points:
        return meld.points
    stuck = (meld.plain & ~wanted.fits).bit_count() + (meld.kind == PAIR and not meld.okeys)
    okeys_lost = (meld.plain & wanted.frees).bit_count() * 3 * A_TILE + (meld.frees & wanted.unseen).bit_count()
    return stuck * (A_TILE + meld.points // meld.tiles) + meld.plain.bit_count() - 2 - okeys_lost


@lru_cache(maxsize=8192)
def topped(top: int, around: int, okeys: int, pairs: bool, twin: bool) -> list[Meld]:
    """The melds whose highest plain tile is `top`. An okey stands only for a face that is not `around`."""
    melds: list[Meld] = []
    if pairs and (twin or okeys):
        melds.append(meld_of(PAIR, top, 0, 0 if twin else 1, 0, 0))
    if not around:
        return melds
    others = some = around & same_number(top) & ~top
    while some:
        if some.bit_count() > 1:
            melds.append(meld_of(GROUP, top | some, 0, 0, 0, 0))
        some = (some - 1) & others
    for used in range(1, okeys + 1):
        if 2 <= others.bit_count() + used <= 3:
            melds.append(meld_of(GROUP, top | others, 0, used, 0, 0))
    for above in range(okeys + 1):
        face, span = top << STEP * above, 0
        while 0 < face < OKEY and span.bit_count() < LONGEST_RUN and ((span | face) & ~around).bit_count() <= okeys:
            span |= face
            if span.bit_count() > 2:
                melds.append(meld_of(RUN, span & around, span & ~around, (span & ~around).bit_count(), 0, 0))
            face >>= STEP
    return melds


def _no_meld() -> Meld:
    return Meld(RUN, 0, 0, 0, 0, 0, 0, 0, 0, 0)
