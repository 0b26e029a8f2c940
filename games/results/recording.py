"""Counts a round or a game in the transaction that ends it. The log takes each event once, so it counts once."""

from games.results.ratings import ladder
from games.results.stats import streaks
from games.results.stats.counting import Count, counts
from games.results.stats.tallies import Tallies
from games.store.changes import Change
from games.store.log import read


def record(change: Change) -> None:
    """For a change that ends a round or a game."""
    state, entries = change.state, change.entries
    if not counts(state):
        return
    after = entries[0].seq - 1
    count = Count(state, Tallies())
    count.read([*read.entries_for_state(state.game.id, after), *entries], after)
    count.tallies.save()
    streaks.record(count.results)
    ladder.record(ladder.rated_seats(state, entries[-1].at))
