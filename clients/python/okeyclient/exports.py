"""Reads a download of many games."""

from __future__ import annotations

import json
from collections.abc import Generator, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .exchange import network
from .problem import offline

if TYPE_CHECKING:
    from .shapes import Event, GameSummary


@dataclass(frozen=True)
class ExportedGame:
    """`file` can be saved, verified and imported. A later download that is given `cursor` starts after this game."""

    summary: GameSummary
    cursor: str
    file: bytes = field(repr=False)

    def events(self) -> list[Event]:
        """With nothing hidden."""
        return [json.loads(line) for line in self.file.splitlines()[1:]]


def games_in(lines: Iterable[bytes]) -> Generator[ExportedGame, None, None]:
    """Each whole game. It raises a Problem unless the download is whole too."""
    file: list[bytes] = []
    with network():
        for line in lines:
            if not line.startswith((b'{"game"', b'{"complete"')):
                file.append(line)
                continue
            note = json.loads(line)
            if "game" in note:
                yield ExportedGame(note["game"], note["cursor"], b"".join(file))
                file = []
            elif note["complete"]:
                return
    # If the server stopped it, the next request is told why, and for how long.
    raise offline("The download was cut short.")
