"""A tournament and its standings, as routes, streams and the dashboard show them."""

from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import Struct

from games.engine.option import OptionValues
from games.engine.options import VariantId
from games.tables.summaries import Visibility
from games.tournaments.seating import System
from players.api.shapes import PlayerName

Status: TypeAlias = Literal["waiting", "playing", "finished", "cancelled"]
EntryState: TypeAlias = Literal["entered", "unpaired", "withdrawn", "removed", "eliminated"]


class TournamentSummary(Struct, kw_only=True):
    """A tournament's settings, and how far it has got."""

    id: str
    """The tournament's id."""
    name: str
    """What its organiser called it."""
    organiser: PlayerName
    """Who runs it."""
    visibility: Visibility
    """A private one is not listed, and needs its `code`."""
    system: System
    """How each stage is seated."""
    stages: int
    """How many stages it has. In a knockout, this follows from the number of entrants."""
    duplicate: bool
    """Whether all tables of a stage get the same deals."""
    auto_advance: bool
    """Whether a stage starts as soon as the one before has ended."""
    starts_at: datetime | None
    """When it starts by itself."""
    variant: VariantId
    """The variant of its games."""
    rules: OptionValues
    """Every option of its games."""
    turn_seconds: int
    """The time for a turn."""
    bot_delay_ms: int
    """How long a bot waits before each move."""
    break_seconds: float
    """The break between two rounds of a match."""
    status: Status
    """It goes from `waiting` to `playing`, and ends as `finished` or `cancelled`."""
    stage: int
    """The latest stage to have begun, or 0."""
    tables_in_play: int
    """How many tables of that stage have not ended."""
    awaits_advance: bool
    """Whether that stage has ended, and the next waits for the organiser."""
    entrant_count: int
    """How many entrants it lists."""
    seq: int
    """Grows with each change."""
    created_at: datetime
    """When it was made."""
    ended_at: datetime | None
    """When it finished or was cancelled."""


class EntrantView(PlayerName):
    """A player who has entered."""

    state: EntryState
    """Only those who are `entered` are seated in the next stage. One who is `unpaired` lacks a partner."""
    partner: str | None
    """In teams, their partner's id."""
    asked: str | None
    """The id of the player whom they have asked to be their partner, and who has not yet agreed."""


class TableView(Struct):
    """One table of one stage."""

    stage: int
    """From 1."""
    number: int
    """From 1 in each stage."""
    game: str
    """The id of its game."""
    players: list[str | None]
    """A player's id for each seat, or null for a bot."""
    status: Literal["playing", "ended", "sealed"]
    """A table of a duplicate stage is `sealed` until all have ended."""


class TournamentView(TournamentSummary, kw_only=True):
    """A tournament with its entrants and its tables."""

    code: str | None
    """It lets anyone see and enter a private tournament. It is null for an outsider who did not send it."""
    entrants: list[EntrantView]
    """In the order in which they came. Those who left before they ever sat are not listed."""
    tables: list[TableView]
    """Those of every stage so far, in order."""


class Standing(Struct):
    """One entrant's line."""

    rank: int
    """From 1. Those with equal `points` and `score` share it."""
    player: PlayerName
    """The entrant."""
    points: float
    """The sum of `by_stage`."""
    score: float
    """It breaks ties: the sum of their final scores, each less the table's mean, counted so that more is better."""
    played: int
    """How many of their matches have been counted."""
    by_stage: list[float | None]
    """Their points in each stage so far, or null where they have none yet or did not play."""
    places: list[int]
    """Their rank after each of those stages."""
    forfeits: list[int]
    """The stages in which they forfeited."""
    state: EntryState
    """As in the tournament's `entrants`."""
    partner: str | None
    """In teams, their partner's id."""
    asked: str | None
    """The id of the player whom they have asked to be their partner."""


class Standings(Struct, kw_only=True):
    """Always one page."""

    results: list[Standing]
    """Best first."""
    next: None = None
    """Always null."""
    status: Status
    """The tournament's status."""
    stage: int
    """The latest stage to have begun, or 0."""
    tournament: TournamentSummary
    """The tournament as these standings found it."""


class StandingsEvent(Standings, kw_only=True, tag_field="type", tag="standings"):
    """The standings, as a stream carries them."""

    seq: int
    """The tournament's `seq`. Only the latest is sent, so there may be gaps."""
