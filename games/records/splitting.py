"""Reads a file of many games, one game at a time. Each is a file of format 1, and notes stand between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from games.records.checking import MAX_FILE_BYTES
from games.records.lines import BadRecord, Note, is_header, note_in
from okeyserver.sentences import Sentence


@dataclass(frozen=True)
class Piece:
    """What should be one game's file, and the line that it starts on."""

    line: int
    content: bytes


def pieces(file: Path) -> Iterator[Piece | Note]:
    """It holds one game at a time, and raises BadRecord at one that is too large."""
    content, first = bytearray(), 1
    # Bytes that are no UTF-8 pass through, for `check_file` to name.
    with file.open(encoding="utf-8", errors="surrogateescape") as opened:
        for number, line in enumerate(iter(partial(opened.readline, MAX_FILE_BYTES + 1), ""), 1):
            # Files that were joined may each have a BOM.
            encoded = line.removeprefix("\ufeff").encode(errors="surrogateescape")
            note = note_in(encoded)
            if content and (note or is_header(encoded)):
                yield Piece(first, bytes(content))
                content.clear()
            if note:
                yield note
            elif content or encoded.strip():
                first = first if content else number
                content += encoded
            if len(content) > MAX_FILE_BYTES:
                raise BadRecord(first, Sentence("a game is at most {limit:,} bytes long", limit=MAX_FILE_BYTES))
    if content:
        yield Piece(first, bytes(content))
