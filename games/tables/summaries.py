"""A game as lists show it, from its cached columns alone."""

from datetime import datetime

import msgspec
from django.db.models import Prefetch, QuerySet

from games.models import Game, Seat
from players.api.shapes import PlayerName, name_of


class SeatSummary(msgspec.Struct):
    seat: int
    player: PlayerName | None
    bot: str | None
    reserved_for: str | None
    score: int


class GameSummary(msgspec.Struct):
    """`round` is the round's number, and `your_seat` is null unless the caller sits here."""

    id: str
    variant: str
    status: str
    visibility: str
    rated: bool
    stacked: bool
    imported: bool
    seq: int
    round: int | None
    turn: int | None
    ranks: list[int] | None
    created_at: datetime
    ended_at: datetime | None
    seats: list[SeatSummary]
    your_seat: int | None


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    """Ready for `summary_of`. The racks hold hidden tiles, so they are not even loaded."""
    seats = Prefetch("seats", Seat.objects.select_related("player").order_by("number"))
    return games.defer("racks").prefetch_related(seats)


def summary_of(game: Game, own_id: str) -> GameSummary:
    seats = [
        SeatSummary(
            seat.number,
            name_of(seat.player) if seat.player else None,
            seat.bot or None,
            seat.reserved_for_id if seat.empty else None,
            game.scores[seat.number],
        )
        for seat in game.seats.all()
    ]
    own = next((seat.seat for seat in seats if seat.player and seat.player.id == own_id), None)
    columns = {name: getattr(game, name) for name in GameSummary.__struct_fields__[:-2]}
    return GameSummary(**columns, seats=seats, your_seat=own)
