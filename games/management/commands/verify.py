from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.progress import track

from games.engine.match import Match
from games.maintenance.verification import first_difference
from games.models import Game
from games.records.checking import check_file
from games.records.lines import BadRecord, Note
from games.records.splitting import pieces

# The check of a file stops at this many.
MAX_FAULTS = 100


class Command(BaseCommand):
    help = "Judge every move again and name the first difference: in exported files, or else in every stored game."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="one game or many; needs no server")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        if not files:
            self._verify_stored()
            return
        faults: list[str] = []
        for file in files:
            faults += (f"{file}: {fault}" for fault in islice(self._faults_in(file), MAX_FAULTS))
        if faults:
            raise CommandError("\n".join(faults))

    def _faults_in(self, file: Path) -> Iterator[str]:
        games, passed, about, cursor = 0, 0, "", None
        ending: Note | None = None
        try:
            for piece in pieces(file):
                if isinstance(piece, Note):
                    ending, cursor = piece, piece.cursor or cursor
                    continue
                # A game after the last note is one more sign of a cut.
                games, ending = games + 1, ending and Note()
                try:
                    about = _about(check_file(piece.content, piece.line).match)
                    passed += 1
                except BadRecord as error:
                    yield str(error)
        except OSError as error:
            yield f"{error.strerror}."
        except BadRecord as error:
            yield str(error)
        else:
            if ending and not ending.complete:
                yield _cut_short(ending, cursor, passed)
            elif not games and not ending:
                yield "Line 1: the file is empty."
            elif passed == games:
                self.stdout.write(f"{file}: no difference ({about if games == 1 else f'{games:,} games'}).")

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


def _about(match: Match) -> str:
    rounds, scores = match.round.number if match.round else 0, " ".join(map(str, match.scores))
    return f"{match.variant}, {match.status}, rounds {rounds}, events {match.seq}, scores {scores}"


def _cut_short(ending: Note, cursor: str | None, passed: int) -> str:
    why = f" The server said: {ending.problem.detail!r}" if ending.problem else ""
    rest = f" Get the rest with cursor={quote(cursor)}" if cursor else ""
    return f"The download is cut short. Games with no difference: {passed:,}.{why}{rest}"
