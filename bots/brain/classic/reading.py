"""Where the unseen tiles are likely to be, judged by what each seat threw and took.

A player throws tiles that lie far from their hand and takes tiles that lie near it. So each throw and take is a clue to
the faces around it. A face's *place* is the position of its bit in a packed hand.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import exp

from bots.brain.classic.hand import Hand
from bots.brain.classic.neighbours import Neighbours
from bots.brain.classic.weights import WEIGHTS
from games.engine.classic.solver import Solver
from games.engine.classic.solver.packing import ALL_FACES, LANE, WILD, WILD_SHIFT, bits
from games.engine.events import SEATS
from games.engine.sight import Sight
from games.engine.tiles import FULL_SET, Tile

PLACES = [bit.bit_length() - 1 for bit in bits(ALL_FACES | WILD)]
# Each seat, counted from one's own, has three kinds of clue; one's own hand is the last.
THREW, THREW_LATELY, TOOK, HOLDING = 0, 1, 2, 12
_LATELY = 3
_PILE = 48
# The left neighbour's discard is a second chance each turn, but one that costs the draw.
_DISCARD_CHANCE = 0.8


@dataclass(frozen=True, slots=True)
class Reading:
    """By place: the chance that a face tops the pile, is the left neighbour's next throw, or helps the right one."""

    unseen: list[int]
    pile: list[float]
    left: list[float]
    feeds: list[float]
    coming: list[float]


def chance(by_place: list[float], faces: int) -> float:
    total = 0.0
    while faces:
        place = faces.bit_length() - 1
        total += by_place[place]
        faces ^= 1 << place
    return total


def seen(sight: Sight) -> list[Tile]:
    """The tiles outside the seat's hand whose place everyone knows."""
    shown = {sight.shown: [sight.indicator]}
    holding = [shown.get(seat, []) for seat in SEATS]
    for seat, did, tile in sight.history:
        if did == "took" and tile:
            holding[seat].append(tile)
        elif did == "threw" and tile in holding[seat]:
            holding[seat].remove(tile)
    del holding[sight.seat]
    return [sight.indicator, *(tile for tiles in (*sight.discards, *holding) for tile in tiles)]


def clues(hand: Hand) -> Iterator[tuple[int, int]]:
    """Each clue's kind, and the bit of its face."""
    throws = [0] * 4
    for seat, did, tile in reversed(hand.sight.history):
        if tile:
            throws[seat] += did == "threw"
            kind = TOOK if did == "took" else THREW_LATELY if throws[seat] <= _LATELY else THREW
            yield (seat - hand.sight.seat) % 4 * 3 + kind, hand.solver.bit[tile]
    for bit in bits(hand.faces):
        yield HOLDING, bit


@cache
def around(bit: int, near: Neighbours) -> list[tuple[int, int]]:
    """The places that a clue bears on, each with its relation: the same face, one away, two away, the same number."""
    masks = (bit, near.one_away[bit], near.two_away[bit], near.same_number[bit]) if bit != WILD else ()
    return [(face.bit_length() - 1, relation) for relation, mask in enumerate(masks) for face in bits(mask)]


def rank(place: int) -> int:
    """0 to 12 for the numbers, and 13 for a wild."""
    return 13 if place == WILD_SHIFT else place % LANE // 2


def progress(sight: Sight) -> float:
    return min(1, sum(act.did == "drew" for act in sight.history) / _PILE)


def read(hand: Hand) -> Reading:
    unseen = _copies(hand.solver).copy()
    for tile in (*hand.sight.hand, *seen(hand.sight)):
        unseen[hand.solver.bit[tile].bit_length() - 1] -= 1
    found = [(kind, around(bit, hand.near)) for kind, bit in clues(hand)]
    late = progress(hand.sight)
    pile, left, feeds = (_odds(WEIGHTS[name], found, late, unseen) for name in ("pile", "left", "feeds"))
    left[WILD_SHIFT] = 0
    pile, left = _shares(pile, unseen), _shares(left, unseen)
    coming = [drawn + _DISCARD_CHANCE * thrown for drawn, thrown in zip(pile, left, strict=True)]
    return Reading(unseen, pile, left, [*(odds / (1 + odds) for odds in feeds[:WILD_SHIFT]), 1], coming)


@cache
def _copies(solver: Solver) -> list[int]:
    return [sum(solver.bit[tile] == 1 << place for tile in FULL_SET) for place in range(WILD_SHIFT + 1)]


def _odds(
    weights: dict[str, list[list[float]]],
    found: list[tuple[int, list[tuple[int, int]]]],
    late: float,
    unseen: list[int],
) -> list[float]:
    logits = [0.0] * len(unseen)
    for kind, places in found:
        by_relation = weights["clues"][kind]
        for place, relation in places:
            logits[place] += by_relation[relation]
    ranks = [(early + late * change, pair) for early, change, pair in weights["ranks"]]
    for place in PLACES:
        prior, pair = ranks[rank(place)]
        logits[place] = exp(logits[place] + prior + pair * (unseen[place] > 1))
    return logits


def _shares(odds: list[float], unseen: list[int]) -> list[float]:
    weighed = [each * copies for each, copies in zip(odds, unseen, strict=True)]
    total = sum(weighed) or 1
    return [each / total for each in weighed]
