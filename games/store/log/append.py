"""Adds to a game's log. Only games.store.changes may import this."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache

import msgspec
from django.db import transaction

from games.engine.events import Entry
from games.engine.visibility import Document
from games.store.log.codec import data_of, version_of
from okeyserver.infra import metrics
from okeyserver.infra.database import defer

# Nearly every change is one event, which PostgreSQL stores faster this way.
_APPEND_ONE = "INSERT INTO games_event (game_id, seq, at, version, type, data) VALUES (%s, %s, %s, %s, %s, %s)"
_APPEND = """
INSERT INTO games_event (game_id, seq, at, version, type, data)
SELECT %s, * FROM jsonb_to_recordset(%s::jsonb) AS e(seq int, at timestamptz, version smallint, type text, data jsonb)
"""
_counter_of = cache(metrics.EVENTS.labels)


class _Row(msgspec.Struct):
    seq: int
    at: datetime
    version: int
    type: str
    data: Document


def append(game_id: str, entries: Sequence[Entry]) -> None:
    rows = [_Row(each.seq, each.at, version_of(each.event.TYPE), each.event.TYPE, data_of(each)) for each in entries]
    if len(rows) == 1:
        [row] = rows
        defer(_APPEND_ONE, [game_id, row.seq, row.at, row.version, row.type, msgspec.json.encode(row.data).decode()])
    else:
        defer(_APPEND, [game_id, msgspec.json.encode(rows).decode()])
    transaction.on_commit(lambda: _count(entries), robust=True)


def _count(entries: Sequence[Entry]) -> None:
    for entry in entries:
        _counter_of(entry.event.TYPE).inc()
