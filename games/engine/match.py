"""The whole truth about a match, hidden tiles included. It never changes: an event gives a new one."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from games.engine.events import SEATS, Entry, Level, Scores, Sitter, Turn
from games.engine.options import ClassicRules, Rules
from games.engine.round import Round

Status: TypeAlias = Literal["waiting", "playing", "finished", "abandoned"]

NOBODY = Turn(None, "ended", None)
# The bot that plays for a person who is away, and takes a seat that nobody else does.
STAND_IN: Level = "medium"


@dataclass(frozen=True, slots=True)
class Pause:
    """`clock_left` is what remained of the turn or the break, if it had a deadline."""

    since: datetime
    ends_at: datetime
    clock_left: timedelta | None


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
    pause_asked: tuple[int, ...] = ()
    pause: Pause | None = None
    # How long the pauses that have ended took in all, and when the last one of this round ended.
    paused_ms: int = 0
    unpaused_at: datetime | None = None
    last_round: Entry | None = None
    ranks: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def present(self) -> tuple[int, ...]:
        """The seats of the people who are not away."""
        return tuple(seat for seat in SEATS if (sitter := self.sitters[seat]) and not (sitter.bot or sitter.away))

    @property
    def pause_agreed(self) -> bool:
        return bool(self.pause_asked) and self.pause is None and self.pause_asked == self.present

    @property
    def dealt(self) -> Round:
        """The current round, for callers that know there is one."""
        assert self.round is not None
        return self.round

    @property
    def bot_on_turn(self) -> Level | None:
        if self.turn.seat is None or self.pause:
            return None
        sitter = self.sitter(self.turn.seat)
        return sitter.bot or (STAND_IN if sitter.away else None)

    def sitter(self, seat: int) -> Sitter:
        sitter = self.sitters[seat]
        assert sitter is not None
        return sitter
