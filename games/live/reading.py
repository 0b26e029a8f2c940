"""What the streams read from PostgreSQL, for each kind of topic."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from games.engine.visibility import Document
from games.models import Seat
from games.store import changes
from games.store.log import read
from games.store.log.codec import document_of
from games.store.news import reseats
from okeyserver.infra.database import query
from okeyserver.infra.notifications import Topic
from players import inbox

BATCH = 500


@dataclass(frozen=True, slots=True)
class Batch:
    """Events to be passed through `seen_by`. They lack what only the seats in `not_for` may see.

    `seats` maps players to their seats, if the events changed that. In a log with holes, the read covered every seq
    up to `through`. `rendered` lets the followers who see the same of them share their frames.
    """

    events: list[Document]
    seats: dict[str | None, int] | None = None
    not_for: frozenset[int] = frozenset()
    through: int = 0
    rendered: dict[int | None, bytes] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Reader:
    """How to read one kind of topic: the last seq for some ids, and what follows a seq for one id."""

    heads: Callable[[Collection[str]], dict[str, int]]
    batch: Callable[[str, int], Batch]


def heads(topics: Collection[Topic]) -> dict[Topic, int]:
    """Each topic's last seq."""
    found: dict[Topic, int] = {}
    for kind in {topic.kind for topic in topics}:
        ids = [topic.id for topic in topics if topic.kind == kind]
        found |= {Topic(kind, id): seq for id, seq in READERS[kind].heads(ids).items()}
    return found


def batch(topic: Topic, after: int) -> Batch:
    return READERS[topic.kind].batch(topic.id, after)


def _game_heads(game_ids: Collection[str]) -> dict[str, int]:
    return dict(query("SELECT id, seq FROM games_game WHERE id = ANY(%s)", [list(game_ids)]))


def _game_batch(game_id: str, after: int) -> Batch:
    entries = read.entries(game_id, after, after + BATCH)
    events = [document_of(entry) for entry in entries]
    if not reseats(entries):
        return Batch(events)
    # Read after the events: seats are final before the first deal, so these are right for any hand among them.
    seats = Seat.objects.filter(game=game_id, player__isnull=False).values_list("player", "number")
    return Batch(events, dict(seats))


# An app with a kind of topic of its own adds a reader here when it starts.
READERS = {
    changes.TOPIC: Reader(_game_heads, _game_batch),
    inbox.TOPIC: Reader(inbox.heads, lambda player_id, after: Batch(inbox.read(player_id, after, BATCH))),
}
