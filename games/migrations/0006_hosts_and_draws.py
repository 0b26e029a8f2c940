"""Gives older games their hosts and their absent seats, and takes their draws out of the wins."""

from itertools import product
from typing import Any
from zlib import crc32

from django.db import migrations
from django.db.models import F

# A person who was seated as the game was created is its creator. If they have gone, whoever has sat longest hosts.
HOSTS = """
UPDATE games_game SET host_id = creator_id WHERE creator_id IS NOT NULL AND NOT imported;
UPDATE games_game g SET host_id = (
    SELECT s.player_id FROM games_seat s WHERE s.game_id = g.id AND s.player_id IS NOT NULL
    ORDER BY (
        SELECT max(seq) FROM games_event
        WHERE game_id = g.id AND type = 'seat_taken' AND (data ->> 'seat')::int = s.number
    ) LIMIT 1
)
WHERE status = 'waiting'
AND NOT EXISTS (SELECT FROM games_seat WHERE game_id = g.id AND player_id = g.creator_id)
AND EXISTS (
    SELECT FROM games_event WHERE game_id = g.id AND type = 'seat_taken' AND data ->> 'bot' IS NULL AND at = g.created_at
);
UPDATE games_membership m SET role = 'left' FROM games_game g
WHERE g.id = m.game_id AND g.status = 'waiting' AND g.host_id IS NULL AND m.role = 'creator';
"""
AWAY = """
UPDATE games_game g SET away = latest.seats FROM (
    SELECT game_id, jsonb_agg(seat ORDER BY seat) AS seats FROM (
        SELECT DISTINCT ON (game_id, data -> 'seat') game_id, data -> 'seat' AS seat, (data -> 'away')::bool AS away
        FROM games_event WHERE type = 'control_changed' ORDER BY game_id, data -> 'seat', seq DESC
    ) changes WHERE away GROUP BY game_id
) latest WHERE latest.game_id = g.id;
"""
SHARDS = 8


def uncount_draws(apps: Any, schema_editor: Any) -> None:
    rows = {model._meta.object_name: model.objects for model in apps.get_app_config("games").get_models()}
    players = set()
    for game in rows["Game"].filter(status="finished", ranks=[1, 1, 1, 1], stacked=False, imported=False).iterator():
        totals = rows["ServerTotals"].filter(variant=game.variant, shard=crc32(game.id.encode()) % SHARDS)
        for number, bot in rows["Seat"].filter(game=game).values_list("number", "bot"):
            totals.filter(subject__in=[f"seat {number}", bot or "person"]).update(wins=F("wins") - 1)
        for player, opponents in rows["Result"].filter(game=game).values_list("player", "opponents"):
            own = rows["PlayerTotals"].filter(player=player, variant=game.variant, opponents=opponents)
            own.update(wins=F("wins") - 1)
            players.add(player)
        rows["Result"].filter(game=game).update(draw=True)
    for player in players:
        runs: dict[str, list[int]] = {}
        for result in rows["Result"].filter(player=player).order_by("at", "game_id").iterator():
            for scope in map(" ".join, product((result.variant, "all"), (result.opponents, "all"))):
                current, best = runs.get(scope, (0, 0))
                current = current + 1 if result.rank == 1 and not result.draw else 0
                runs[scope] = [current, max(current, best)]
        rows["Streaks"].filter(player=player).update(runs=runs)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_tables")]

    operations = [migrations.RunSQL(HOSTS), migrations.RunSQL(AWAY), migrations.RunPython(uncount_draws)]
