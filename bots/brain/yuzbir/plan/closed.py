"""The network's inputs for a hand that cannot yet open with sets: how near it is, and what each draw would bring."""

from typing import NamedTuple

from bots.brain.yuzbir.plan.faces import (
    EVERY_FACE,
    OKEY,
    Hand,
    chance,
    each,
    live,
    loose_faces,
    minus,
    most_points,
    near,
    pairs_in,
    place_of,
    plus,
    thirds,
    tiles_in,
    total,
    worth,
)
from bots.brain.yuzbir.plan.reading import Reading
from bots.brain.yuzbir.plan.table import CLOSED, View, fined, playable
from games.engine.yuzbir.search import Search

CLOSED_INPUTS = 32
# A gain is counted in so many parts of the points that are missing.
_PARTS = 6


class Draw(NamedTuple):
    """The whole hand with one more tile."""

    tile: int
    points: int
    loose: int


def draws(view: View, search: Search) -> list[Draw]:
    """Those that could be in a set."""
    found = []
    for tile in each(tiles_in(view.unseen) & (live(view.hand) | OKEY)):
        hand = plus(view.hand, tile)
        found.append(Draw(tile, most_points(search, hand), loose_faces(search, hand)))
    return found


def about_closed(view: View, reading: Reading, search: Search, possible: list[Draw], thrown: int) -> list[float]:
    """For the hand less `thrown`, which may be 0."""
    hand = minus(view.hand, thrown)
    points, loose = most_points(search, hand), loose_faces(search, hand)
    short = max(1, view.points_needed - points)
    fits, frees = playable(view.table)
    free = ~fined(view.house, CLOSED, fits, frees)

    parts = [0.0] * (_PARTS + 1)
    gain = square = offered = offered_later = 0.0
    for draw in possible:
        # A tile that the best sets leave over can go without a new search.
        after = draw.points if not thrown or draw.loose & thrown else most_points(search, plus(hand, draw.tile))
        more, likely = after - points, reading.drawn[place_of(draw.tile)]
        if more > 0:
            parts[min(_PARTS, _PARTS * more // short)] += likely
            gain += likely * more
            square += likely * more * more
            if draw.tile & free:
                offered += reading.offered[place_of(draw.tile)] * (more >= short)
                offered_later += reading.offered[place_of(draw.tile)] * min(1.0, more / short)
    at_least, by_two = [0.0] * (_PARTS + 2), 0.0
    for part in range(_PARTS, -1, -1):
        at_least[part] = at_least[part + 1] + parts[part]
    for part in range(1, _PARTS):
        by_two += parts[part] * at_least[_PARTS - part]

    singles = hand.ones & ~hand.twos
    pairs_short = view.pairs_needed - pairs_in(hand)
    inputs = [2 * at_least[part] for part in range(_PARTS + 1)]
    inputs += [1.0 * (max(-1, pairs_short) == count) for count in range(-1, 4)]
    inputs += [
        1.0,
        min(short, 120) / 40,
        10 / (short + 9),
        5 * offered,
        5 * offered_later,
        gain / 6,
        square / 150,
        8 * by_two,
        _two_draws_away(hand, loose, reading) / 10,
        hand.okeys,
        2 * chance(reading.drawn, singles | OKEY),
        2 * chance(reading.offered, singles & free),
        total(singles) / 100,
        total(singles & ~fits) / 100,
        loose.bit_count() / 8,
        total(loose) / 60,
        (loose & fits).bit_count() / 3,
        (hand.ones & frees).bit_count(),
        2 * chance(reading.drawn, thirds(loose, loose)),
        (loose & near(loose)).bit_count() / 8,
    ]
    return inputs


def _two_draws_away(hand: Hand, loose: int, reading: Reading) -> float:
    """The points of the loose tiles, each by its chance of drawing a first partner."""
    found = 0.0
    for face in each(loose):
        found += worth(face) * chance(reading.drawn, near(face) & ~hand.ones & EVERY_FACE)
    return found
