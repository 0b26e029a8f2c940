"""Reads a file's lines into a header and entries. Whether they make a game is for `checking` to say."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

import msgspec

from games.engine.events import EVENT_TYPES, Entry
from games.engine.notation import BadTile, read_tile
from games.engine.visibility import Document, revealed
from games.records.seal import FORMAT, Header
from games.store.log.codec import document_of, entry_of
from okeyserver.http.mistakes import mistake_in
from okeyserver.http.parsing import MAX_DEPTH, Seq
from okeyserver.sentences import Sentence

T = TypeVar("T")
# The longest event is under 2,000.
MAX_LINE = 20_000

_LINE = re.compile(r"\S.*")
_TILE_FIELDS = {"tile", "tiles", "indicator", "okey", "hands", "pile_tiles", "sets"}
_Time = Annotated[datetime, msgspec.Meta(tz=True)]


class BadRecord(Exception):
    def __init__(self, line: int, cause: Sentence) -> None:
        self.sentence = Sentence("Line {line}: {cause:clause}.", line=line, cause=cause)
        super().__init__(self.sentence)
        self.line = line
        self.cause = str(cause).removesuffix(".")


class _BadValue(Exception):
    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence)
        self.sentence = sentence


class _Versioned(msgspec.Struct):
    format: int | None = None


class _Placed(msgspec.Struct):
    seq: Seq
    type: str
    at: _Time


class _Named(msgspec.Struct):
    id: str


class _Refusal(msgspec.Struct):
    detail: str


class Note(msgspec.Struct):
    """A line that a download of many games puts after each game, or at its end. No checksum covers it."""

    game: _Named | None = None
    cursor: str | None = None
    complete: bool | None = None
    problem: _Refusal | None = None


def note_in(line: str | bytes) -> Note | None:
    note = _peek(line, Note)
    return note if note and ((note.game and note.cursor) or note.complete is not None) else None


def is_header(line: str | bytes) -> bool:
    versioned = _peek(line, _Versioned)
    return versioned is not None and versioned.format is not None


def _peek(line: str | bytes, shape: type[T]) -> T | None:
    try:
        return msgspec.json.decode(line, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def numbered_lines(file: bytes, first: int = 1) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered as an editor shows them."""
    try:
        text = file.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise BadRecord(
            file.count(b"\n", 0, error.start) + first, Sentence("this is not UTF-8; save the file as UTF-8")
        ) from None
    number, counted = first, 0
    for line in _LINE.finditer(text):
        number, counted = number + text.count("\n", counted, line.start()), line.start()
        yield number, line[0].rstrip()


def read_header(number: int, line: str) -> Header:
    format = _decode(number, line, _Versioned).format
    if format is None:
        raise BadRecord(
            number, Sentence("an exported game starts with a header that has `format`, and this line has none")
        )
    if format != FORMAT:
        raise BadRecord(
            number,
            Sentence("this release reads format {expected}, not {found}", expected=FORMAT, found=int(str(format)[:20])),
        )
    return _decode(number, line, Header)


def read_event(number: int, line: str) -> tuple[Document, Entry]:
    """The line spelled as the server spells it, and its entry."""
    if len(line) > MAX_LINE:
        raise BadRecord(number, Sentence("an event is at most {limit:,} characters long", limit=MAX_LINE))
    try:
        event: Document = _respelled(_decode(number, line, Document), "", 0)
        placed = msgspec.convert(event, _Placed)
        if placed.type not in EVENT_TYPES:
            raise BadRecord(number, Sentence("{text!r} is not a type of event", text=placed.type[:40]))
        # Format 1 holds version 1 of every event.
        entry = entry_of(placed.seq, placed.type, 1, placed.at, event)
    except (BadTile, _BadValue) as error:
        raise BadRecord(number, error.sentence) from None
    except msgspec.ValidationError as error:
        raise BadRecord(number, mistake_in(error).clause) from None
    if unknown := _unknown_field(event, revealed(document_of(entry)) | {"auto": False}):
        raise BadRecord(number, Sentence("{event} has no field {field!r}", event=placed.type, field=unknown[:40]))
    return event, entry


def _decode(number: int, line: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(line, type=shape, strict=False)
    except msgspec.ValidationError as error:
        raise BadRecord(number, mistake_in(error).clause) from None
    except msgspec.DecodeError as error:
        raise BadRecord(
            number, Sentence("each line must be one whole JSON object, but here: {reason}", reason=str(error)[:200])
        ) from None
    except RecursionError:
        raise BadRecord(number, Sentence("it is nested more than {limit} levels deep", limit=MAX_DEPTH)) from None


def _respelled(value: Any, field: str, depth: int) -> Any:
    if isinstance(value, str):
        if field in _TILE_FIELDS:
            return read_tile(value)
        return _time(field, value) if field in ("at", "deadline", "ends_at") else value
    # Some programs save 5 as 5.0.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if depth > MAX_DEPTH:
        raise _BadValue(Sentence("it is nested more than {limit} levels deep", limit=MAX_DEPTH))
    if isinstance(value, list):
        return [_respelled(item, field, depth + 1) for item in value]
    if isinstance(value, dict):
        return {name: _respelled(item, name, depth + 1) for name, item in value.items()}
    return value


def _time(field: str, text: str) -> Any:
    try:
        at: datetime = msgspec.convert(text, _Time)
    except msgspec.ValidationError:
        raise _BadValue(
            Sentence("`{field}` must be a time with its zone, such as 2030-01-31T12:00:00Z", field=field)
        ) from None
    if not 1970 < at.year < 3000:
        raise _BadValue(Sentence("`{field}` is in the year {year}", field=field, year=at.year))
    return msgspec.to_builtins(at.astimezone(UTC))


def _unknown_field(given: Any, known: Any) -> str | None:
    if isinstance(given, dict) and isinstance(known, dict):
        found = (_unknown_field(item, known[name]) if name in known else name or " " for name, item in given.items())
        return next(filter(None, found), None)
    if isinstance(given, list) and isinstance(known, list | tuple):
        return next(filter(None, map(_unknown_field, given, known)), None)
    return None
