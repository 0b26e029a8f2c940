"""What lies open on the table in a round of 101. All of it is public."""

from dataclasses import dataclass

from games.engine.events import HandKind, Meld
from games.engine.moves import RunEnd
from games.engine.tiles import Tile


@dataclass(frozen=True, slots=True)
class Board:
    melds: tuple[Meld, ...] = ()
    opened: tuple[HandKind | None, ...] = (None, None, None, None)
    fines: tuple[int, ...] = (0, 0, 0, 0)
    must_use: Tile | None = None
    points_needed: int = 101
    pairs_needed: int = 5
    # The rest is about the turn of whoever drew last.
    just_opened: bool = False
    gave_back: bool = False
    laid_off: tuple[tuple[int, RunEnd], ...] = ()  # a run's id and end, once for each tile

    def meld(self, meld_id: int) -> Meld:
        """Sets are numbered from 1, in the order laid."""
        return self.melds[meld_id - 1]
