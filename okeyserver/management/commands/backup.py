import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from okeyserver.local import Trouble
from okeyserver.local.backups.database import Database
from okeyserver.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Save every account and game to one file. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise Trouble(f"{file} is not a plain file. Name a file to write, such as okey.backup.")
        if file.exists() and not overwrite:
            raise Trouble(f"{file} exists. Choose another name, or pass --overwrite.")
        try:
            Database(os.environ["DATABASE_URL"]).save(file)
        except OSError as error:
            raise Trouble(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Saved {file}. Keep it private: it holds password hashes and the hands of running games.")
