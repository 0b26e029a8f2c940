"""Adds to a game's log. Only games.store.changes may import this."""

from collections.abc import Sequence

import msgspec
from django.db import transaction

from games.engine.events import Entry
from games.store.log.codec import data_of, version_of
from okeyserver.infra import metrics
from okeyserver.infra.database import defer

_APPEND = """
INSERT INTO games_event (game_id, seq, at, version, type, data)
SELECT %s, * FROM jsonb_to_recordset(%s::jsonb) AS e(seq int, at timestamptz, version smallint, type text, data jsonb)
"""


def append(game_id: str, entries: Sequence[Entry]) -> None:
    rows = [
        {
            "seq": entry.seq,
            "at": entry.at,
            "version": version_of(entry.event.TYPE),
            "type": entry.event.TYPE,
            "data": data_of(entry),
        }
        for entry in entries
    ]
    defer(_APPEND, [game_id, msgspec.json.encode(rows).decode()])
    transaction.on_commit(lambda: _count(entries), robust=True)


def _count(entries: Sequence[Entry]) -> None:
    for entry in entries:
        metrics.EVENTS.labels(entry.event.TYPE).inc()
