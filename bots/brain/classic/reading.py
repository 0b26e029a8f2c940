"""Where the unseen tiles are likely to be, judged by what each seat threw and took.

A player throws tiles that lie far from their hand and takes tiles that lie near it. So each throw and take is a clue to
the faces around it.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import exp
from typing import TypeAlias

from bots.brain.classic.hand import Hand
from bots.brain.classic.neighbours import around
from bots.brain.classic.weights import WEIGHTS
from games.engine.classic.solver import EVERY_FACE, WILD, Face, Faces, Neighbours, Solver
from games.engine.events import SEATS
from games.engine.sight import Sight
from games.engine.tiles import FACES, FULL_SET, Tile, number

Chances: TypeAlias = dict[Face, float]

ANY_WILD = Faces.of(WILD)
# Each seat, counted from one's own, has three kinds of clue; one's own hand is the last.
THREW, THREW_LATELY, TOOK, HOLDING = 0, 1, 2, 12
LATELY = 3
PILE = 48
# The left neighbour's discard is a second chance each turn, but one that costs the draw.
DISCARD_CHANCE = 0.8
# In the order of `EVERY_FACE`: 0 to 12 for the numbers, and 13 for the wild.
RANKS = (*(number(face) - 1 for face in FACES), 13)


@dataclass(frozen=True, slots=True)
class Reading:
    """The chance that a face tops the pile, is the left neighbour's next throw, or helps the right one."""

    pile: Chances
    left: Chances
    feeds: Chances
    coming: Chances


def chance(chances: Chances, faces: Faces) -> float:
    return sum(map(chances.__getitem__, faces))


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


def read(hand: Hand) -> Reading:
    unseen = _unseen(hand)
    found = [(kind, _bearings(face, hand.near)) for kind, face in _clues(hand)]
    late = min(1, sum(act.did == "drew" for act in hand.sight.history) / PILE)
    pile_odds, left_odds, feed_odds = (_odds(WEIGHTS[name], found, late, unseen) for name in ("pile", "left", "feeds"))
    # Nobody throws a wild.
    pile, left = _shares(pile_odds, unseen), _shares([*left_odds[:-1], 0], unseen)
    feeds = {face: odds / (1 + odds) for face, odds in zip(EVERY_FACE, feed_odds, strict=True)} | {WILD: 1}
    return Reading(pile, left, feeds, {face: pile[face] + DISCARD_CHANCE * left[face] for face in EVERY_FACE})


def _clues(hand: Hand) -> Iterator[tuple[int, Face]]:
    """Each clue's kind, and its face."""
    throws = [0] * 4
    for seat, did, tile in reversed(hand.sight.history):
        if tile:
            throws[seat] += did == "threw"
            kind = TOOK if did == "took" else THREW_LATELY if throws[seat] <= LATELY else THREW
            yield (seat - hand.sight.seat) % 4 * 3 + kind, hand.solver.face(tile)
    for face in hand.faces:
        yield HOLDING, face


@cache
def _bearings(face: Face, near: Neighbours) -> list[tuple[int, int]]:
    """The place in `EVERY_FACE` of each face that a clue bears on, with its relation to the clue's face."""
    relations = around(face, near) if face != WILD else ()
    return [(EVERY_FACE.index(other), relation) for relation, faces in enumerate(relations) for other in faces]


def _unseen(hand: Hand) -> list[int]:
    unseen = _copies(hand.solver).copy()
    for tile in (*hand.sight.hand, *seen(hand.sight)):
        unseen[hand.solver.face(tile)] -= 1
    return list(unseen.values())


@cache
def _copies(solver: Solver) -> dict[Face, int]:
    copies = Counter(map(solver.face, FULL_SET))
    return {face: copies[face] for face in EVERY_FACE}


def _odds(
    weights: dict[str, list[list[float]]],
    found: list[tuple[int, list[tuple[int, int]]]],
    late: float,
    unseen: list[int],
) -> list[float]:
    ranks = [(early + late * change, pair) for early, change, pair in weights["ranks"]]
    logits = [ranks[rank][0] + ranks[rank][1] * (copies > 1) for rank, copies in zip(RANKS, unseen, strict=True)]
    for kind, bearings in found:
        by_relation = weights["clues"][kind]
        for place, relation in bearings:
            logits[place] += by_relation[relation]
    return list(map(exp, logits))


def _shares(odds: list[float], unseen: list[int]) -> Chances:
    weighed = [each * copies for each, copies in zip(odds, unseen, strict=True)]
    total = sum(weighed) or 1
    return {face: each / total for face, each in zip(EVERY_FACE, weighed, strict=True)}
