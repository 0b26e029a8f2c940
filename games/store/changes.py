"""The one write path. People, bots, clocks and staff all change a game inside `changing`, and nowhere else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import UnionType
from typing import TypeAlias

from django.db import transaction

from games.engine.events import EVENT_TYPES, Event
from games.engine.match import Match
from games.engine.table import Table
from games.models import Game, Seat
from games.store import projections, racks, states
from games.store.deadlines import pause_allowed
from games.store.decks import StoredDecks
from games.store.log.append import append
from games.store.news import growth_of
from games.store.states import GameState
from okeyserver.infra.notifications import Topic
from okeyserver.infra.timestamps import moment
from players import inbox
from players.inbox import NewNotice

TOPIC = "game"


class Change(Table):
    """A locked game. Commands are the Table's methods; `state` is the game as they have left it."""

    def __init__(self, state: GameState) -> None:
        # Machines' clocks differ a little, but a log's times never run backwards.
        now = max(moment() + state.game.ahead, state.game.updated_at) if state.match.seq else moment()
        super().__init__(state.match, now, StoredDecks(state.game.id))
        self.game = state.game
        self.seats = state.seats
        self.notices: list[NewNotice] = []
        self.reseated = False
        self.rack_slot: int | None = None

    @property
    def state(self) -> GameState:
        return GameState(self.game, self.seats, self.match)

    def save_seat(self, seat: Seat) -> None:
        seat.save(force_update=True)
        self.reseated = True

    def tell(self, player_id: str, type: str, **data: object) -> None:
        """Adds a notice about this game to the player's inbox."""
        self.notices.append(NewNotice(player_id, type, {"game": self.game.id, **data}))


Subscriber: TypeAlias = Callable[[Change], None]
_subscribers: list[tuple[Subscriber, set[type]]] = []


def subscribe(subscriber: Subscriber, to: type | UnionType = Event) -> None:
    """Has `subscriber` called once for each change whose new `entries` include an event of that type.

    Subscribers run in the order registered, inside the transaction, so one that fails undoes the change. They run
    before the game's rows are written, and read the game from the change. They may `tell` players and add outbox jobs,
    but may not change this game or lock another, or a player: that is work for a job. An import has no subscribers.
    """
    _subscribers.append((subscriber, {kind for kind in EVENT_TYPES.values() if issubclass(kind, to)}))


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
    # The last who has not asked may also leave, be banned or run out of time.
    if change.match.pause_agreed:
        change.pause(change.now + pause_allowed(game, change.match))
    state, relisted, grown = change.state, change.reseated or game.status != match.status, []
    if entries:
        projections.summarise(game, state.match, entries)
        racks.follow(state, entries, change.rack_slot)
        if not game.imported:
            _call_subscribers(change)
        append(game.id, entries)
        projections.save_summary(game)
        states.remember(game, state.match)
        grown.append(growth_of(Topic(TOPIC, game.id), entries))
    if relisted:
        projections.save_memberships(state)
    inbox.post(change.notices, change.now, also=grown)


def _call_subscribers(change: Change) -> None:
    decided, kinds = change.match, {type(entry.event) for entry in change.entries}
    for subscriber, wanted in _subscribers:
        if not kinds.isdisjoint(wanted):
            subscriber(change)
    if change.match is not decided:
        raise RuntimeError("A subscriber changed the game. It must leave that to an outbox job.")
