"""What a notification says of a game's new events: only what a spectator sees, so that no hidden tile enters Redis."""

from collections.abc import Sequence

import msgspec

from games.engine.events import Entry, SeatLeft, SeatTaken
from games.engine.visibility import Document, seats_that_see_more, seen_by
from games.store.log.codec import document_of

MAX_EVENTS = 8


class News(msgspec.Struct, array_like=True):
    """The seats in `not_for` see more of these events, and must read them from the log."""

    events: list[Document]
    not_for: frozenset[int]


def news_of(entries: Sequence[Entry]) -> msgspec.Raw:
    if len(entries) > MAX_EVENTS or reseats(entries):
        return msgspec.Raw(b"null")
    events = [seen_by(document_of(entry), None) for entry in entries]
    not_for = frozenset(seat for event in events for seat in seats_that_see_more(event))
    return msgspec.Raw(msgspec.json.encode(News(events, not_for)))


def reseats(entries: Sequence[Entry]) -> bool:
    return any(isinstance(entry.event, SeatTaken | SeatLeft) for entry in entries)


read = msgspec.json.Decoder(News | None).decode
