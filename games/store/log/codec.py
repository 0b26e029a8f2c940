"""Turns entries into stored rows and documents, and back."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

import msgspec

from games.engine.events import EVENT_TYPES, Entry, Fined, Turn
from games.engine.visibility import Document

# UPGRADES[type][n - 1] turns that type's data from version n into n + 1 when it is read. Rows are never rewritten.
UPGRADES: dict[str, list[Callable[[Document], Document]]] = {}


class UnknownFormat(Exception):
    pass


class _Envelope(msgspec.Struct):
    round: int | None = None
    next: Turn | None = None
    auto: bool = False


def version_of(type: str) -> int:
    return 1 + len(UPGRADES.get(type, ()))


def data_of(entry: Entry) -> Document:
    data: Document = {"round": entry.round, **msgspec.to_builtins(entry.event)}
    # An old event is written as it was, so that an old export keeps its checksums.
    if isinstance(entry.event, Fined) and entry.event.why is None:
        del data["why"], data["melds"]
    for line in data.get("lines", ()):
        if line["figures"] is None:
            del line["figures"]
    if entry.next:
        data["next"] = msgspec.to_builtins(entry.next)
    if entry.auto:
        data["auto"] = True
    return data


def document_of(entry: Entry) -> Document:
    """Hidden tiles and all: pass it through games.engine.visibility before anyone sees it."""
    return {"seq": entry.seq, "type": entry.event.TYPE, "at": msgspec.to_builtins(entry.at), **data_of(entry)}


def entry_of(seq: int, type: str, version: int, at: datetime, data: Mapping[str, Any]) -> Entry:
    if type not in EVENT_TYPES or version > version_of(type):
        raise UnknownFormat(f"{type} version {version} was written by a later release.")
    for upgrade in UPGRADES.get(type, [])[version - 1 :]:
        data = upgrade(dict(data))
    envelope = msgspec.convert(data, _Envelope)
    return Entry(seq, at, envelope.round, msgspec.convert(data, EVENT_TYPES[type]), envelope.next, envelope.auto)
