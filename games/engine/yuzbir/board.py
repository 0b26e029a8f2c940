"""What lies open on the table in a round of 101. All of it is public."""

from dataclasses import dataclass

from games.engine.events import HandKind, Meld
from games.engine.tiles import Tile


@dataclass(frozen=True, slots=True)
class Board:
    melds: tuple[Meld, ...] = ()
    opened: tuple[HandKind | None, ...] = (None, None, None, None)
    fines: tuple[int, ...] = (0, 0, 0, 0)
    must_use: Tile | None = None
    points_needed: int = 101
    pairs_needed: int = 5
