"""The network's inputs for a hand that has opened or could: what it shows, what it holds back, and what is stuck."""

from typing import NamedTuple

from bots.brain.yuzbir.plan.faces import (
    EVERY_TILE,
    OKEY,
    STEP,
    Hand,
    chance,
    copies,
    each,
    highest,
    lowest,
    minus,
    near,
    place_of,
    size,
    thirds,
    total,
    worth,
)
from bots.brain.yuzbir.plan.layouts import MELD, Layout, hand_after
from bots.brain.yuzbir.plan.reading import Reading
from bots.brain.yuzbir.plan.table import (
    CLOSED,
    GROUP,
    ME,
    PAIRS,
    RUN,
    SETS,
    View,
    fined,
    may_pair,
    openers,
    playable,
)
from games.engine.yuzbir.scoring import NEVER_OPENED, OKEY_IN_HAND

OPENED_INPUTS = 52


class Shown(NamedTuple):
    """A layout of which some steps are held back for a later turn."""

    hand: Hand
    opened: int
    fits: int  # on the table as the others see it
    frees: int
    spare: int  # tiles held back that could join a new set instead
    later_fits: int  # once every step is made
    later_frees: int
    upwards: int  # those of `later_fits` that lie above a run
    downwards: int


def shown(view: View, layout: Layout, held: int) -> Shown:
    """`held` has a bit for each step that is not made."""
    hand, table, spare, opened = view.hand, view.table.copy(), 0, view.seats[ME].opened
    for place, step in enumerate(layout.steps):
        meld = step.after
        if held >> place & 1:
            if step.kind != MELD:
                spare |= step.tile & ~OKEY
            elif meld.tiles > 3:
                span = meld.plain | meld.wild
                spare |= meld.plain & (meld.plain if meld.kind == GROUP else lowest(span) | highest(span))
            continue
        hand, opened = hand_after(hand, step), layout.opened
        while len(table) <= step.at:
            table.append(meld)
        table[step.at] = meld
    fits, frees = playable(table)
    later_fits, later_frees = playable(layout.table)
    upwards = downwards = 0
    for meld in layout.table:
        if meld.kind == RUN:
            upwards |= meld.fits & -meld.plain
            downwards |= meld.fits & lowest(meld.plain) - 1
    return Shown(hand, opened, fits, frees, spare, later_fits, later_frees, upwards, downwards)


def counted(hand: Hand, opened: int, flat_okeys: bool) -> int:
    """What the hand scores if the pile runs out."""
    if opened == CLOSED:
        return NEVER_OPENED
    factor = 2 if opened == PAIRS else 1
    return factor * (total(hand.ones) + total(hand.twos)) + OKEY_IN_HAND * hand.okeys * (1 if flat_okeys else factor)


def about_opened(view: View, reading: Reading, layout: Layout, now: Shown, thrown: int) -> list[float]:
    """For the hand less `thrown`, which is one of the layout's or 0."""
    stuck, hand = minus(layout.hand, thrown), minus(now.hand, thrown)
    faces, okeys = stuck.ones, stuck.okeys
    count = size(stuck) - okeys
    sets, pairs = layout.opened == SETS, may_pair(view, layout.opened)
    shedding, bridged, okey_sheds = _shedding(faces, now, sets, pairs)
    finishing, doubling = _finishing(count, stuck, now, shedding, bridged, okey_sheds, sets)
    drawn, offered = reading.drawn, reading.offered
    free = ~fined(view.house, SETS, now.fits, now.frees)

    by_draw = by_room = points_by_draw = points_by_room = 0.0
    hardest = 1.0 if faces else 0.0
    for face in each(faces):
        outs = face << STEP & now.downwards | face >> STEP & now.upwards | (face if pairs else 0)
        outs |= thirds(face, faces | now.spare) if sets else 0
        draw, room = chance(drawn, outs), reading.fitting[place_of(face)]
        room += 0.1 * copies(view.unseen, face << STEP & now.downwards | face >> STEP & now.upwards)
        by_draw, by_room, hardest = by_draw + draw, by_room + room, min(hardest, draw + room)
        points_by_draw, points_by_room = points_by_draw + worth(face) * draw, points_by_room + worth(face) * room
    points = total(faces) + total(stuck.twos)
    waiting = now.opened == CLOSED
    hidden_fits = now.later_fits & ~now.fits

    inputs = [1.0 * (count == tiles) for tiles in range(6)]
    inputs += [3 * chance(drawn, shedding[tiles]) for tiles in range(1, 4)]
    inputs += [6 * chance(offered, shedding[tiles] & free) for tiles in range(1, 4)]
    inputs += [
        1.0,
        waiting,
        not sets,
        pairs,
        waiting and openers(view, CLOSED) == 3,
        min(count, 14) / 5,
        min(points, 120) / 25,
        worth(faces) / 10,
        worth(faces & ~highest(faces) | stuck.twos) / 10,
        worth(lowest(faces)) / 10,
        0 if waiting else min(counted(hand, now.opened, view.house.flat_okeys), 400) / 60,
        okeys,
        okeys > 0 and okey_sheds == 1,
        okeys > 0 and okey_sheds == 2,
        min(okeys, 1) * total(bridged | (faces & near(faces) if sets else 0)) / 20,
        min(okeys, 1) * 2 * chance(drawn, near(faces)) * sets,
        hand.okeys - okeys,
        size(hand) > size(stuck),
        0 if waiting else (size(hand) - size(stuck)) / 6,
        0 if waiting else (total(hand.ones) + total(hand.twos) - points) / 30,
        now.spare.bit_count() / 3,
        3 * chance(drawn, finishing),
        5 * chance(offered, finishing & free),
        3 * chance(drawn, doubling),
        5 * chance(offered, doubling & free),
        2 * by_draw,
        2 * by_room,
        4 * hardest,
        points_by_draw / 4,
        points_by_room / 4,
        bridged.bit_count() / 2,
        chance(drawn, near(faces)) * sets,
        stuck.twos.bit_count(),
        reading.mean_draw / 7,
        copies(view.unseen, now.fits) / 12,
        2 * chance(drawn, now.fits),
        copies(view.unseen, hidden_fits) / 6,
        copies(view.unseen, now.frees) / 2,
        10 * chance(drawn, now.later_frees | OKEY),
        (faces & now.later_fits).bit_count(),
    ]
    return inputs


def _shedding(faces: int, now: Shown, sets: bool, pairs: bool) -> tuple[list[int], int, int]:
    """The draws that let so many tiles be laid, themselves included, for each number up to 4.

    With them come the tiles that are one step from a run, and how many tiles an okey takes with it.
    """
    bridges = now.upwards & faces >> STEP | now.downwards & faces << STEP
    bridged = faces & (now.upwards << STEP | now.downwards >> STEP)
    two, three, four = bridges | (faces if pairs else 0), 0, 0
    okey_sheds = 1 if two else 0
    if sets:
        two |= thirds(faces, now.spare)
        three = thirds(faces, faces)
        four = faces << STEP & faces >> STEP & (faces << 2 * STEP | faces >> 2 * STEP)
        okey_sheds = 2 if three else 1 if two else 0
    okeys = OKEY | now.later_frees
    shedding = [EVERY_TILE, now.later_fits | okeys, two | (okeys if two else 0), three | (okeys if three else 0), four]
    return shedding, bridged, okey_sheds


def _finishing(
    count: int, stuck: Hand, now: Shown, shedding: list[int], bridged: int, okey_sheds: int, sets: bool
) -> tuple[int, int]:
    """The draws that go out, and those that do so with an okey. One tile has to be left for the last throw."""
    everything = _by(shedding, count + 1)
    finishing = _by(shedding, count) | (everything if now.spare or stuck.okeys else 0)
    if not stuck.okeys:
        return finishing, (OKEY | now.later_frees if count == 0 else 0)
    if okey_sheds == 2:
        finishing |= _by(shedding, count - 2)
    if bridged or okey_sheds == 1:
        finishing |= _by(shedding, count - 1)
    if sets and count == 2:
        finishing |= near(stuck.ones)
    return finishing, (finishing if stuck.okeys > 1 else everything)


def _by(shedding: list[int], tiles: int) -> int:
    return shedding[tiles] if 0 <= tiles < len(shedding) else 0
