from typing import Any

from django.core.management import BaseCommand, CommandError
from rich.progress import track

from games.models import Game
from games.verification import first_difference


class Command(BaseCommand):
    help = "Replay every game, judge each move again, and name the first difference in each."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        ids = list(Game.objects.order_by("created_at").values_list("id", flat=True))
        faults = 0
        for game_id in track(ids, "Verifying", transient=True):
            if difference := first_difference(game_id):
                faults += 1
                self.stdout.write(f"Game {game_id}: {difference}.")
        if faults:
            raise CommandError(f"{faults} of {len(ids)} games differ from the rules.")
        self.stdout.write(f"Verified {len(ids)} games: no difference.")
