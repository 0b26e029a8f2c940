"""What a notification says of a game's new events. Redis gets only what a spectator sees, and so no hidden tile."""

from collections.abc import Sequence

import msgspec

from games.engine.events import Entry, SeatLeft, SeatTaken
from games.engine.visibility import Document, seats_that_see_more, seen_by
from games.store.log.codec import document_of
from okeyserver.infra.notifications import Growth, Topic

MAX_EVENTS = 8


class News(msgspec.Struct, array_like=True):
    """The seats in `not_for` see more of these events, and must read them from the log."""

    events: list[Document]
    not_for: frozenset[int]


_decoder = msgspec.json.Decoder(News | None)


def growth_of(topic: Topic, entries: Sequence[Entry]) -> Growth:
    if len(entries) > MAX_EVENTS or reseats(entries):
        return Growth(topic, entries[-1].seq)
    whole = [document_of(entry) for entry in entries]
    not_for = frozenset([seat for event in whole for seat in seats_that_see_more(event)])
    public = News([seen_by(event, None) for event in whole], not_for)
    return Growth(topic, entries[-1].seq, msgspec.Raw(msgspec.json.encode(public)), News(whole, frozenset()))


def news_in(growth: Growth) -> News | None:
    return growth.at_home or _decoder.decode(growth.news)


def reseats(entries: Sequence[Entry]) -> bool:
    return any(isinstance(entry.event, SeatTaken | SeatLeft) for entry in entries)
