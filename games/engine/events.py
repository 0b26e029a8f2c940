"""What can happen in a game. Events record outcomes in full, so replaying them needs no rule.

These fields are a stored format. A new one needs a default; any other change needs a new version in the codec.
`Line.figures`, `Fined.why` and `Fined.melds` are None in logs from before they existed, and are then not written out.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal, TypeAlias, get_args

from games.engine.moves import MeldKind, RunEnd, Source
from games.engine.option import OptionValues
from games.engine.tiles import Tile, Tiles

Level: TypeAlias = Literal["easy", "medium", "hard"]
Phase: TypeAlias = Literal["draw", "discard", "ended"]
HandKind: TypeAlias = Literal["sets", "pairs"]
RoundReason: TypeAlias = Literal["finish", "pile_empty", "turn_limit", "void", "match_over"]
GameReason: TypeAlias = Literal["score", "rounds", "abandoned", "admin"]
FineReason: TypeAlias = Literal["okey", "playable", "returned", "fed"]
Doubling: TypeAlias = Literal["opened_pairs", "pairs", "elden", "okey", "red_black"]
Scores: TypeAlias = tuple[int, ...]

SEATS = range(4)


@dataclass(frozen=True, slots=True)
class Turn:
    """Who moves next. Once the round has ended nobody does, and `deadline` is the next deal."""

    seat: int | None
    phase: Phase
    deadline: datetime | None


@dataclass(frozen=True, slots=True)
class Figures:
    """A score line's sum: `base` and `okeys`, doubled once for each of `doublings`, plus `flat_okeys` and `spared`.

    All four numbers are points. `spared` is what a score did not lose, because it can fall no further. `fines` gives
    the reason for each fine in `base`.
    """

    base: int
    okeys: int = 0
    doublings: tuple[Doubling, ...] = ()
    flat_okeys: int = 0
    spared: int = 0
    fines: tuple[FineReason, ...] = ()

    @property
    def total(self) -> int:
        return ((self.base + self.okeys) << len(self.doublings)) + self.flat_okeys + self.spared


@dataclass(frozen=True, slots=True)
class Line:
    """One change to one seat's score."""

    seat: int
    cause: str
    delta: int
    figures: Figures | None = None


@dataclass(frozen=True, slots=True)
class Meld:
    """A set on the table in 101."""

    id: int
    seat: int
    kind: MeldKind
    tiles: Tiles


@dataclass(frozen=True, slots=True)
class Sitter:
    """Who plays a seat, and how present they have been."""

    bot: Level | None = None
    away: bool = False
    missed: int = 0
    turns: int = 0
    auto_turns: int = 0


@dataclass(frozen=True, slots=True)
class Carried:
    """All that outlives a round and is not in the deal itself, so that a replay can start at any deal."""

    variant: str
    rules: OptionValues
    commitment: str
    entropy: str
    turn_seconds: int | None
    break_seconds: float
    sitters: tuple[Sitter | None, ...]
    rounds_scored: int
    pause_asked: tuple[int, ...] = ()
    paused_ms: int = 0


@dataclass(frozen=True, slots=True)
class GameCreated:
    TYPE: ClassVar[str] = "game_created"
    variant: str
    rules: OptionValues
    commitment: str


@dataclass(frozen=True, slots=True)
class SeatTaken:
    TYPE: ClassVar[str] = "seat_taken"
    seat: int
    bot: Level | None


@dataclass(frozen=True, slots=True)
class SeatLeft:
    TYPE: ClassVar[str] = "seat_left"
    seat: int
    bot: Level | None


@dataclass(frozen=True, slots=True)
class InvitationDeclined:
    TYPE: ClassVar[str] = "invitation_declined"
    seat: int


@dataclass(frozen=True, slots=True)
class ControlChanged:
    TYPE: ClassVar[str] = "control_changed"
    seat: int
    away: bool


@dataclass(frozen=True, slots=True)
class GameStarted:
    TYPE: ClassVar[str] = "game_started"
    entropy: str
    first_dealer: int
    turn_seconds: int | None
    break_seconds: float


@dataclass(frozen=True, slots=True)
class RoundDealt:
    TYPE: ClassVar[str] = "round_dealt"
    dealer: int
    indicator: Tile
    okey: Tile
    hands: tuple[Tiles, ...]
    pile: int
    pile_tiles: Tiles
    scores: Scores
    pot: int
    # An exported file leaves this out; judging the file again restores it.
    carried: Carried | None = None


@dataclass(frozen=True, slots=True)
class TileDrawn:
    TYPE: ClassVar[str] = "tile_drawn"
    seat: int
    source: Source
    tile: Tile


@dataclass(frozen=True, slots=True)
class TileDiscarded:
    TYPE: ClassVar[str] = "tile_discarded"
    seat: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class IndicatorShown:
    TYPE: ClassVar[str] = "indicator_shown"
    seat: int
    tile: Tile
    scores: Scores
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class HandFinished:
    TYPE: ClassVar[str] = "hand_finished"
    seat: int
    tile: Tile
    kind: HandKind
    sets: tuple[Tiles, ...]


@dataclass(frozen=True, slots=True)
class TilesMelded:
    TYPE: ClassVar[str] = "tiles_melded"
    seat: int
    melds: tuple[Meld, ...]
    points: int


@dataclass(frozen=True, slots=True)
class TileLaidOff:
    TYPE: ClassVar[str] = "tile_laid_off"
    seat: int
    meld: int
    tile: Tile
    end: RunEnd | None


@dataclass(frozen=True, slots=True)
class OkeySwapped:
    TYPE: ClassVar[str] = "okey_swapped"
    seat: int
    meld: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class TileReturned:
    TYPE: ClassVar[str] = "tile_returned"
    seat: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class Fined:
    """`seat` pays. `melds` are the ids of those that the tile fits, or for `fed` of those that it opened in."""

    TYPE: ClassVar[str] = "fined"
    seat: int
    tile: Tile
    points: int
    why: FineReason | None = None
    melds: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class PileRefilled:
    TYPE: ClassVar[str] = "pile_refilled"
    pile: int
    pile_tiles: Tiles


@dataclass(frozen=True, slots=True)
class ClockRestarted:
    """The server was out, so the player on turn gets a whole turn again."""

    TYPE: ClassVar[str] = "clock_restarted"


@dataclass(frozen=True, slots=True)
class PauseAsked:
    TYPE: ClassVar[str] = "pause_asked"
    seat: int


@dataclass(frozen=True, slots=True)
class PauseWithdrawn:
    TYPE: ClassVar[str] = "pause_withdrawn"
    seat: int


@dataclass(frozen=True, slots=True)
class PauseStarted:
    TYPE: ClassVar[str] = "pause_started"
    ends_at: datetime


@dataclass(frozen=True, slots=True)
class PauseEnded:
    """`by` is the seat that ended it, or None if its time ran out."""

    TYPE: ClassVar[str] = "pause_ended"
    by: int | None


@dataclass(frozen=True, slots=True)
class RoundEnded:
    TYPE: ClassVar[str] = "round_ended"
    reason: RoundReason
    winner: int | None
    scores: Scores
    lines: tuple[Line, ...]
    hands: tuple[Tiles, ...]
    seed: str | None
    pot: int


@dataclass(frozen=True, slots=True)
class GameEnded:
    TYPE: ClassVar[str] = "game_ended"
    reason: GameReason
    scores: Scores
    ranks: tuple[int, ...]
    winners: tuple[int, ...]


MoveEvent: TypeAlias = (
    TileDrawn | TileDiscarded | IndicatorShown | HandFinished | TilesMelded | TileLaidOff | OkeySwapped | TileReturned
)
SeatEvent: TypeAlias = SeatTaken | SeatLeft | InvitationDeclined | ControlChanged
TableEvent: TypeAlias = GameCreated | SeatEvent | GameStarted | ClockRestarted | GameEnded
PauseEvent: TypeAlias = PauseAsked | PauseWithdrawn | PauseStarted | PauseEnded
Event: TypeAlias = TableEvent | PauseEvent | RoundDealt | MoveEvent | Fined | PileRefilled | RoundEnded

EVENT_TYPES: dict[str, type[Event]] = {kind.TYPE: kind for kind in get_args(Event)}


@dataclass(frozen=True, slots=True)
class Entry:
    """An event in its place in the log. `auto` marks a move made for an absent player."""

    seq: int
    at: datetime
    round: int | None
    event: Event
    next: Turn | None = None
    auto: bool = False
