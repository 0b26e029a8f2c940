"""What can happen in a game. Events record outcomes in full, so replaying them needs no rule.

These fields are a stored format. A new one needs a default; any other change needs a new version in the codec.
`Line.figures`, `Fined.why` and `Fined.melds` are None in logs from before they existed, and are then not written out.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, ClassVar, Literal, TypeAlias, get_args

from games.engine.moves import MeldKind, RunEnd, Source
from games.engine.option import OptionValues
from games.engine.options import VariantId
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
    """Who moves next."""

    seat: int | None
    """The seat on turn, or null once the round has ended."""
    phase: Phase
    """Whether that seat is to draw or to discard."""
    deadline: datetime | None
    """When the turn runs out, if it has a clock. Once the round has ended, it is the time of the next deal."""


@dataclass(frozen=True, slots=True)
class Figures:
    """A score line's sum: `base` and `okeys`, doubled once for each of `doublings`, plus `flat_okeys` and `spared`."""

    base: int
    """The points before doubling."""
    okeys: int = 0
    """The points for okeys left in hand that are doubled with the rest."""
    doublings: tuple[Doubling, ...] = ()
    """The reason for each doubling."""
    flat_okeys: int = 0
    """The points for okeys left in hand that are added after doubling."""
    spared: int = 0
    """The points that the score did not lose, because it can fall no further."""
    fines: tuple[FineReason, ...] = ()
    """The reason for each fine in `base`."""

    @property
    def total(self) -> int:
        return ((self.base + self.okeys) << len(self.doublings)) + self.flat_okeys + self.spared


@dataclass(frozen=True, slots=True)
class Line:
    """One change to one seat's score."""

    seat: int
    """The seat whose score changes."""
    cause: Annotated[str, "Cause"]
    """What the change is for."""
    delta: int
    """The points that are added, or taken away if negative."""
    figures: Figures | None = None
    """How `delta` adds up. A `pot` or `partner` line has none, nor has a line from the first release."""


@dataclass(frozen=True, slots=True)
class Meld:
    """A set on the table in 101."""

    id: int
    """Its number in the round, by which moves name it."""
    seat: int
    """The seat that laid it."""
    kind: MeldKind
    """What kind of set it is."""
    tiles: Tiles
    """Its tiles. A run goes from low to high."""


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
    """The table was set up."""

    TYPE: ClassVar[str] = "game_created"
    variant: VariantId
    """The variant that is played."""
    rules: OptionValues
    """The options that the game is played by."""
    commitment: str
    """The SHA-256 that fixes the shuffles in advance, in hex."""


@dataclass(frozen=True, slots=True)
class SeatTaken:
    """A person or a bot sat down. The view says who."""

    TYPE: ClassVar[str] = "seat_taken"
    seat: int
    """The seat that was taken."""
    bot: Level | None
    """The bot's level, or null for a person."""


@dataclass(frozen=True, slots=True)
class SeatLeft:
    """A seat was given up before the start."""

    TYPE: ClassVar[str] = "seat_left"
    seat: int
    """The seat that is open again."""
    bot: Level | None
    """The level of the bot that sat there, or null for a person."""


@dataclass(frozen=True, slots=True)
class InvitationDeclined:
    """A player turned down the seat that was kept for them."""

    TYPE: ClassVar[str] = "invitation_declined"
    seat: int
    """The seat that is open again."""


@dataclass(frozen=True, slots=True)
class ControlChanged:
    """A person went away, or came back."""

    TYPE: ClassVar[str] = "control_changed"
    seat: int
    """Their seat."""
    away: bool
    """Whether a bot plays for them from now on."""


@dataclass(frozen=True, slots=True)
class GameStarted:
    """Play began."""

    TYPE: ClassVar[str] = "game_started"
    entropy: str
    """What the players added to the shuffles."""
    first_dealer: int
    """The seat that deals first."""
    turn_seconds: int | None
    """The time for a person's whole turn, or null for no clock."""
    break_seconds: float
    """The time between rounds."""


@dataclass(frozen=True, slots=True)
class RoundDealt:
    """A round began."""

    TYPE: ClassVar[str] = "round_dealt"
    dealer: int
    """The seat that dealt."""
    indicator: Tile
    """The tile that was turned up."""
    okey: Tile
    """The tile that is wild in this round."""
    hands: tuple[Tiles, ...]
    """Each seat's tiles, with null for a hand that you may not see."""
    pile: int
    """How many tiles are in the pile."""
    pile_tiles: Tiles
    """The pile's tiles. They are given only in an ended round that is read whole, and in an export."""
    scores: Scores
    """Each seat's score as the round begins."""
    pot: int
    """The points in the pot, in Çanak."""
    # An exported file leaves this out; judging the file again restores it.
    carried: Carried | None = None


@dataclass(frozen=True, slots=True)
class TileDrawn:
    """A player took a tile."""

    TYPE: ClassVar[str] = "tile_drawn"
    seat: int
    """Who took it."""
    source: Source
    """Whether it came from the pile or was the last discard."""
    tile: Tile
    """The tile, or null where you may not see it."""


@dataclass(frozen=True, slots=True)
class TileDiscarded:
    """A player threw a tile."""

    TYPE: ClassVar[str] = "tile_discarded"
    seat: int
    """Who threw it."""
    tile: Tile
    """The tile that was thrown."""


@dataclass(frozen=True, slots=True)
class IndicatorShown:
    """A player showed the indicator's twin."""

    TYPE: ClassVar[str] = "indicator_shown"
    seat: int
    """Who showed it."""
    tile: Tile
    """The tile that was shown."""
    scores: Scores
    """Each seat's score afterwards."""
    lines: tuple[Line, ...]
    """What the show cost the others."""


@dataclass(frozen=True, slots=True)
class HandFinished:
    """A player finished, in the classic family."""

    TYPE: ClassVar[str] = "hand_finished"
    seat: int
    """Who finished."""
    tile: Tile
    """The fifteenth tile, which they threw."""
    kind: HandKind
    """Whether the hand is runs and groups, or pairs."""
    sets: tuple[Tiles, ...]
    """The winning hand, set by set."""


@dataclass(frozen=True, slots=True)
class TilesMelded:
    """A player laid sets on the table, in 101."""

    TYPE: ClassVar[str] = "tiles_melded"
    seat: int
    """Who laid them."""
    melds: tuple[Meld, ...]
    """The new melds."""
    points: int
    """What they add up to."""


@dataclass(frozen=True, slots=True)
class TileLaidOff:
    """A player added a tile to a meld, in 101."""

    TYPE: ClassVar[str] = "tile_laid_off"
    seat: int
    """Who added it."""
    meld: int
    """The meld's id."""
    tile: Tile
    """The tile that was added."""
    end: RunEnd | None
    """The end of the run that it went on, or null for a group."""


@dataclass(frozen=True, slots=True)
class OkeySwapped:
    """A player took an okey from a meld, in 101."""

    TYPE: ClassVar[str] = "okey_swapped"
    seat: int
    """Who took it."""
    meld: int
    """The meld's id."""
    tile: Tile
    """The tile that was put in its place."""


@dataclass(frozen=True, slots=True)
class TileReturned:
    """A player gave back the discard that they had taken, in 101."""

    TYPE: ClassVar[str] = "tile_returned"
    seat: int
    """Who gave it back."""
    tile: Tile
    """The tile that was given back."""


@dataclass(frozen=True, slots=True)
class Fined:
    """A move brought a fine, in 101."""

    TYPE: ClassVar[str] = "fined"
    seat: int
    """The seat that pays."""
    tile: Tile
    """The tile that was thrown or given back."""
    points: int
    """The size of the fine."""
    why: FineReason | None = None
    """What it is for. A fine from the first release does not say."""
    melds: tuple[int, ...] | None = None
    """The ids of the melds that the tile fits, or for `fed` of those that it opened in."""


@dataclass(frozen=True, slots=True)
class PileRefilled:
    """The discards were shuffled into a new pile."""

    TYPE: ClassVar[str] = "pile_refilled"
    pile: int
    """How many tiles the pile has now."""
    pile_tiles: Tiles
    """The pile's tiles. They are given only in an ended round that is read whole, and in an export."""


@dataclass(frozen=True, slots=True)
class ClockRestarted:
    """The server was out, so the player on turn gets a whole turn again."""

    TYPE: ClassVar[str] = "clock_restarted"


@dataclass(frozen=True, slots=True)
class PauseAsked:
    """A person asked for a pause."""

    TYPE: ClassVar[str] = "pause_asked"
    seat: int
    """Their seat."""


@dataclass(frozen=True, slots=True)
class PauseWithdrawn:
    """A person no longer asks for a pause."""

    TYPE: ClassVar[str] = "pause_withdrawn"
    seat: int
    """Their seat."""


@dataclass(frozen=True, slots=True)
class PauseStarted:
    """The game stopped."""

    TYPE: ClassVar[str] = "pause_started"
    ends_at: datetime
    """When it goes on at the latest."""


@dataclass(frozen=True, slots=True)
class PauseEnded:
    """The game goes on."""

    TYPE: ClassVar[str] = "pause_ended"
    by: int | None
    """The seat that ended the pause, or null if its time ran out."""


@dataclass(frozen=True, slots=True)
class RoundEnded:
    """A round is over."""

    TYPE: ClassVar[str] = "round_ended"
    reason: RoundReason
    """Why it ended."""
    winner: int | None
    """The seat that finished, if one did."""
    scores: Scores
    """Each seat's score afterwards."""
    lines: tuple[Line, ...]
    """Every change of score in the round, shows included."""
    hands: tuple[Tiles, ...]
    """The tiles that each seat was left with."""
    seed: str | None
    """The seed of the round's shuffle, or null for a stacked deck."""
    pot: int
    """The points that stay in the pot."""


@dataclass(frozen=True, slots=True)
class GameEnded:
    """The match is over. No event follows."""

    TYPE: ClassVar[str] = "game_ended"
    reason: GameReason
    """Why it ended."""
    scores: Scores
    """Each seat's final score."""
    ranks: tuple[int, ...]
    """Each seat's place, from 1. Tied seats share one."""
    winners: tuple[int, ...]
    """The seats that won. An abandoned game has none."""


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
