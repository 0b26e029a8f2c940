"""Counts a round or a game in the transaction that ends it. The log takes each event once, so it counts once."""

from collections.abc import Sequence

from django.db import transaction

from games.engine.events import Entry
from games.results.ratings import ladder
from games.results.stats import streaks
from games.results.stats.counting import Count, counts
from games.results.stats.tallies import Tallies
from games.store import states
from games.store.changes import Change
from games.store.log import read
from games.store.states import GameState
from okeyserver.infra import outbox

RATE_LATER = "rate_game"


def record(change: Change) -> None:
    """For a change that ends a round or a game."""
    state, entries = change.state, change.entries
    if not counts(state):
        return
    after = entries[0].seq - 1
    _count(state, [*read.entries_for_state(state.game.id, after), *entries], after)
    if (seats := ladder.rated_seats(state, entries[-1].at)) and not ladder.record(seats):
        outbox.add(RATE_LATER, {"game_id": state.game.id})


def record_whole(state: GameState) -> None:
    """For a locked, unrated game that has counted nowhere so far."""
    _count(state, read.entries(state.game.id), 0)


@transaction.atomic
def rate_later(game_id: str) -> None:
    """For a game that ended during a rebuild of the ratings."""
    state = states.load(game_id)
    if (seats := ladder.rated_seats(state, state.game.updated_at)) and not ladder.record(seats):
        raise outbox.NotYet


def _count(state: GameState, log: Sequence[Entry], after: int) -> None:
    count = Count(state, Tallies())
    count.read(log, after)
    count.tallies.save()
    streaks.record(count.results)
