"""One deal and all that has been played of it, hidden tiles included."""

from dataclasses import dataclass, field
from typing import TypeVar

from games.engine.events import Line
from games.engine.sight import Act
from games.engine.tiles import Tile, Tiles
from games.engine.yuzbir.board import Board

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    dealer: int
    indicator: Tile
    okey: Tile
    # Kept out of repr, so that no traceback or log line can show them.
    hands: tuple[Tiles, ...] = field(repr=False)
    pile: Tiles = field(repr=False)
    board: Board | None = None
    discards: tuple[Tiles, ...] = ((), (), (), ())
    taken: tuple[Tiles, ...] = ((), (), (), ())
    shown: int | None = None
    moved: frozenset[int] = frozenset()
    throws: int = 0
    refills: int = 0
    lines: tuple[Line, ...] = ()
    history: tuple[Act, ...] = ()


def put(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
