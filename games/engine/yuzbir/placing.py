"""What each event does to the board and to the mover's hand. It is part of the fold, so it calls no rule."""

from typing import TypeAlias

from games.engine.events import (
    Event,
    Fined,
    HandKind,
    Meld,
    OkeySwapped,
    TileDrawn,
    TileLaidOff,
    TileReturned,
    TilesMelded,
)
from games.engine.tiles import NUMBERS, Tile, Tiles, face_of, number, without
from games.engine.values import replace
from games.engine.yuzbir.board import Board

Laid: TypeAlias = TilesMelded | TileLaidOff | OkeySwapped


def hand_after(hand: Tiles, event: Laid, okey: Tile) -> Tiles:
    if isinstance(event, TilesMelded):
        return without(hand, *(tile for meld in event.melds for tile in meld.tiles))
    rest = without(hand, event.tile)
    return (*rest, okey) if isinstance(event, OkeySwapped) else rest


def board_after(board: Board, event: Event, okey: Tile) -> Board:
    match event:
        case TileDrawn(_, source, tile):
            must_use = tile if source == "discard" else None
            return replace(board, must_use=must_use, just_opened=False, gave_back=False, laid_off=())
        case TileReturned():
            return replace(board, must_use=None, gave_back=True)
        case TilesMelded(seat, melds):
            if board.opened[seat] is None:
                board = _opened(board, event)
            return replace(board, melds=board.melds + melds, must_use=None)
        case TileLaidOff(_, meld_id, tile, end):
            tiles = board.meld(meld_id).tiles
            board = _with_tiles(board, meld_id, (tile, *tiles) if end == "low" else (*tiles, tile))
            return replace(board, laid_off=(*board.laid_off, (meld_id, end))) if end else board
        case OkeySwapped(_, meld_id, tile):
            meld = board.meld(meld_id)
            place = _okey_place(meld, tile, okey)
            return _with_tiles(board, meld_id, (*meld.tiles[:place], tile, *meld.tiles[place + 1 :]))
        case Fined(seat, tile, points, why):
            fines = tuple(fine + points * (at == seat) for at, fine in enumerate(board.fines))
            # Before a fine gave its reason, there were only these two.
            why = why or ("okey" if tile == okey else "playable")
            return replace(board, fines=fines, fined_for=(*board.fined_for, (seat, why)))
    return board


def _opened(board: Board, opening: TilesMelded) -> Board:
    kind: HandKind = "pairs" if opening.melds[0].kind == "pair" else "sets"
    opened = tuple(kind if seat == opening.seat else was for seat, was in enumerate(board.opened))
    board = replace(board, opened=opened, just_opened=True)
    if kind == "pairs":
        return replace(board, most_pairs=max(board.most_pairs, len(opening.melds)))
    return replace(board, most_points=max(board.most_points, opening.points))


def _okey_place(meld: Meld, tile: Tile, okey: Tile) -> int:
    """Which okey a swapped tile replaces: in a run the one at the tile's number, and elsewhere the first."""
    if meld.kind != "run":
        return meld.tiles.index(okey)
    place, plain = next((place, each) for place, each in enumerate(meld.tiles) if each != okey)
    return (place + number(face_of(tile, okey)) - number(face_of(plain, okey))) % len(NUMBERS)


def _with_tiles(board: Board, meld_id: int, tiles: Tiles) -> Board:
    melds = tuple(replace(meld, tiles=tiles) if meld.id == meld_id else meld for meld in board.melds)
    return replace(board, melds=melds, must_use=None)
