"""What each event does to the board and to the mover's hand. Nothing here judges."""

from dataclasses import replace
from typing import TypeAlias

from games.engine.events import (
    Event,
    Fined,
    HandKind,
    OkeySwapped,
    TileDrawn,
    TileLaidOff,
    TileReturned,
    TilesMelded,
)
from games.engine.options import YuzbirRules
from games.engine.tiles import Tile, Tiles, without
from games.engine.yuzbir.board import Board
from games.engine.yuzbir.melds import swaps, tiles_of

Laid: TypeAlias = TilesMelded | TileLaidOff | OkeySwapped


def hand_after(hand: Tiles, event: Laid | TileReturned, okey: Tile) -> Tiles:
    if isinstance(event, TilesMelded):
        return without(hand, *tiles_of(event.melds))
    rest = without(hand, event.tile)
    return (*rest, okey) if isinstance(event, OkeySwapped) else rest


def board_after(board: Board, event: Event, okey: Tile, rules: YuzbirRules) -> Board:
    match event:
        case TileDrawn(_, source, tile):
            must_use = tile if source == "discard" else None
            return replace(board, must_use=must_use, just_opened=False, gave_back=False, laid_off=())
        case TileReturned():
            return replace(board, must_use=None, gave_back=True)
        case TilesMelded(seat, melds):
            if board.opened[seat] is None:
                board = _opened(board, event, rules)
            return replace(board, melds=board.melds + melds, must_use=None)
        case TileLaidOff(_, meld_id, tile, end):
            tiles = board.meld(meld_id).tiles
            board = _with_tiles(board, meld_id, (tile, *tiles) if end == "low" else (*tiles, tile))
            return replace(board, laid_off=(*board.laid_off, (meld_id, end))) if end else board
        case OkeySwapped(_, meld_id, tile):
            meld = board.meld(meld_id)
            place = swaps(meld, okey)[tile]
            return _with_tiles(board, meld_id, (*meld.tiles[:place], tile, *meld.tiles[place + 1 :]))
        case Fined(seat, _, points):
            return replace(board, fines=tuple(fine + points * (at == seat) for at, fine in enumerate(board.fines)))
    return board


def _opened(board: Board, opening: TilesMelded, rules: YuzbirRules) -> Board:
    kind: HandKind = "pairs" if opening.melds[0].kind == "pair" else "sets"
    opened = tuple(kind if seat == opening.seat else was for seat, was in enumerate(board.opened))
    board = replace(board, opened=opened, just_opened=True)
    if not rules.escalating:
        return board
    if kind == "pairs":
        return replace(board, pairs_needed=max(board.pairs_needed, len(opening.melds) + 1))
    return replace(board, points_needed=max(board.points_needed, opening.points + 1))


def _with_tiles(board: Board, meld_id: int, tiles: Tiles) -> Board:
    melds = tuple(replace(meld, tiles=tiles) if meld.id == meld_id else meld for meld in board.melds)
    return replace(board, melds=melds, must_use=None)
