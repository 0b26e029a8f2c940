"""What the streams read from PostgreSQL."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.engine.events import Entry, SeatLeft, SeatTaken
from games.engine.visibility import Document
from games.models import Notice, Seat
from games.store.log import read
from games.store.log.codec import document_of
from okeyserver.infra.database import query
from okeyserver.infra.notifications import Topic

BATCH = 500
_HEADS = {
    "game": "SELECT id, seq FROM games_game WHERE id = ANY(%s)",
    "player": "SELECT player_id, seq FROM games_inbox WHERE player_id = ANY(%s)",
}


@dataclass(frozen=True, slots=True)
class Batch:
    """Events with nothing hidden yet. `seats` maps players to their seats, if the events changed that."""

    events: list[Document]
    seats: dict[str | None, int] | None = None


def heads(topics: Collection[Topic]) -> dict[Topic, int]:
    """Each topic's last seq."""
    found: dict[Topic, int] = {}
    for kind in {topic.kind for topic in topics}:
        ids = [topic.id for topic in topics if topic.kind == kind]
        found |= {Topic(kind, id): seq for id, seq in query(_HEADS[kind], [ids])}
    return found


def batch(topic: Topic, after: int) -> Batch:
    if topic.kind == "player":
        notices = Notice.objects.filter(player=topic.id, seq__gt=after).order_by("seq")[:BATCH]
        return Batch([_document(notice) for notice in notices])
    entries = read.entries(topic.id, after, after + BATCH)
    events = [document_of(entry) for entry in entries]
    if not reseats(entries):
        return Batch(events)
    # Read after the events: seats are final before the first deal, so these are right for any hand among them.
    seats = Seat.objects.filter(game=topic.id, player__isnull=False).values_list("player", "number")
    return Batch(events, dict(seats))


def reseats(entries: Sequence[Entry]) -> bool:
    return any(isinstance(entry.event, SeatTaken | SeatLeft) for entry in entries)


def _document(notice: Notice) -> Document:
    return {
        "seq": notice.seq,
        "type": notice.type,
        "at": notice.at,
        "game": notice.game_id,
        "seat": notice.seat,
        "deadline": notice.deadline,
    }
