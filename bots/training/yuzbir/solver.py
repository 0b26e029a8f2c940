"""The most points in runs and groups, for compiled code. It follows the engine's search, with a table for its memory."""

import numpy as np
from numba import njit

from bots.brain.yuzbir.plan.faces import OKEY, STEP, Hand, highest, live, minus, same_number, worth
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


@njit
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
    most, loose = solved(known, minus(hand, top))
    loose |= top
    for plain, okeys, points in _sets(hand, top):
        ones, twos, _ = minus(hand, plain)
        more, left = solved(known, Hand(ones, twos, hand.okeys - okeys))
        if points + more > most:
            most, loose = points + more, left
    known[slot, 0], known[slot, 1], known[slot, 2], known[slot, 3] = hand.ones, key, most, loose
    return most, loose | useless


@njit
def _sets(hand: Hand, top: int) -> list[tuple[int, int, int]]:
    """The plain tiles, okeys and points of each set that `top` tops."""
    sets = []
    others = some = hand.ones & same_number(top) & ~top
    while some:
        if some.bit_count() > 1:
            sets.append((top | some, 0, (some.bit_count() + 1) * worth(top)))
        some = (some - 1) & others
    for okeys in range(1, hand.okeys + 1):
        if 2 <= others.bit_count() + okeys <= 3:
            sets.append((top | others, okeys, (others.bit_count() + okeys + 1) * worth(top)))
    for above in range(hand.okeys + 1):
        face, span, points = top << STEP * above, 0, 0
        while 0 < face < OKEY and span.bit_count() < LONGEST_RUN:
            span, points, face = span | face, points + worth(face), face >> STEP
            okeys = (span & ~hand.ones).bit_count()
            if okeys <= hand.okeys and span.bit_count() > 2:
                sets.append((span & hand.ones, okeys, points))
    return sets
