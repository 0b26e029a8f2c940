"""Moves as clients write them."""

from functools import lru_cache
from typing import Annotated, TypeAlias, get_args

import msgspec

from games.api.fields import TileList, TileText, reading_tiles
from games.engine import moves
from games.engine.moves import MeldKind, Move, RunEnd, Source
from games.engine.notation import read_tile, read_tiles
from games.store.racks import SLOTS
from okeyserver.http.components import define
from okeyserver.http.parsing import Fields, Seq

MAX_MELDS = 11


class _Move(Fields, tag_field="type", omit_defaults=True, kw_only=True):
    expected_seq: Seq | None = None
    """The `seq` of the view that the move was chosen from. If play has gone on since, the answer is `409 stale`."""
    slot: Annotated[int, msgspec.Meta(ge=0, le=SLOTS - 1)] | None = None
    """The slot of the rack that the tile goes to or comes from."""


class DrawMove(_Move, tag="draw"):
    """Take a tile."""

    source: Source
    """Whether to draw from the pile or take the last discard."""


class DiscardMove(_Move, tag="discard"):
    """Throw a tile, which ends the turn."""

    tile: TileText
    """The tile to throw."""


class ShowMove(_Move, tag="show"):
    """Show the indicator's twin, in the classic family."""


class FinishMove(_Move, tag="finish"):
    """Win the round, in the classic family."""

    tile: TileText
    """The fifteenth tile, which is thrown."""


class ProposedMeld(Fields):
    """In a run written upwards or downwards, an okey's place fixes its value. Another order must have one reading."""

    kind: MeldKind
    """What kind of set it is."""
    tiles: TileList
    """Its tiles, as a list or as one string."""


class MeldMove(_Move, tag="meld"):
    """Lay sets on the table, in 101. `legal_moves` offers only one of the melds that are possible."""

    melds: Annotated[list[ProposedMeld], msgspec.Meta(min_length=1, max_length=MAX_MELDS)]
    """The sets to lay. An opening must be laid in one move."""


class LayOffMove(_Move, tag="lay_off"):
    """Add a tile to a meld on the table, in 101."""

    meld: Seq
    """The meld's id."""
    tile: TileText
    """The tile to add."""
    end: RunEnd | None = None
    """The end of a run to add it to, where it would fit both."""


class SwapMove(_Move, tag="swap"):
    """Take an okey from a meld, in 101."""

    meld: Seq
    """The meld's id."""
    tile: TileText
    """The tile to put in its place."""


class ReturnMove(_Move, tag="return"):
    """Give back the discard that you took, in 101."""


_AnyMove: TypeAlias = DrawMove | DiscardMove | ShowMove | FinishMove | MeldMove | LayOffMove | SwapMove | ReturnMove
MoveShape: TypeAlias = Annotated[_AnyMove, "Move"]
define("Move", "What a player can do on their turn.", lambda: _AnyMove)

_SHAPES = {shape.__struct_config__.tag: shape for shape in get_args(_AnyMove)}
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
