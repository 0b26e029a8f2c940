"""Counts the forfeits of older rated games as last places in the statistics, as the ratings always did."""

from itertools import permutations, product
from typing import Any
from zlib import crc32

from django.db import migrations
from django.db.models import F

SHARDS = 8


def put_forfeits_last(apps: Any, schema_editor: Any) -> None:
    rows = {model._meta.object_name: model.objects for model in apps.get_app_config("games").get_models()}
    players = set()
    for game in rows["RatedSeat"].filter(forfeited=True).values_list("game", flat=True).distinct():
        seats = list(rows["RatedSeat"].filter(game=game).order_by("seat"))
        _recount(rows, game, seats)
        players |= {seat.player_id for seat in seats}
    for player in players:
        runs: dict[str, list[int]] = {}
        for result in rows["Result"].filter(player=player).order_by("at", "game_id").iterator():
            for scope in map(" ".join, product((result.variant, "all"), (result.opponents, "all"))):
                current, best = runs.get(scope, (0, 0))
                current = current + 1 if result.rank == 1 and not result.draw else 0
                runs[scope] = [current, max(current, best)]
        rows["Streaks"].filter(player=player).update(runs=runs)


def _recount(rows: dict[str, Any], game: str, seats: list[Any]) -> None:
    variant, last = seats[0].variant, len({seat.side for seat in seats})
    stayed = {seat.side: seat.rank for seat in seats if not seat.forfeited}
    ranks = {s.seat: last if s.forfeited else 1 + sum(rank < s.rank for rank in stayed.values()) for s in seats}
    server = rows["ServerTotals"].filter(variant=variant, shard=crc32(game.encode()) % SHARDS)
    for result in rows["Result"].filter(game=game):
        seat = next(seat for seat in seats if seat.seat == result.seat)
        wins = F("wins") + (0 if result.draw else (ranks[seat.seat] == 1) - (seat.rank == 1))
        server.filter(subject__in=[f"seat {seat.seat}", "person"]).update(wins=wins)
        own = rows["PlayerTotals"].filter(player=seat.player_id, variant=variant, opponents=result.opponents)
        own.update(wins=wins)
        rows["Result"].filter(game=game, seat=seat.seat).update(rank=ranks[seat.seat], forfeited=seat.forfeited)
    for seat, other in permutations(seats, 2):
        if seat.side != other.side:
            mine, theirs = (seat.forfeited, ranks[seat.seat]), (other.forfeited, ranks[other.seat])
            rows["Rivalry"].filter(
                player=seat.player_id, variant__in=[variant, "all"], opponent=other.player_id
            ).update(
                ahead=F("ahead") + ((mine < theirs) - (seat.rank < other.rank)),
                behind=F("behind") + ((mine > theirs) - (seat.rank > other.rank)),
            )


class Migration(migrations.Migration):
    dependencies = [("games", "0011_tournaments")]

    operations = [migrations.RunPython(put_forfeits_last)]
