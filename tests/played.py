"""Whole games, stored in one transaction each, for tests of what is read from their logs."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from bots import demo
from games.engine.options import resolve
from games.log import read
from games.log.codec import document_of
from games.models import Game
from players.models import Player


def played(*clients, variant="casual", seed=0, start=None, rules=None, **settings):
    """The id of a finished public game. Medium bots take the seats that are None or left out."""
    players = [client and Player.objects.get(pk=client.id) for client in (*clients, None, None, None, None)[:4]]
    game = Game(variant=variant, **{"visibility": "public"} | settings)
    guests = [demo.Guest(player, "medium") for player in players]
    start = start or timezone.now() - timedelta(hours=3)
    demo.play(game, resolve(variant, rules or {}), guests, start, Random(seed))
    return game.id


def log_of(game, *types):
    return [event for event in map(document_of, read.entries(game)) if not types or event["type"] in types]
