"""What lies open on the table in a round of 101. All of it is public."""

from dataclasses import dataclass, field

from games.engine.events import HandKind, Meld
from games.engine.moves import RunEnd
from games.engine.options import YuzbirRules
from games.engine.tiles import Tile

OPENING_POINTS = 101
OPENING_PAIRS = 5


@dataclass(frozen=True, slots=True)
class Board:
    melds: tuple[Meld, ...] = ()
    opened: tuple[HandKind | None, ...] = (None, None, None, None)
    fines: tuple[int, ...] = (0, 0, 0, 0)
    must_use: Tile | None = None
    # The round's best opening of each kind.
    most_points: int = 0
    most_pairs: int = 0
    # The rest is about the turn of whoever drew last.
    just_opened: bool = False
    gave_back: bool = False
    laid_off: tuple[tuple[int, RunEnd], ...] = ()  # a run's id and end, once for each tile
    rules: YuzbirRules = field(default_factory=YuzbirRules, compare=False)

    @property
    def points_needed(self) -> int:
        return max(OPENING_POINTS, self.most_points + 1) if self.rules.escalating else OPENING_POINTS

    @property
    def pairs_needed(self) -> int:
        return max(OPENING_PAIRS, self.most_pairs + 1) if self.rules.escalating else OPENING_PAIRS

    def meld(self, meld_id: int) -> Meld:
        """Sets are numbered from 1, in the order laid."""
        return self.melds[meld_id - 1]
