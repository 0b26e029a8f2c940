"""What a rule engine has to answer. Seats, turns, clocks and the log are common to all, and live in `table`."""

from dataclasses import dataclass
from typing import Protocol

from games.engine.events import Event, GameReason, HandKind, Line, MoveEvent, RoundReason, Scores
from games.engine.match import Match
from games.engine.moves import Move
from games.engine.sight import Sight
from games.engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a round ends. `lines` are the score changes not yet made; a team's change is listed at both its seats."""

    reason: RoundReason
    winner: int | None = None
    lines: tuple[Line, ...] = ()
    pot_taken: bool = False


class Referee(Protocol):
    dealer_tiles: int
    other_tiles: int
    pot_growth: int
    low_wins: bool

    def judge(self, match: Match, seat: int, move: Move) -> tuple[MoveEvent, *tuple[Event, ...]]:
        """The move's event and any fine, or a Refusal. It is known to be this seat's turn."""

    def outcome(self, match: Match, event: MoveEvent) -> Outcome | None:
        """Whether the round is over, given the match just after a move. If not, an empty pile is refilled."""

    def match_end(self, scores: Scores, deals: int, rounds_scored: int) -> GameReason | None: ...

    def legal_moves(self, sight: Sight) -> tuple[Move, ...]:
        """For the seat on turn."""

    def timeout_move(self, sight: Sight) -> Move:
        """A harmless move toward the end of the turn."""

    def arrange(self, hand: Tiles, okey: Tile, kind: HandKind) -> tuple[tuple[Tiles, ...], Tiles]:
        """The hand's best sets or pairs, and the tiles left over, for sorting a rack."""
