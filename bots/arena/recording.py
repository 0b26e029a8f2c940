"""Keeps the arena's games as files."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile

from bots.arena.duel import BotFault, Record, Tally
from bots.arena.entrants import ArenaError

MOST_DEALS = 10_000


class Recorder:
    """Only the arena's main process writes, so a run that is stopped leaves whole files, from the first deck on."""

    def __init__(self, folder: Path, decks: int, rounds: int) -> None:
        if decks * rounds > MOST_DEALS:
            raise ArenaError(f"With --record, --decks times --rounds must be at most {MOST_DEALS:,}.")
        self.folder = folder
        self.written = 0
        try:
            if folder.is_file():
                raise ArenaError(f"Cannot record in {folder}: it is a file. Name a folder.")
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise ArenaError(f"Cannot record in {folder}: {error.strerror}.") from None
        if any(folder.glob("deck-*-seat-*.jsonl")):
            raise ArenaError(f"{folder} holds the games of an earlier run. Name another folder, or remove them.")

    def saving(self, tallies: Iterable[Tally]) -> Iterator[Tally]:
        try:
            for tally in tallies:
                while tally.records:
                    self._write(tally.records.pop(0))
                yield tally
        except BotFault as fault:
            if fault.record is None:
                raise
            raise ArenaError(f"{fault}\nThe game up to there is in {self._write(fault.record)}.") from None

    def _write(self, record: Record) -> Path:
        path = self.folder / f"deck-{record.deck:05}-seat-{record.seat}.jsonl"
        try:
            _create(path, record.content)
        except OSError as error:
            raise ArenaError(f"Cannot write {path}: {error.strerror}. Games recorded: {self.written:,}.") from None
        self.written += 1
        return path


def _create(path: Path, content: bytes) -> None:
    """Overwrites nothing, and leaves no half of a file."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
