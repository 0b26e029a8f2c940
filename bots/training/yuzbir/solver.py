"""The most points in runs and groups, for compiled code. It is the engine's search, with a table for its memory."""

import numpy as np
from numba import njit

from bots.brain.yuzbir.plan.faces import FACES, OKEY, STEP, Hand, each, highest, live, minus, same_number, worth
from bots.training.fitting import Array
from games.engine.yuzbir.search import LONGEST_RUN

_SLOTS = 16381


def memory() -> Array:
    """A row holds a hand, its points and the faces that it leaves over. A newer hand takes an older one's row."""
    return np.zeros((_SLOTS, 4), np.int64)


def most_points(known: Array, hand: Hand) -> int:
    return solved(known, hand)[0]


def loose_faces(known: Array, hand: Hand) -> int:
    return solved(known, hand)[1]


@njit(nogil=True)
def solved(known: Array, whole: Hand) -> tuple[int, int]:
    useful = live(whole)
    hand, useless = Hand(whole.ones & useful, whole.twos & useful, whole.okeys), whole.ones & ~useful
    if not hand.ones:
        return 0, useless
    key = hand.twos + hand.okeys * OKEY
    slot = (hand.ones + 97 * key) % _SLOTS
    if known[slot, 0] == hand.ones and known[slot, 1] == key:
        return known[slot, 2], known[slot, 3] | useless
    top = highest(hand.ones)
    most = loose = 0
    for plain, okeys, points in _sets(hand, top):
        ones, twos, _ = minus(hand, plain)
        more, left = solved(known, Hand(ones, twos, hand.okeys - okeys))
        if points + more > most:
            most, loose = points + more, left
    more, left = solved(known, minus(hand, top))
    if more > most or not most:
        most, loose = more, left | top
    known[slot, 0], known[slot, 1], known[slot, 2], known[slot, 3] = hand.ones, key, most, loose
    return most, loose | useless


@njit(nogil=True)
def _sets(hand: Hand, top: int) -> list[tuple[int, int, int]]:
    """The plain tiles, okeys and points of each set that `top` tops. The engine's order settles ties as it does."""
    sets = []
    for above in range(min(hand.okeys, FACES // STEP - worth(top)) + 1):
        high = worth(top) + above
        for length in range(min(LONGEST_RUN, high), 2, -1):
            span = 0
            for below in range(length):
                span |= top << STEP * above >> STEP * below
            okeys = (span & ~hand.ones).bit_count()
            if okeys <= hand.okeys:
                sets.append((span & hand.ones, okeys, length * (2 * high - length + 1) // 2))
    others = hand.ones & same_number(top) & ~top
    count = others.bit_count() + 1
    if count > 2:
        sets.append((top | others, 0, count * worth(top)))
    if count > 3:
        sets.extend([(top | others ^ spared, 0, 3 * worth(top)) for spared in each(others)[::-1]])
    for okeys in range(1, hand.okeys + 1):
        if 3 <= count + okeys <= 4:
            sets.append((top | others, okeys, (count + okeys) * worth(top)))
    return sets
