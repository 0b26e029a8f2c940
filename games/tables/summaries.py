"""A game as lists show it, without folding its log."""

from datetime import datetime
from typing import Literal, cast

import msgspec
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, Prefetch, QuerySet

from games.engine.events import SEATS, Level
from games.engine.match import Status
from games.engine.option import OptionValues
from games.engine.options import VariantId, options_of, recorded_rules
from games.engine.sides import is_draw
from games.models import Game, Result, Seat
from games.store.log import read
from players.api.shapes import PlayerName, name_of

Visibility = Literal["public", "private"]


class SeatSummary(msgspec.Struct):
    seat: int
    """Its number, from 0 to 3."""
    player: PlayerName | None
    """The person who sits here, or null for a bot or an empty seat."""
    bot: Level | None
    """The bot's level, or null for a person or an empty seat."""
    reserved_for: str | None
    """The id of the player for whom the empty seat is kept."""
    score: int
    """Its score in the match."""
    away: bool
    """Whether a bot is playing for its person."""


class GameSummary(msgspec.Struct):
    """A game in a list."""

    id: str
    """The game's id."""
    variant: VariantId
    """The variant that is played."""
    status: Status
    """How far the game has come."""
    visibility: Visibility
    """Whether anyone may find and watch it."""
    rated: bool
    """Whether the result changes ratings."""
    stacked: bool
    """Whether its creator chose the decks."""
    imported: bool
    """Whether it came from a file."""
    seq: int
    """The number of the latest event."""
    round: int | None
    """The number of the latest round, or null before the first deal."""
    turn: int | None
    """The seat on turn, if one is."""
    ranks: list[int] | None
    """Each seat's place from 1, once the game has ended."""
    created_at: datetime
    """When the game was created."""
    ended_at: datetime | None
    """When it ended, if it has."""
    seats: list[SeatSummary]
    """The four seats, in order."""
    your_seat: int | None
    """Your seat, or null unless you sit here."""
    host: str | None
    """The id of the player who runs the waiting table, if anyone does."""
    rules: OptionValues
    """Every option of the variant, as it is played here."""
    turn_seconds: int | None
    """The time for a person's whole turn, or null for no clock."""
    paused: bool
    """Whether the game is paused."""
    winners: tuple[int, ...] | None
    """The seats that won, once the game has ended."""
    draw: bool
    """Whether every side shares first place."""
    forfeits: list[int]
    """The seats that count as last for being absent."""
    tournament: str | None
    """The id of the tournament that it is played in."""


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    """Ready for `summary_of`. The racks hold hidden tiles, so they are not even loaded."""
    seats = Prefetch("seats", Seat.objects.select_related("player").order_by("number"))
    forfeits = Result.objects.filter(game=OuterRef("pk"), forfeited=True).order_by("seat").values("seat")
    games = games.annotate(options=read.recorded_options("pk"), forfeits=ArraySubquery(forfeits))
    return games.defer("racks").prefetch_related(seats)


def summary_of(game: Game, own_id: str) -> GameSummary:
    seats = [
        SeatSummary(
            seat.number,
            name_of(seat.player) if seat.player else None,
            cast("Level", seat.bot) or None,
            seat.reserved_for_id if seat.empty else None,
            game.scores[seat.number],
            seat.number in game.away,
        )
        for seat in game.seats.all()
    ]
    row = vars(game)
    firsts = (seat for seat in SEATS if game.status == "finished" and row["ranks"][seat] == 1)
    winners = None if game.ranks is None else tuple(firsts)
    return GameSummary(
        **{name: row[name] for name in GameSummary.__struct_fields__ if name in row},
        seats=seats,
        your_seat=next((seat.seat for seat in seats if seat.player and seat.player.id == own_id), None),
        host=game.host_id,
        tournament=game.tournament_id,
        rules=options_of(recorded_rules(game.variant, row["options"])),
        winners=winners,
        draw=is_draw(winners),
    )
