"""Translates between the engine's tiles and moves and the planner's masks."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bots.brain.yuzbir.plan.faces import FACES, OKEY, STEP, Hand, each, lowest, place_of, plus
from bots.brain.yuzbir.plan.layouts import LAY_OFF, Step
from bots.brain.yuzbir.plan.table import (
    CLOSED,
    GROUP,
    NO_LIMIT,
    PAIR,
    PAIRS,
    RUN,
    SETS,
    House,
    Meld,
    Seat,
    View,
    meld_of,
)
from games.engine import events
from games.engine.moves import LayOff, MeldKind, NewMeld, Swap
from games.engine.options import YuzbirRules
from games.engine.sight import Sight
from games.engine.tiles import COLOURS, FULL_SET, Tile, face_of
from games.engine.yuzbir.melds import tile_for, tiles_of
from games.engine.yuzbir.position import Position

_FACES = [f"{COLOURS[place % STEP]}{place // STEP + 1}" for place in range(FACES)]
_BITS = {face: 1 << place for place, face in enumerate(_FACES)}
_KINDS: dict[int, MeldKind] = {RUN: "run", GROUP: "group", PAIR: "pair"}
_OPENED = {None: CLOSED, "sets": SETS, "pairs": PAIRS}


def bit_of(tile: Tile, okey: Tile) -> int:
    return OKEY if tile == okey else _BITS[face_of(tile, okey)]


def tile_of(bit: int, okey: Tile) -> Tile:
    return okey if bit == OKEY else tile_for(_FACES[place_of(bit)], okey)


def house_of(rules: YuzbirRules) -> House:
    return House(
        teams=rules.teams,
        escalating=rules.escalating,
        lay_off_limit=rules.lay_off_limit or NO_LIMIT,
        limit_per_meld=rules.lay_off_limit_per == "meld",
        flat_okeys=rules.okey_in_hand == "flat",
        fines_closed=rules.playable_fine == "always",
        fines_open=rules.playable_fine != "never",
        swap_fine=rules.swap_fine,
        feeding_fine=rules.feeding_fine,
    )


def unseen_tiles(sight: Sight) -> Iterable[Tile]:
    seen = (sight.indicator, *sight.hand, *tiles_of(Position.of(sight).board.melds), *sum(sight.discards, ()))
    return (Counter(FULL_SET) - Counter(seen)).elements()


def view_of(sight: Sight, position: Position) -> View:
    """`position` is the sight's own, or one that its turn may come to."""
    board, okey = position.board, sight.okey
    laid_off = board.laid_off
    table = [
        _meld(meld, okey, laid_off.count((meld.id, "low")), laid_off.count((meld.id, "high"))) for meld in board.melds
    ]

    def seat(step: int) -> Seat:
        at, threw, last, fits = (sight.seat + step) % 4, 0, 0, 0
        for act in sight.history:
            if act.seat == at and act.did == "threw" and act.tile:
                last = bit_of(act.tile, okey)
                threw |= last
        # Nobody has yet had the chance to lay off on an opening of this turn.
        if step or not board.just_opened:
            for meld, masks in zip(board.melds, table, strict=True):
                fits |= masks.fits if meld.seat == at else 0
        return Seat(_OPENED[board.opened[at]], sight.hand_sizes[at], threw, last, fits)

    return View(
        house=house_of(position.rules),
        hand=hand_of(position.hand, okey),
        taken=bit_of(board.must_use, okey) if board.must_use else 0,
        unseen=hand_of(unseen_tiles(sight), okey),
        pile=sight.pile,
        table=table,
        seats=(seat(0), seat(1), seat(2), seat(3)),
        points_needed=board.points_needed,
        pairs_needed=board.pairs_needed,
        just_opened=board.just_opened,
    )


def new_meld(meld: Meld, okey: Tile) -> NewMeld:
    if meld.kind == RUN:
        bits = [face if face & meld.plain else OKEY for face in each(meld.plain | meld.wild)]
    else:
        bits = each(meld.plain) * (2 if meld.kind == PAIR and not meld.okeys else 1) + [OKEY] * meld.okeys
    return NewMeld(_KINDS[meld.kind], tuple(tile_of(bit, okey) for bit in bits))


def single_move(step: Step, okey: Tile) -> LayOff | Swap:
    tile, meld = tile_of(step.tile, okey), step.after
    if step.kind != LAY_OFF:
        return Swap(step.at + 1, tile)
    if meld.kind != RUN:
        return LayOff(step.at + 1, tile)
    return LayOff(step.at + 1, tile, "low" if step.face == lowest(meld.plain | meld.wild) else "high")


def hand_of(tiles: Iterable[Tile], okey: Tile) -> Hand:
    hand = Hand(0, 0, 0)
    for tile in tiles:
        hand = plus(hand, bit_of(tile, okey))
    return hand


@lru_cache(maxsize=4096)
def _meld(meld: events.Meld, okey: Tile, low: int, high: int) -> Meld:
    bits = [bit_of(tile, okey) for tile in meld.tiles]
    plain, wild = sum(set(bits) - {OKEY}), 0
    if meld.kind == "run":
        first = lowest(plain) >> STEP * bits.index(lowest(plain))
        wild = sum(first << STEP * place for place, bit in enumerate(bits) if bit == OKEY)
    kind = next(kind for kind, name in _KINDS.items() if name == meld.kind)
    return meld_of(kind, plain, wild, bits.count(OKEY), low, high)
