"""The one write path. People, bots, clocks and staff all change a game inside `changing`, and nowhere else."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.engine.events import Entry
from games.engine.match import Match
from games.engine.table import Table
from games.models import Game, Seat
from games.results import recording
from games.store import projections, racks, states
from games.store.decks import StoredDecks
from games.store.log.append import append
from games.store.states import GameState
from games.tables import notices
from okeyserver.celery import enqueue
from okeyserver.infra import metrics
from okeyserver.infra.notifications import Topic, in_this_process, ring

ADVANCE = "bots.advance"


def moment() -> datetime:
    """Now, to the millisecond: all that most clients' own types can hold."""
    now = timezone.now()
    return now.replace(microsecond=now.microsecond // 1000 * 1000)


class Change(Table):
    """A locked game. Commands are the Table's methods; `state` is the game as they have left it."""

    def __init__(self, state: GameState) -> None:
        # Machines' clocks differ a little, but a log's times never run backwards.
        now = max(moment(), state.game.updated_at) if state.match.seq else moment()
        super().__init__(state.match, now, StoredDecks(state.game.id))
        self.game = state.game
        self.seats = state.seats
        self.news: list[notices.News] = []
        self.reseated = False
        self.rack_slot: int | None = None

    @property
    def state(self) -> GameState:
        return GameState(self.game, self.seats, self.match)

    def save_seat(self, seat: Seat) -> None:
        seat.save(force_update=True)
        self.reseated = True


@contextmanager
def changing(game_id: str) -> Iterator[Change]:
    """Locks the game, and stores what was decided when the block ends. An exception stores nothing."""
    with transaction.atomic(savepoint=False):
        change = Change(states.load(game_id, lock=True))
        yield change
        _store(change)


@contextmanager
def creating(game: Game, seats: list[Seat]) -> Iterator[Change]:
    """The same for a game that does not exist yet."""
    with transaction.atomic(savepoint=False):
        change = Change(GameState(game, seats, Match()))
        game.created_at = change.now
        game.save(force_insert=True)
        Seat.objects.bulk_create(seats)
        change.reseated = True
        yield change
        _store(change)


def _store(change: Change) -> None:
    game, match, entries = change.game, change.match, change.entries
    if match.status == "playing" and match.turn.phase == "ended" and not match.break_seconds:
        change.deal()
    state, relisted = change.state, change.reseated or game.status != match.status
    if entries:
        append(game.id, entries)
        projections.summarise(game, state.match, entries)
        racks.follow(state, entries, change.rack_slot)
        # Work that is due at once is sent from here, so the scheduler need only look if that task is lost.
        due = game.due_at is not None and game.due_at <= change.now
        if due:
            game.wake_at = change.now + projections.LEASE
        projections.save_summary(game)
        # Before the notices, so that every game locks statistics and inboxes in the same order.
        recording.record(state, entries)
        inboxes = notices.post(game.id, change.news + notices.news_in(state, entries), change.now)
        states.remember(game, state.match)
        transaction.on_commit(lambda: _announce(game.id, entries, inboxes, due), robust=True)
    if relisted:
        projections.save_memberships(state)


def _announce(game_id: str, entries: Sequence[Entry], inboxes: dict[str, int], due: bool) -> None:
    """The move is committed whatever happens here: streams and the scheduler both find it without being told."""
    topic, seq = Topic("game", game_id), entries[-1].seq
    for hand_over in in_this_process:
        hand_over(topic, entries)
    ring({topic: seq} | {Topic("player", player): last for player, last in inboxes.items()})
    if due:
        enqueue(ADVANCE, game_id, seq)
    for entry in entries:
        metrics.EVENTS.labels(entry.event.TYPE).inc()
