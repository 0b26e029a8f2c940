"""Whole games, played in one transaction each, for tests of what is read from their logs."""

from datetime import timedelta
from io import StringIO
from random import Random

from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bots import demo
from bots.brain import choose
from games import models
from games.engine.options import resolve
from games.engine.sights import sight_of
from games.store.changes import changing
from games.store.log import read
from games.store.log.codec import document_of
from games.tables import setup
from players.models import Player

PROJECTIONS = [
    getattr(models, name)
    for name in ["PlayerTotals", "Rivalry", "ServerTotals", "Activity", "Result", "Streaks", "RatedSeat", "Rating"]
]


def _players(clients):
    return [client and Player.objects.get(pk=client.id) for client in (*clients, None, None, None, None)[:4]]


def played(*clients, variant="casual", seed=0, start=None, rules=None, **settings):
    """The id of a finished public game. Medium bots take the seats that are None or left out."""
    game = models.Game(variant=variant, **{"visibility": "public"} | settings)
    guests = [demo.Guest(player, "medium") for player in _players(clients)]
    demo.play(game, resolve(variant, rules or {}), guests, start or hours_ago(3), Random(seed))
    return game.id


def started(*clients, variant="casual", rules=None, seed=None, **settings):
    """The id of such a game just after its first deal."""
    places = [setup.Place(player, bot=None if player else "medium") for player in _players(clients)]
    game = models.Game(variant=variant, **{"visibility": "public"} | settings)
    with transaction.atomic():
        return setup.create(game, resolve(variant, rules or {}), places, seed=seed).game.id


def play_on(game, **how):
    with transaction.atomic(), changing(game) as change:
        play_at(change, **how)


def play_at(table, *, rounds=100, absent=(), time_out=False):
    """Plays to the end of the match, or of that round. The turns of `absent` seats are played for them."""
    while not table.match.over and table.match.rounds_scored < rounds:
        if (seat := table.match.turn.seat) is None:
            table.deal()
        elif time_out:
            table.time_out()
        else:
            table.play(seat, choose(sight_of(table.match, seat), "medium", Random(0)).move, auto=seat in absent)


def hours_ago(hours):
    return timezone.now() - timedelta(hours=hours)


def log_of(game, *types):
    return [event for event in map(document_of, read.entries(game)) if not types or event["type"] in types]


def projected():
    """Every row of every statistic and rating."""
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in PROJECTIONS}


def forget_projections():
    for model in PROJECTIONS:
        model.objects.all().delete()


def manage(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def statements(call):
    """The SQL that a call runs, less the savepoints that only a test's own transaction causes."""
    with CaptureQueriesContext(connection) as queries:
        call()
    return [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]
