from collections.abc import Sequence

import msgspec

from games.engine.events import Entry
from games.engine.visibility import revealed
from games.records.seal import Seal
from games.store.log.codec import document_of


def export(entries: Sequence[Entry]) -> bytes:
    """The file of an ended game's whole log."""
    events = [revealed(document_of(entry)) for entry in entries]
    return msgspec.json.Encoder().encode_lines([Seal(events).header(events[0]["variant"]), *events])
