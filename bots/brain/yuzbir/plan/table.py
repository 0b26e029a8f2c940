"""The melds on the table, and what a seat knows, in masks."""

from typing import NamedTuple

from bots.brain.yuzbir.plan.faces import (
    EVERY_FACE,
    OKEY,
    STEP,
    Hand,
    highest,
    lowest,
    minus,
    same_number,
    worth,
)

RUN, GROUP, PAIR = range(3)
# How a seat has opened.
CLOSED, SETS, PAIRS = range(3)
# The seats, from the planner's own.
ME, RIGHT, ACROSS, LEFT = range(4)
NO_LIMIT = 99


class Meld(NamedTuple):
    kind: int
    plain: int
    wild: int  # the faces that okeys stand for in a run
    okeys: int
    low: int  # the tiles laid off on each end in this turn
    high: int
    tiles: int
    points: int
    fits: int  # the faces that extend it
    frees: int  # the faces that swap for one of its okeys


class House(NamedTuple):
    """The rules that a plan has to mind."""

    teams: bool
    escalating: bool
    lay_off_limit: int
    limit_per_meld: bool
    flat_okeys: bool
    fines_closed: bool  # for throwing a tile that fits
    fines_open: bool
    swap_fine: bool
    feeding_fine: bool


class Seat(NamedTuple):
    """What the whole table knows of a player."""

    opened: int
    tiles: int
    threw: int
    last_threw: int
    fits: int  # the faces that extend the melds that they laid


class View(NamedTuple):
    house: House
    hand: Hand
    taken: int  # the discard that has to be laid first, or 0
    unseen: Hand
    pile: int
    table: list[Meld]
    seats: tuple[Seat, Seat, Seat, Seat]
    points_needed: int
    pairs_needed: int
    just_opened: bool


def meld_of(kind: int, plain: int, wild: int, okeys: int, low: int, high: int) -> Meld:
    if kind == PAIR:
        return Meld(kind, plain, wild, okeys, low, high, 2, 2 * worth(plain), 0, plain if okeys else 0)
    tiles = plain.bit_count() + okeys
    if kind == GROUP:
        missing = same_number(plain) & ~plain
        frees = missing if okeys == 1 and tiles == 4 else 0
        return Meld(kind, plain, wild, okeys, low, high, tiles, tiles * worth(plain), missing * (tiles < 4), frees)
    span = plain | wild
    fits = (lowest(span) >> STEP | highest(span) << STEP) & EVERY_FACE
    return Meld(kind, plain, wild, okeys, low, high, tiles, tiles * (2 * worth(span) - tiles + 1) // 2, fits, wild)


def extended(meld: Meld, face: int, tile: int) -> Meld:
    """With `tile`, which is `face` itself or an okey, laid off in the place of `face`."""
    run, wild = meld.kind == RUN, tile == OKEY
    return meld_of(
        meld.kind,
        meld.plain | (0 if wild else face),
        meld.wild | (face if wild and run else 0),
        meld.okeys + wild,
        meld.low + (run and face < meld.plain),
        meld.high + (run and face > meld.plain),
    )


def swapped(meld: Meld, face: int) -> Meld:
    return meld_of(meld.kind, meld.plain | face, meld.wild & ~face, meld.okeys - 1, meld.low, meld.high)


def room(house: House, meld: Meld, face: int) -> int:
    """How many more tiles this turn may lay off on the end where `face` fits."""
    if house.limit_per_meld:
        return house.lay_off_limit - meld.low - meld.high
    return house.lay_off_limit - (meld.low if face < meld.plain else meld.high)


def beyond(meld: Meld, face: int) -> int:
    """The face that would fit once `face` had been laid off, or 0."""
    if meld.kind != RUN:
        return 0
    return face >> STEP if face < meld.plain else face << STEP & EVERY_FACE


def without_meld(hand: Hand, meld: Meld) -> Hand:
    rest = minus(hand, meld.plain)
    if meld.kind == PAIR and not meld.okeys:
        return minus(rest, meld.plain)
    return Hand(rest.ones, rest.twos, rest.okeys - meld.okeys)


def playable(table: list[Meld]) -> tuple[int, int]:
    """The faces that extend a meld, and those that free an okey."""
    fits = frees = 0
    for meld in table:
        fits |= meld.fits
        frees |= meld.frees
    return fits, frees


def fined(house: House, opened: int, fits: int, frees: int) -> int:
    """The tiles that it costs a fine to throw."""
    if house.fines_closed if opened == CLOSED else house.fines_open:
        return OKEY | fits | (frees if house.swap_fine else 0)
    return OKEY


def openers(view: View, kind: int) -> int:
    """How many of the other three stand so."""
    return (view.seats[RIGHT].opened == kind) + (view.seats[ACROSS].opened == kind) + (view.seats[LEFT].opened == kind)


def may_pair(view: View, opened: int) -> bool:
    """Whether a hand that has opened so may meld pairs."""
    return opened == PAIRS or openers(view, PAIRS) > 0


def holding(view: View, hand: Hand, taken: int) -> View:
    return View(
        view.house,
        hand,
        taken,
        view.unseen,
        view.pile,
        view.table,
        view.seats,
        view.points_needed,
        view.pairs_needed,
        view.just_opened,
    )


def without_taken(view: View) -> View:
    return holding(view, minus(view.hand, view.taken), 0)
