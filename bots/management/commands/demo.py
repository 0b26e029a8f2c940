from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import timezone
from rich.progress import track

from bots.demo import Guest, play, play_tournament
from games.engine.events import Level
from games.engine.options import VARIANTS
from games.models import Game
from games.results.stats.server import DAYS
from games.tables import setup
from okeyserver.arguments import between
from players.models import Player
from players.names import username_key

MAX_GAMES = 100_000
# More games than this, created by people, and the database is taken to be in real use.
REAL_USE = 100
REGULARS: dict[str, Level] = {
    "Çay": "medium",
    "Simit": "medium",
    "Lokum": "medium",
    "Ayran": "easy",
    "Kahve": "medium",
    "Baklava": "medium",
}
SHARES = {"classic": 6, "casual": 24, "partnership": 1, "canak": 1, "101": 1}
LEVELS: tuple[Level, ...] = ("easy", "medium", "medium", "hard")


class Command(BaseCommand):
    help = "Add demo players, a month of their games and a tournament, and start three games between bots."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=between(1, MAX_GAMES), default=80, metavar="N", help="default: 80")
        parser.add_argument("--force", action="store_true", help="even if the server is in real use")

    def handle(self, *args: Any, games: int, force: bool, **options: Any) -> None:
        if not force and Game.objects.exclude(creator=None)[REAL_USE:].exists():
            raise CommandError(
                "This server is in real use, and demo games would stay in its statistics for ever. "
                "Use another --data folder, or --force."
            )
        rng, now = Random(), timezone.now()
        regulars = [Guest(_regular(name, now), level) for name, level in REGULARS.items()]
        # The server grows, and even the latest game has had time to end.
        ages = sorted((DAYS - 1) * rng.random() ** 2 for _ in range(games))
        variants = [*VARIANTS, *rng.choices(list(SHARES), list(SHARES.values()), k=games)]
        for age, variant in track(list(zip(ages, variants, strict=False))[::-1], "Playing"):
            people = rng.choice((1, 2, 4, 4, 4, 4))
            guests = rng.sample(regulars, people) + [Guest(None, rng.choice(LEVELS)) for _ in range(4 - people)]
            rng.shuffle(guests)
            game = Game(variant=variant, visibility="public", rated=people == 4)
            play(game, VARIANTS[variant].rules, guests, now - timedelta(days=age, hours=2), rng)
        tournament = play_tournament(regulars, rng)
        for variant in ("classic", "partnership", "101"):
            with transaction.atomic():
                live = Game(variant=variant, visibility="public", bot_delay_ms=1500)
                setup.create(live, VARIANTS[variant].rules, [setup.Place(bot=level) for level in LEVELS])
        self.stdout.write(f"Played {games} games among {len(regulars)} demo players, and started 3 between bots.")
        self.stdout.write(f"With the server running, open /admin/ for the plots, or /replay/{game.id} for a replay.")
        self.stdout.write(f"Their duplicate tournament is at /tournaments/{tournament.id}.")


def _regular(name: str, now: datetime) -> Player:
    """Nobody can register a username with a space in it, and nobody can log in with no password."""
    name = f"Demo {name}"
    fields = {"name": name, "username": name, "password": "!", "created_at": now - timedelta(days=DAYS)}
    return Player.objects.get_or_create(username_key=username_key(name), defaults=fields)[0]
