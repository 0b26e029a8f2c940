"""The ways to put as much of a hand as possible on the table, with or without its okeys."""

from typing import NamedTuple

from bots.brain.yuzbir.plan.faces import (
    OKEY,
    Hand,
    copies,
    each,
    lowest,
    minus,
    most_points,
    pairs_in,
    plus,
    size,
    total,
    worth,
)
from bots.brain.yuzbir.plan.packings import Wanted, packings
from bots.brain.yuzbir.plan.table import (
    CLOSED,
    GROUP,
    ME,
    PAIRS,
    SETS,
    Meld,
    View,
    beyond,
    extended,
    may_pair,
    playable,
    room,
    swapped,
    without_meld,
)
from games.engine.yuzbir.position import WHOLE_HAND
from games.engine.yuzbir.search import Search

MELD, LAY_OFF, SWAP = range(3)
PACKINGS = 4
MOST_LAYOUTS = 16


class Step(NamedTuple):
    kind: int
    at: int  # the meld's place on the table
    tile: int
    face: int  # where the tile goes, which tells the end for an okey
    after: Meld


class Layout(NamedTuple):
    """Where `steps` lead. The `first` few are one move: an opening, or the melds that use the taken tile."""

    hand: Hand
    table: list[Meld]
    steps: list[Step]
    opened: int
    first: int


def layouts(view: View, search: Search, keep: int) -> list[Layout]:
    """Each leaves another hand, of at least `keep` tiles. There are none if the hand cannot open or lay its tile."""
    found: list[Layout] = []
    for begun in _beginnings(view, search, keep):
        for melded in _melded(view, begun, keep):
            layout = _laid_off(view, melded, keep)
            while len(found) < MOST_LAYOUTS and _is_new(layout, found):
                found.append(layout)
                layout = _laid_off(view, _okey_laid_off(view, layout, keep), keep)
    return found


def may_open_with_sets(view: View, search: Search) -> bool:
    """By its points, or by being all sets but for one tile."""
    hand = view.hand
    most = most_points(search, hand)
    return most >= view.points_needed or (size(hand) >= WHOLE_HAND and most >= total(hand.ones) + total(hand.twos) - 13)


def untouched(view: View, opened: int) -> Layout:
    steps = [Step(MELD, 0, 0, 0, meld) for meld in view.table[:0]]
    return Layout(view.hand, view.table, steps, opened, 0)


def hand_after(hand: Hand, step: Step) -> Hand:
    if step.kind == MELD:
        return without_meld(hand, step.after)
    return plus(minus(hand, step.tile), OKEY if step.kind == SWAP else 0)


def _is_new(layout: Layout, found: list[Layout]) -> bool:
    return not [1 for other in found if other.hand == layout.hand and other.opened == layout.opened]


def _beginnings(view: View, search: Search, keep: int) -> list[Layout]:
    """The first moves that the rules may demand."""
    opened, taken = view.seats[ME].opened, view.taken
    if opened == CLOSED:
        return _openings(view, search, keep)
    start = untouched(view, opened)
    if not taken:
        return [start]
    found = _packed(start, taken, _wanted(view, start, keep), PACKINGS)
    for at, meld in enumerate(view.table):
        if meld.frees & taken:
            found.append(_first(_after(start, Step(SWAP, at, taken, taken, swapped(meld, taken)))))
        for face in each(meld.fits if taken == OKEY else meld.fits & taken):
            if size(view.hand) > keep:
                found.append(_first(_after(start, Step(LAY_OFF, at, taken, face, extended(meld, face, taken)))))
    return found


def _openings(view: View, search: Search, keep: int) -> list[Layout]:
    found: list[Layout] = []
    fits, frees = _easily_laid(view.hand, view.table)
    most, unseen = size(view.hand) - keep, view.unseen.ones
    if may_open_with_sets(view, search):
        for by_points in (False, True):
            wanted = Wanted(True, False, view.points_needed, 1, most, by_points, fits, frees, unseen)
            found.extend(_packed(untouched(view, SETS), view.taken, wanted, 1 if by_points else PACKINGS))
    if pairs_in(view.hand) >= view.pairs_needed:
        wanted = Wanted(False, True, 0, view.pairs_needed, most, False, fits, frees, unseen)
        found.extend(_packed(untouched(view, PAIRS), view.taken, wanted, 2))
    return found


def _melded(view: View, begun: Layout, keep: int) -> list[Layout]:
    """With every okey that the table gives up, and then with the melds that are still in hand."""
    layout = begun
    for at, meld in enumerate(begun.table):
        for face in each(meld.frees & layout.hand.ones):
            layout = _after(layout, Step(SWAP, at, face, face, swapped(layout.table[at], face)))
    won_okeys = len(layout.steps) > len(begun.steps)
    packed = begun.first > 0 and begun.steps[0].kind == MELD
    if packed and not won_okeys and not (view.seats[ME].opened == CLOSED and may_pair(view, layout.opened)):
        return [layout]
    found = _packed(layout, 0, _wanted(view, layout, keep), 2 if packed else PACKINGS)
    # An okey that cannot be laid again is dear when the round ends.
    if not found or view.pile == 0:
        found.append(layout)
    if won_okeys and view.pile == 0:
        found.append(begun)
    return found


def _wanted(view: View, layout: Layout, keep: int) -> Wanted:
    fits, frees = _easily_laid(layout.hand, layout.table)
    sets, pairs = layout.opened == SETS, may_pair(view, layout.opened)
    return Wanted(sets, pairs, 0, 0, size(layout.hand) - keep, False, fits, frees, view.unseen.ones)


def _easily_laid(hand: Hand, table: list[Meld]) -> tuple[int, int]:
    """The single tiles that need no new meld, and of those the ones that free an okey."""
    fits, frees = playable(table)
    for meld in table:
        if meld.fits & hand.ones:
            for face in each(meld.fits & hand.ones):
                fits |= beyond(meld, face)
    return (fits | frees) & ~hand.twos, frees & ~hand.twos


def _packed(start: Layout, taken: int, wanted: Wanted, count: int) -> list[Layout]:
    found = []
    for melds in packings(start.hand, taken, wanted, count):
        hand, table, steps = start.hand, start.table.copy(), start.steps.copy()
        for meld in melds:
            steps.append(Step(MELD, len(table), 0, 0, meld))
            table.append(meld)
            hand = without_meld(hand, meld)
        demanded = taken != 0 or wanted.melds > 0
        found.append(Layout(hand, table, steps, start.opened, len(steps) if demanded else start.first))
    return found


def _laid_off(view: View, layout: Layout, keep: int) -> Layout:
    """Every plain tile that fits. One that makes way for another goes first, and then one that fills a group."""
    while size(layout.hand) > keep:
        best, at, tile, held = 0, 0, 0, layout.hand.ones
        for place, meld in enumerate(layout.table):
            if (meld.fits | meld.frees) & held:
                for face in each((meld.fits | meld.frees) & held):
                    merit = _merit(view, meld, face, held)
                    if merit > best:
                        best, at, tile = merit, place, face
        if not best:
            break
        meld = layout.table[at]
        if not meld.frees & tile:
            layout = _after(layout, Step(LAY_OFF, at, tile, tile, extended(meld, tile, tile)))
        else:
            layout = _after(layout, Step(SWAP, at, tile, tile, swapped(meld, tile)))
    return layout


def _merit(view: View, meld: Meld, face: int, held: int) -> int:
    """Of putting a tile on a meld; 0 if it should not go there."""
    if meld.frees & face:
        return 100 if view.pile else 0
    space, following = room(view.house, meld, face), beyond(meld, face)
    if space <= 0:
        return 0
    if following & held:
        return worth(face) + (80 if space > 1 else 0)
    return worth(face) + (60 if beyond(meld, following) & held else 40 if meld.kind == GROUP else 20)


def _okey_laid_off(view: View, layout: Layout, keep: int) -> Layout:
    """Where it makes way for a tile in hand, or else where it is least likely to be swapped."""
    if not layout.hand.okeys or size(layout.hand) <= keep:
        return layout
    best, at, place = 0, 0, 0
    for index, meld in enumerate(layout.table):
        for face in each(lowest(meld.fits) if meld.kind == GROUP else meld.fits):
            space, following = room(view.house, meld, face), beyond(meld, face) & layout.hand.ones
            merit = 5 - copies(view.unseen, face)
            if following:
                merit = 10 + worth(following) if space > 1 else 1
            if space > 0 and merit > best:
                best, at, place = merit, index, face
    if not best:
        return layout
    return _after(layout, Step(LAY_OFF, at, OKEY, place, extended(layout.table[at], place, OKEY)))


def _after(layout: Layout, step: Step) -> Layout:
    """A lay-off or a swap."""
    table, steps = layout.table.copy(), layout.steps.copy()
    table[step.at] = step.after
    steps.append(step)
    return Layout(hand_after(layout.hand, step), table, steps, layout.opened, layout.first)


def _first(layout: Layout) -> Layout:
    return Layout(layout.hand, layout.table, layout.steps, layout.opened, len(layout.steps))
