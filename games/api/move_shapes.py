"""Moves as clients write them."""

from functools import lru_cache
from typing import Annotated, TypeAlias, get_args

import msgspec

from games.api.fields import TileList, TileText, reading_tiles
from games.engine import moves
from games.engine.moves import MeldKind, Move, RunEnd, Source
from games.engine.notation import read_tile, read_tiles
from games.store.racks import SLOTS
from okeyserver.http.parsing import Fields, Seq

MAX_MELDS = 11


class _Move(Fields, tag_field="type", omit_defaults=True, kw_only=True):
    expected_seq: Seq | None = None
    slot: Annotated[int, msgspec.Meta(ge=0, le=SLOTS - 1)] | None = None


class DrawMove(_Move, tag="draw"):
    source: Source


class DiscardMove(_Move, tag="discard"):
    tile: TileText


class ShowMove(_Move, tag="show"):
    pass


class FinishMove(_Move, tag="finish"):
    tile: TileText


class ProposedMeld(Fields):
    """In a run written upwards or downwards, an okey's place fixes its value. Another order must have one reading."""

    kind: MeldKind
    tiles: TileList


class MeldMove(_Move, tag="meld"):
    melds: Annotated[list[ProposedMeld], msgspec.Meta(min_length=1, max_length=MAX_MELDS)]


class LayOffMove(_Move, tag="lay_off"):
    meld: Seq
    tile: TileText
    end: RunEnd | None = None


class SwapMove(_Move, tag="swap"):
    meld: Seq
    tile: TileText


class ReturnMove(_Move, tag="return"):
    pass


MoveShape: TypeAlias = DrawMove | DiscardMove | ShowMove | FinishMove | MeldMove | LayOffMove | SwapMove | ReturnMove

_SHAPES = {shape.__struct_config__.tag: shape for shape in get_args(MoveShape)}
_MOVES = {move.TYPE: move for move in get_args(Move)}


def read_move(shape: MoveShape) -> Move:
    if isinstance(shape, MeldMove):
        with reading_tiles("melds"):
            return moves.LayMelds(tuple(moves.NewMeld(meld.kind, read_tiles(meld.tiles)) for meld in shape.melds))
    kind = _MOVES[shape.__struct_config__.tag]
    given = {name: getattr(shape, name) for name in kind.__slots__}
    if "tile" in given:
        with reading_tiles("tile"):
            given["tile"] = read_tile(given["tile"])
    move: Move = kind(**given)
    return move


@lru_cache(maxsize=1024)
def shape_of(move: Move) -> MoveShape:
    """Views share the answer, so it must not be changed."""
    if isinstance(move, moves.LayMelds):
        return MeldMove([ProposedMeld(meld.kind, list(meld.tiles)) for meld in move.melds])
    shape: MoveShape = _SHAPES[move.TYPE](**{name: getattr(move, name) for name in move.__slots__})
    return shape
