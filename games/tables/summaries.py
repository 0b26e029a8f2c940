"""A game as lists show it, without folding its log."""

from datetime import datetime

import msgspec
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, Prefetch, QuerySet

from games.engine.events import SEATS
from games.engine.option import OptionValues
from games.engine.options import options_of, recorded_rules
from games.engine.sides import is_draw
from games.models import Game, RatedSeat, Seat
from games.store.log import read
from players.api.shapes import PlayerName, name_of


class SeatSummary(msgspec.Struct):
    seat: int
    player: PlayerName | None
    bot: str | None
    reserved_for: str | None
    score: int
    away: bool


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
    host: str | None
    rules: OptionValues
    turn_seconds: int | None
    paused: bool
    winners: tuple[int, ...] | None
    draw: bool
    forfeits: list[int]


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    """Ready for `summary_of`. The racks hold hidden tiles, so they are not even loaded."""
    seats = Prefetch("seats", Seat.objects.select_related("player").order_by("number"))
    forfeits = RatedSeat.objects.filter(game=OuterRef("pk"), forfeited=True).order_by("seat").values("seat")
    games = games.annotate(options=read.recorded_options("pk"), forfeits=ArraySubquery(forfeits))
    return games.defer("racks").prefetch_related(seats)


def summary_of(game: Game, own_id: str) -> GameSummary:
    seats = [
        SeatSummary(
            seat.number,
            name_of(seat.player) if seat.player else None,
            seat.bot or None,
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
        rules=options_of(recorded_rules(game.variant, row["options"])),
        winners=winners,
        draw=is_draw(winners),
    )
