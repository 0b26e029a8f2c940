"""Times the lists and statistics at 1,000 and at 10,000 games, and weighs an event. It starts servers of its own.

python -m benchmarks.lists

To fill quickly, 41 short games (all but one cut to a single turn) are played, then copied in bulk to other players and
times and counted by the product's own code; no page timed here reads events. Each database has a player for every 10
games, a month of history and 20 games in play. The player whose pages are timed sat in every fifth game. Events are
weighed in a third database, on whole matches.
"""

import os
import tempfile
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import django
from django.db import connections, transaction
from django.utils import timezone
from rich.console import Console
from rich.progress import track
from rich.table import Table

from okeyserver.local import CONNECTION, python_environment
from okeyserver.local.folder import DataFolder
from okeyserver.local.services import services

SIZES, LIVE, REPEATS, TARGET = (1_000, 10_000), 20, 61, 1.5
PLAYER, MONTH = "benchmarkplayer", timedelta(days=30)
PAGES = {
    "A player's statistics": f"/api/v1/players/{PLAYER}/stats",
    "Leaderboard": "/api/v1/leaderboard",
    "Game list": "/api/v1/games",
    "A player's games": f"/api/v1/games?player={PLAYER}",
    "Server statistics": "/api/v1/stats",
    "Dashboard": "/admin/",
    "Dashboard's game list": "/admin/games/game/",
}

rng = Random(1)


def copy_of(empty, name):
    """Makes a copy of the empty database, and the default."""
    empty.close()
    with empty.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name} TEMPLATE {empty.settings_dict['NAME']}")
    connections["default"] = copy = empty.copy()
    copy.settings_dict["NAME"] = name
    return copy


def fill(size):
    from bots.demo import Guest, play
    from games import models
    from games.engine.options import resolve
    from games.results.ratings import ladder
    from games.results.stats import streaks
    from games.results.stats.counting import Count
    from games.results.stats.tallies import Tallies
    from games.store import projections
    from games.store.log.append import append
    from games.store.states import GameState
    from games.tables import setup
    from players.models import Player

    others = Player.objects.bulk_create(Player(name=f"Player {number}") for number in range(size // 10))
    regular, now, originals = Player.objects.create(id=PLAYER, name="Regular"), timezone.now(), []
    for variant in ("classic", "classic", "casual", "partnership", "canak") * 8 + ("101",):
        rules = resolve(variant, {"rounds": 1} if variant == "101" else {"turn_limit": 1, "max_rounds": 1})
        originals.append(play(models.Game(variant=variant), rules, [Guest(None, "medium")] * 4, now - MONTH, rng))
    rows, tallies, copies = defaultdict(list), Tallies(), size - LIVE - len(originals)
    for number in track(range(copies), f"Copying to {size:,} games", transient=True):
        original, later, rated = rng.choice(originals), MONTH * number / copies, number % 2 == 0
        entries = [replace(entry, at=entry.at + later) for entry in original.entries]
        game = models.Game(variant=original.match.variant, rated=rated, visibility="public" if rated else "private")
        game.created_at, people = entries[0].at, rng.sample(others, 4 if rated else 1)
        people[0] = regular if number % 5 == 0 else people[0]
        seats = [models.Seat(game=game, number=n, player=player) for n, player in enumerate(people)]
        seats += [models.Seat(game=game, number=n, bot="medium") for n in range(len(people), 4)]
        state = GameState(game, seats, original.match)
        append(game.id, entries)
        projections.summarise(game, state.match, entries)
        count = Count(state, tallies)
        count.read(entries)
        listed = {"game": game, "role": "seated", "created_at": game.created_at, "status": game.status}
        memberships = [models.Membership(player=player, only_bots=False, **listed) for player in people]
        for row in (game, *seats, *memberships, *count.results, *ladder.rated_seats(state, game.ended_at)):
            rows[type(row)].append(row)
    for model, unsaved in rows.items():
        model.objects.bulk_create(unsaved, 1000)
    tallies.save()
    models.Streaks.objects.bulk_create(filter(None, (streaks.from_results(each.id) for each in (regular, *others))))
    for variant in {original.match.variant for original in originals}:
        ladder.rate_from(variant, None)
    for player in others[:LIVE]:
        places = [setup.Place(player), *[setup.Place(bot="medium")] * 3]
        setup.create(models.Game(variant="classic", visibility="public"), resolve("classic", {}), places)


def browser():
    from django.test import Client

    from okeyserver.infra.database import query
    from players.models import Player

    query("VACUUM ANALYZE")
    client = Client(SERVER_NAME="localhost")
    client.force_login(Player.objects.create_superuser("admin"))
    return client


def compare(sites):
    """The sizes take turns, so that both meet the same load on the machine."""
    table = Table("Median ms", *(f"{size:,} games" for size in SIZES), "Ratio", f"At most {TARGET}")
    for title, path in PAGES.items():
        samples = [[] for _ in sites]
        for _ in range(REPEATS):
            for (connection, client), seconds in zip(sites, samples, strict=True):
                connections["default"], began = connection, perf_counter()
                assert client.get(path).status_code == 200
                seconds.append(perf_counter() - began)
        small, large = (1000 * median(seconds) for seconds in samples)
        table.add_row(
            title,
            f"{small:.1f}",
            f"{large:.1f}",
            f"{large / small:.2f}",
            "met" if large <= TARGET * small else "MISSED",
        )
    return table


def weigh():
    from bots.demo import Guest, play
    from games.engine.options import VARIANTS
    from games.models import Game
    from games.records.exporting import export
    from okeyserver.infra.database import query

    exported = 0
    for variant in track(list(VARIANTS) * 3, "Playing whole matches", transient=True):
        table = play(Game(variant=variant), VARIANTS[variant].rules, [Guest(None, "medium")] * 4, timezone.now(), rng)
        exported += len(export(table.entries))
    sizes = "SELECT count(*), pg_table_size('games_event'), pg_indexes_size('games_event') FROM games_event"
    ((events, rows, indexes),) = query(sizes)
    return (
        f"Bytes an event, over {events:,} events: {(rows + indexes) / events:.0f} stored ({rows / events:.0f} in the "
        f"table, {indexes / events:.0f} in indexes), {exported / events:.0f} exported."
    )


def main():
    env = {name: value for name, value in python_environment().items() if name not in CONNECTION}
    with tempfile.TemporaryDirectory() as path, services(DataFolder(Path(path)), env, durable=False) as running:
        running.migrate()
        os.environ.update(running.env, OKEY_HTTPS="off", OKEY_RATE_LIMITS="off", OKEY_LOG_LEVEL="error")
        django.setup()
        empty, sites = connections["default"], []
        for size in SIZES:
            connection = copy_of(empty, f"games_{size}")
            with transaction.atomic():
                fill(size)
            sites.append((connection, browser()))
        Console().print(compare(sites))
        copy_of(empty, "whole_matches")
        print(weigh())


if __name__ == "__main__":
    main()
