"""The whole truth about a match, hidden tiles included. It never changes: an event gives a new one."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypeAlias, TypeVar

from games.engine.events import Entry, Line, Scores, Sitter, Turn
from games.engine.options import ClassicRules, Rules
from games.engine.sight import Act
from games.engine.tiles import Tile, Tiles
from games.engine.yuzbir.board import Board

Status: TypeAlias = Literal["waiting", "playing", "finished", "abandoned"]
T = TypeVar("T")

NOBODY = Turn(None, "ended", None)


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


@dataclass(frozen=True, slots=True)
class Match:
    seq: int = 0
    variant: str = "classic"
    rules: Rules = field(default_factory=ClassicRules)
    commitment: str = ""
    status: Status = "waiting"
    sitters: tuple[Sitter | None, ...] = (None, None, None, None)
    entropy: str = ""
    turn_seconds: int | None = None
    break_seconds: float = 0
    scores: Scores = (0, 0, 0, 0)
    pot: int = 0
    rounds_scored: int = 0
    round: Round | None = None
    turn: Turn = NOBODY
    # Whether any move of this turn was made for its player.
    helped: bool = False
    # The latest move or deal. People coming and going do not count: that must neither delay nor spoil a move.
    moved_seq: int = 0
    moved_at: datetime | None = None
    last_round: Entry | None = None
    ranks: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def dealt(self) -> Round:
        """The current round, for callers that know there is one."""
        assert self.round is not None
        return self.round

    def sitter(self, seat: int) -> Sitter:
        sitter = self.sitters[seat]
        assert sitter is not None
        return sitter


def put(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
