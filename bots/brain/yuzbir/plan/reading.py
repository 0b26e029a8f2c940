"""Reads the other hands: for each tile, four chances that a network judges from what the players threw and laid."""

from math import exp
from typing import NamedTuple

from bots.brain.yuzbir.plan.faces import (
    EVERY_FACE,
    FACES,
    OKEY,
    STEP,
    copies,
    each,
    near,
    other_colours,
    place_of,
    size,
    tiles_in,
    worth,
)
from bots.brain.yuzbir.plan.network import Network, begin, outputs
from bots.brain.yuzbir.plan.table import ACROSS, CLOSED, LEFT, ME, PAIRS, RIGHT, View, openers

LONGEST_PILE = 20
SCENE_INPUTS = LONGEST_PILE + 39
TILE_INPUTS = 37


class Reading(NamedTuple):
    """Each list is by a tile's place in a mask."""

    drawn: list[float]  # that it is on top of the pile
    offered: list[float]  # that the left neighbour throws it next
    wanted: list[float]  # that the right neighbour would take it
    fitting: list[float]  # that it fits a meld by the next turn
    mean_draw: float


def read(view: View, reader: Network) -> Reading:
    drawn, offered, wanted, fitting = [0.0] * (FACES + 1), [0.0] * (FACES + 1), [0.0] * (FACES + 1), [0.0] * (FACES + 1)
    begun = begin(reader, scene(view, view.pile))
    for tile in each(tiles_in(view.unseen) | tiles_in(view.hand)):
        in_pile, thrown, taken, fits = outputs(reader, begun, SCENE_INPUTS, about_tile(view, tile))
        place, unseen = place_of(tile), copies(view.unseen, tile)
        drawn[place], offered[place] = unseen * _chance(in_pile), min(unseen, 1) * _chance(thrown)
        wanted[place], fitting[place] = _chance(taken), _chance(fits)
    whole, mean_draw = max(sum(drawn), 1e-9), 0.0
    for place in range(FACES + 1):
        drawn[place] /= whole
        mean_draw += drawn[place] * worth(1 << place & EVERY_FACE)
    return Reading(drawn, offered, wanted, fitting, mean_draw)


def _chance(odds: float) -> float:
    return 1 / (1 + exp(min(-odds, 50.0)))


def scene(view: View, pile: int) -> list[float]:
    """The inputs that hold for a whole turn, for both networks."""
    house = view.house
    inputs = [1.0 * (pile == count) for count in range(LONGEST_PILE + 1)]
    for other in (RIGHT, ACROSS, LEFT):
        seat = view.seats[other]
        tiles = 0 if seat.opened == CLOSED else min(seat.tiles, 12)
        inputs += [seat.opened == CLOSED, seat.opened == PAIRS, tiles / 8, worth(seat.last_threw & EVERY_FACE) / 13]
        inputs += [1.0 * (tiles == count) for count in range(1, 5)]
    inputs += [
        pile / 10,
        pile // 4 / 3,
        pile / max(1, size(view.unseen)),
        view.unseen.okeys,
        openers(view, CLOSED) == 3,
        house.teams,
        house.escalating,
        (min(view.points_needed, 220) - 101) / 50,
        (view.pairs_needed - 5) / 2,
        house.feeding_fine,
        not house.fines_closed,
        not house.fines_open,
        house.lay_off_limit == 1,
        house.lay_off_limit > 2,
    ]
    return inputs


def about_tile(view: View, tile: int) -> list[float]:
    face, unseen, seats = tile & EVERY_FACE, view.unseen, view.seats
    number = worth(face)
    first, second, third = other_colours(face)
    up, down, colours = face << STEP & EVERY_FACE, face >> STEP, first | second | third
    # The unseen copies of the tiles that it could share a set with.
    one, two, three = copies(unseen, first), copies(unseen, second), copies(unseen, third)
    above, below = copies(unseen, up), copies(unseen, down)
    two_above, two_below = above * copies(unseen, up << STEP & EVERY_FACE), below * copies(unseen, down >> STEP)
    runs_beside = two_above * copies(unseen, up << 2 * STEP & EVERY_FACE) + two_below * copies(unseen, down >> 2 * STEP)
    # A seat's own newest melds may be of this turn, when they say nothing of the others' hands.
    fits = seats[ME].fits | seats[RIGHT].fits | seats[ACROSS].fits | seats[LEFT].fits
    frees = 0
    for meld in view.table:
        frees |= meld.frees
    inputs = [
        number / 13,
        tile == OKEY,
        min(number, 14 - number) == 1,
        copies(unseen, tile) == 0,
        copies(unseen, tile) == 2,
        (two_above + two_below + above * below) / 8,
        (one * two + one * three + two * three) / 8,
        runs_beside / 8,
        one * two * three / 4,
        fits & face != 0,
        seats[ACROSS].fits & face != 0,
        seats[LEFT].fits & face != 0,
        frees & face != 0,
        copies(unseen, fits & (up | down)) / 2,
        seats[ME].threw & face != 0,
        (seats[ME].threw & near(face)).bit_count() / 2,
    ]
    for other in (RIGHT, ACROSS, LEFT):
        threw, last = seats[other].threw, worth(seats[other].last_threw & EVERY_FACE)
        inputs += [
            threw & face != 0,
            (threw & (up | down)).bit_count(),
            (threw & (up << STEP & EVERY_FACE | down >> STEP)).bit_count(),
            (threw & colours).bit_count(),
            seats[other].opened != CLOSED and number > last,
            seats[other].opened != CLOSED and number == last,
            (seats[other].opened == CLOSED and number < worth(threw & EVERY_FACE)) * 1.0,
        ]
    return inputs
