"""The notices about a player's tournaments, as the schema describes them."""

from typing import Literal

from msgspec import field

from players.api.shapes import PlayerName
from players.notice_shapes import NoticeShape


class _AboutTournament(NoticeShape):
    tournament: str
    """The tournament's id."""


class StageStartedNotice(_AboutTournament, tag="stage_started"):
    """A stage has begun, and you have a seat in it."""

    stage: int
    """From 1."""
    table: int
    """Your table's number."""
    game: str
    """The id of its game."""
    seat: int
    """Your seat."""


class PartnerWantedNotice(_AboutTournament, tag="partner_wanted"):
    """A player wants you as their partner. Join the tournament to agree; you need no code."""

    sender: PlayerName | None = field(name="from")
    """Who asked."""


class EntryEndedNotice(_AboutTournament, tag="entry_ended"):
    """You will not be seated in the next stage."""

    why: Literal["removed", "partner_left", "eliminated"]
    """The organiser removed you, your partner is no longer entered, or you are out of a knockout."""


class TournamentEndedNotice(_AboutTournament, tag="tournament_ended"):
    """A tournament that you entered or organised is over."""

    status: Literal["finished", "cancelled"]
    """How it ended."""
    rank: int | None
    """Your final rank, or null if it was cancelled or you did not enter."""
