from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.progress import track

from games.maintenance.rebuilding import CannotRebuild, rebuild

SHOWN = 20


class Command(BaseCommand):
    help = "Write statistics, ratings, standings and the games' cached columns again from the events. Play may go on."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing; exit 1 if anything differs")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        found = 0
        try:
            for what in rebuild(mend=not check, track=track):
                found += 1
                if found <= SHOWN or options["verbosity"] > 1:
                    self.stdout.write(f"{'Differs' if check else 'Mended'}: {what}.")
        except CannotRebuild as error:
            raise CommandError(error) from None
        if found and check:
            raise CommandError(f"Differences from the log: {found}. `rebuild` mends them.")
        self.stdout.write(f"Differences mended: {found}." if found else "Every projection agrees with the log.")
