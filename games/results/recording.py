"""Counts a round or a game in the transaction that ends it. The log takes each event once, so it counts once."""

from collections.abc import Sequence

from games.engine.events import Entry, GameEnded, RoundEnded
from games.results.ratings import ladder
from games.results.stats import streaks
from games.results.stats.counting import Count, counts
from games.results.stats.tallies import Tallies
from games.store.log import read
from games.store.states import GameState


def record(state: GameState, entries: Sequence[Entry]) -> None:
    """`entries` have just been appended. Unless they end something, this runs no statement."""
    if not any(isinstance(entry.event, RoundEnded | GameEnded) for entry in entries) or not counts(state):
        return
    after = entries[0].seq - 1
    count = Count(state, Tallies())
    count.read([*read.entries_for_state(state.game.id, after), *entries], after)
    count.tallies.save()
    streaks.record(count.results)
    ladder.record(ladder.rated_seats(state, entries[-1].at))
