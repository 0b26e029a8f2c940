from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.progress import track

from games.maintenance.verification import first_difference
from games.models import Game
from games.records.checking import MAX_FILE_BYTES, check_file
from games.records.lines import BadRecord


class Command(BaseCommand):
    help = "Judge every move again and name the first difference: in exported files, or else in every stored game."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="an export; needs no server")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        if not files:
            self._verify_stored()
        elif faults := [f"{file}: {fault}" for file in files if (fault := self._fault_in(file))]:
            raise CommandError("\n".join(faults))

    def _fault_in(self, file: Path) -> str | None:
        try:
            with file.open("rb") as opened:
                content = opened.read(MAX_FILE_BYTES + 1)
            if len(content) > MAX_FILE_BYTES:
                return f"An export is at most {MAX_FILE_BYTES:,} bytes."
            match = check_file(content).match
        except OSError as error:
            return f"{error.strerror}."
        except BadRecord as error:
            return str(error)
        rounds, scores = match.round.number if match.round else 0, " ".join(map(str, match.scores))
        about = f"{match.variant}, {match.status}, rounds {rounds}, events {match.seq}, scores {scores}"
        self.stdout.write(f"{file}: no difference ({about}).")
        return None

    def _verify_stored(self) -> None:
        ids = list(Game.objects.order_by("created_at").values_list("id", flat=True))
        faults = 0
        for game_id in track(ids, "Verifying", transient=True):
            if difference := first_difference(game_id):
                faults += 1
                self.stdout.write(f"Game {game_id}: {difference}.")
        if faults:
            raise CommandError(f"{faults} of {len(ids)} games differ from the rules.")
        self.stdout.write(f"Verified {len(ids)} games: no difference.")
