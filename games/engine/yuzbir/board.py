"""What lies open on the table in a round of 101. All of it is public."""

from dataclasses import dataclass, field

from games.engine.events import FineReason, HandKind, Meld
from games.engine.moves import RunEnd
from games.engine.options import YuzbirRules
from games.engine.tiles import Tile


@dataclass(frozen=True, slots=True)
class Board:
    melds: tuple[Meld, ...] = ()
    opened: tuple[HandKind | None, ...] = (None, None, None, None)
    fines: tuple[int, ...] = (0, 0, 0, 0)
    fined_for: tuple[tuple[int, FineReason], ...] = ()  # a seat and a reason, once for each fine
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
        return max(self.rules.opening_points, self.most_points + 1 if self.rules.escalating else 0)

    @property
    def pairs_needed(self) -> int:
        return max(self.rules.opening_pairs, self.most_pairs + 1 if self.rules.escalating else 0)

    def meld(self, meld_id: int) -> Meld:
        """Sets are numbered from 1, in the order laid."""
        return self.melds[meld_id - 1]
