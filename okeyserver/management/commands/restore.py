import os
from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db.migrations.loader import MigrationLoader

from okeyserver.local import Trouble
from okeyserver.local.backups.database import Database
from okeyserver.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Replace every account and game with those of a backup. Unfinished games go on unrated."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--no-safety-copy", action="store_true", help="do not save the present data first")

    def handle(self, *args: Any, file: Path, no_safety_copy: bool, **options: Any) -> None:
        if not file.is_file():
            raise Trouble(f"There is no file {file}.")
        database = Database(os.environ["DATABASE_URL"])
        if database.other_clients:
            raise Trouble("The database is in use. Stop the server, then restore.")
        copy = None if no_safety_copy else _safety_copy(database, Path(os.environ.get("OKEY_DATA") or file.parent))
        try:
            left_out = database.load(file, known_migrations())
        except Trouble:
            if copy:
                copy.unlink()
            raise
        call_command("migrate", interactive=False, verbosity=0)
        for line in left_out:
            self.stderr.write(line)
        self.stdout.write(f"Restored {file}. Unfinished games go on unrated.")
        if copy:
            self.stdout.write(f"What was there before is in {copy}.")


def _safety_copy(database: Database, folder: Path) -> Path:
    copy = folder / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.backup"
    try:
        database.save(copy)
    except (OSError, Trouble) as error:
        raise Trouble(f"Cannot save the present data first ({error}). To go on, pass --no-safety-copy.") from None
    return copy


def known_migrations() -> list[str]:
    on_disk = MigrationLoader(None).disk_migrations
    replaced = [key for migration in on_disk.values() for key in migration.replaces]
    return [f"{app}.{name}" for app, name in [*on_disk, *replaced]]
