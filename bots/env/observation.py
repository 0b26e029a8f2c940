"""Turns what a seat sees into numbers. Trained agents depend on their order, so a new field can only go at the end."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate
from operator import itemgetter
from struct import Struct
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bots.env.actions import MOST_MELDS
from bots.env.decision import Decision
from bots.env.slots import SLOTS, slots_for
from games.engine.events import SEATS, HandKind, Meld
from games.engine.moves import MeldKind, NewMeld, Swap
from games.engine.tiles import COLOURS, Tile, Tiles, colour, face_of
from games.engine.yuzbir.board import Board
from games.engine.yuzbir.melds import numbers

Observation: TypeAlias = dict[str, NDArray[Any]]

MELD_CELLS = 12
_ANY_SCORE = 10_000_000


class Field(NamedTuple):
    size: int
    high: int
    low: int = 0


# Tiles are counted in planes, which have a cell for each slot.
CLASSIC = {
    "hand": Field(SLOTS, 2),
    "indicator": Field(SLOTS, 1),
    "tops": Field(4 * SLOTS, 1),
    "discards": Field(4 * SLOTS, 2),
    "taken": Field(4 * SLOTS, 100),
    "turn": Field(4, 1),
    "dealer": Field(4, 1),
    "shown": Field(4, 1),
    "scores": Field(4, _ANY_SCORE, -_ANY_SCORE),
    "hand_sizes": Field(4, 22),
    "drawing": Field(1, 1),
    "pile": Field(1, 106),
    "acts": Field(1, 1000),
    "pot": Field(1, 1000),
    "round": Field(1, 100),
    "rounds_scored": Field(1, 100),
}
YUZBIR = CLASSIC | {
    "opened_sets": Field(4, 1),
    "opened_pairs": Field(4, 1),
    "fines": Field(4, _ANY_SCORE),
    "points_needed": Field(1, 300),
    "pairs_needed": Field(1, 11),
    "just_opened": Field(1, 1),
    "gave_back": Field(1, 1),
    "drafted_points": Field(1, 300),
    "swapping": Field(1, 1),
    "table": Field(SLOTS, 2),
    "fined": Field(SLOTS, 1),
    "must_use": Field(SLOTS, 1),
    "drafted": Field(SLOTS, 2),
    "placing": Field(SLOTS, 1),
    "melds": Field(MOST_MELDS * MELD_CELLS, 13),
    "owners": Field(MOST_MELDS, 4),
    "laid_off": Field(MOST_MELDS * 2, 10),
}


def slices_of(fields: Mapping[str, Field]) -> dict[str, slice]:
    ends = accumulate(field.size for field in fields.values())
    return {name: slice(end - field.size, end) for (name, field), end in zip(fields.items(), ends, strict=True)}


_AT = {name: cells.start for name, cells in slices_of(YUZBIR).items()}
_CLASSIC_SIZE, _YUZBIR_SIZE = (sum(field.size for field in fields.values()) for fields in (CLASSIC, YUZBIR))
_INDICATOR = _AT["indicator"]
_FIGURES_OFFSET = _AT["turn"] * np.float32().itemsize
_CLASSIC_FIGURES, _YUZBIR_FIGURES = (Struct(f"{end - _AT['turn']}f") for end in (_CLASSIC_SIZE, _AT["table"]))

# Each of these is listed by the seat that looks, whose observation has the seats in turn order from its own.
_ORDERS = [[(own + step) % 4 for step in SEATS] for own in SEATS]
_AROUND = [itemgetter(*order) for order in _ORDERS]
_WHICH = [{seat: tuple(int(seat == each) for each in order) for seat in (*SEATS, None)} for order in _ORDERS]
_OWNERS = [bytes.maketrans(bytes(order), bytes((1, 2, 3, 4))) for order in _ORDERS]
_PLANES_BY_SEAT = [
    [(seat, *(_AT[name] + step * SLOTS for name in ("tops", "discards", "taken"))) for step, seat in enumerate(order)]
    for order in _ORDERS
]


def space_of(fields: Mapping[str, Field], actions: int) -> spaces.Dict:
    sizes, high, low = np.array([*fields.values()]).T
    cells = spaces.Box(np.repeat(low, sizes).astype(np.float32), np.repeat(high, sizes).astype(np.float32))
    return spaces.Dict({"observation": cells, "action_mask": spaces.Box(0, 1, (actions,), np.int8)})


def observation_of(decision: Decision) -> Observation:
    sight, slots = decision.sight, decision.slots
    mask = bytearray(len(decision.names))
    for action in decision.allowed:
        mask[action] = 1
    # Counting in bytes and converting once is several times as quick as writing cells through NumPy.
    counts = bytearray(_CLASSIC_SIZE if sight.board is None else _YUZBIR_SIZE)
    for tile in sight.hand:
        counts[slots[tile]] += 1
    counts[_INDICATOR + slots[sight.indicator]] = 1
    for seat, top, discards, taken in _PLANES_BY_SEAT[sight.seat]:
        if stack := sight.discards[seat]:
            counts[top + slots[stack[-1]]] = 1
            for tile in stack:
                counts[discards + slots[tile]] += 1
        for tile in sight.taken[seat]:
            counts[taken + slots[tile]] += 1
    if sight.board is not None:
        _count_board(counts, sight.board, decision)
    cells = np.frombuffer(counts, np.uint8).astype(np.float32)
    _write_figures(cells.data, decision)
    return {"observation": cells, "action_mask": np.frombuffer(mask, np.int8)}


def _write_figures(cells: memoryview, decision: Decision) -> None:
    sight = decision.sight
    board, around, which = sight.board, _AROUND[sight.seat], _WHICH[sight.seat]
    figures = which[sight.turn] + which[sight.dealer] + which[sight.shown]
    figures += around(sight.scores) + around(sight.hand_sizes)
    figures += (sight.phase == "draw", sight.pile, len(sight.history), sight.pot, sight.round, sight.rounds_scored)
    if board is None:
        _CLASSIC_FIGURES.pack_into(cells, _FIGURES_OFFSET, *figures)
        return
    figures += _openings(around(board.opened)) + around(board.fines)
    figures += (board.points_needed, board.pairs_needed, board.just_opened, board.gave_back)
    figures += (decision.drafted_points, isinstance(decision.placing, Swap))
    _YUZBIR_FIGURES.pack_into(cells, _FIGURES_OFFSET, *figures)


@cache
def _openings(opened: tuple[HandKind | None, ...]) -> tuple[bool, ...]:
    return tuple(kind == each for kind in ("sets", "pairs") for each in opened)


def _count_board(counts: bytearray, board: Board, decision: Decision) -> None:
    sight, slots = decision.sight, decision.slots
    for tile in decision.position.fined_tiles():
        counts[_AT["fined"] + slots[tile]] = 1
    if board.must_use:
        counts[_AT["must_use"] + slots[board.must_use]] = 1
    if decision.placing:
        counts[_AT["placing"] + slots[decision.placing.tile]] = 1
    if not board.melds and not decision.drafted:
        return
    table, rows, seats = _table(board.melds, sight.okey)
    counts[_AT["table"] : _AT["table"] + SLOTS] = table
    counts[_AT["owners"] : _AT["owners"] + len(seats)] = seats.translate(_OWNERS[sight.seat])
    for meld, end in board.laid_off:
        counts[_AT["laid_off"] + 2 * (meld - 1) + (end == "low")] += 1
    for new in decision.drafted:
        rows += _row(new.kind, new.tiles, sight.okey)
        for tile in new.tiles:
            counts[_AT["drafted"] + slots[tile]] += 1
    counts[_AT["melds"] : _AT["melds"] + len(rows)] = rows


@lru_cache(maxsize=256)
def _table(melds: tuple[Meld, ...], okey: Tile) -> tuple[bytearray, bytes, bytes]:
    """The plane of the tiles on the table, the melds' rows, and their seats."""
    plane, slots = bytearray(SLOTS), slots_for(okey, False)
    for meld in melds:
        for tile in meld.tiles:
            plane[slots[tile]] += 1
    return plane, b"".join([_row(meld.kind, meld.tiles, okey) for meld in melds]), bytes([meld.seat for meld in melds])


@lru_cache(maxsize=4096)
def _row(kind: MeldKind, tiles: Tiles, okey: Tile) -> bytes:
    colours = [colour(face_of(tile, okey)) for tile in tiles if tile != okey]
    okeys = [place for place, tile in enumerate(tiles, 1) if tile == okey]
    counts = numbers(NewMeld(kind, tiles), okey)
    kinds = (kind == "run", kind == "group", kind == "pair")
    return bytes((*kinds, *map(colours.__contains__, COLOURS), counts[0], counts[-1], len(tiles), *(*okeys, 0, 0)[:2]))
