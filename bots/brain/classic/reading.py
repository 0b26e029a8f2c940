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
from bots.brain.classic.weights import WEIGHTS, Matrix, ReadingWeights
from games.engine.classic.solver import EVERY_FACE, WILD, Face, Faces, Neighbours, Solver
from games.engine.events import SEATS
from games.engine.sight import Sight
from games.engine.tiles import FACES, FULL_SET, Tile, number

Chances: TypeAlias = dict[Face, float]

ANY_WILD = Faces.of(WILD)
# Each seat, counted from one's own, has four kinds of clue: a take, its last throw, the two before that, and the rest.
KINDS_A_SEAT, TOOK, THREW_BY_AGE = 4, 0, (1, 2, 2, 3)
# One's own hand is the last kind.
HOLDING = 4 * KINDS_A_SEAT
# A clue has a weight for each relation of `Around`, and then one for all faces alike.
ANY_FACE = 4
PILE = 48
# The left neighbour's discard is a second chance each turn, but one that costs the draw.
DISCARD_CHANCE = 0.8
# In the order of `EVERY_FACE`: 0 to 12 for the numbers, and 13 for the wild.
RANKS = (*(number(face) - 1 for face in FACES), 13)


@dataclass(frozen=True, slots=True)
class Reading:
    """The chance that a face tops the pile, or is the left neighbour's next throw."""

    pile: Chances
    left: Chances
    feeds: Chances
    """The share of one's own chance that throwing a face gives away to the right neighbour."""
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
    readings = WEIGHTS["pile"], WEIGHTS["left"], WEIGHTS["feeds"]
    pile_odds, left_odds, feed_odds = (_odds(weights, found, late, unseen) for weights in readings)
    # Nobody throws a wild.
    pile, left = _shares(pile_odds, unseen), _shares([*left_odds[:-1], 0], unseen)
    feeds = {face: odds / (1 + odds) for face, odds in zip(EVERY_FACE, feed_odds, strict=True)}
    return Reading(pile, left, feeds, {face: pile[face] + DISCARD_CHANCE * left[face] for face in EVERY_FACE})


def _clues(hand: Hand) -> Iterator[tuple[int, Face]]:
    """Each clue's kind, and its face."""
    throws = [0] * 4
    for seat, did, tile in reversed(hand.sight.history):
        if tile:
            kind = TOOK if did == "took" else THREW_BY_AGE[min(throws[seat], len(THREW_BY_AGE) - 1)]
            throws[seat] += did == "threw"
            yield (seat - hand.sight.seat) % 4 * KINDS_A_SEAT + kind, hand.solver.face(tile)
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
    weights: ReadingWeights, found: list[tuple[int, list[tuple[int, int]]]], late: float, unseen: list[int]
) -> list[float]:
    by_clue, by_rank = _between(weights["clues"], late), _between(weights["ranks"], late)
    everywhere = sum(by_clue[kind][ANY_FACE] for kind, _ in found)
    logits = [everywhere + by_rank[rank][copies > 1] for rank, copies in zip(RANKS, unseen, strict=True)]
    for kind, bearings in found:
        by_relation = by_clue[kind]
        for place, relation in bearings:
            logits[place] += by_relation[relation]
    return list(map(exp, logits))


def _between(ends: list[Matrix], late: float) -> Matrix:
    """A clue says less or more as the round goes on, so each weight has a value for either end of the pile."""
    return [
        [start + late * (end - start) for start, end in zip(*rows, strict=True)] for rows in zip(*ends, strict=True)
    ]


def _shares(odds: list[float], unseen: list[int]) -> Chances:
    weighed = [each * copies for each, copies in zip(odds, unseen, strict=True)]
    total = sum(weighed) or 1
    return {face: each / total for face, each in zip(EVERY_FACE, weighed, strict=True)}
