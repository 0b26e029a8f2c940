"""Credits what a game has counted so far to another player, who takes the seat over."""

from games.models import RatedSeat, Result
from games.results.ratings import ladder
from games.results.stats import streaks
from games.results.stats.counting import Count, counts
from games.results.stats.tallies import Tallies, correct_rows
from games.store.log import read
from games.store.states import GameState


def transfer(state: GameState, old: str, new: str) -> None:
    """The game is locked, `old` still sits in it, and `new` does not."""
    if not counts(state):
        return
    counted, game = Tallies(), state.game
    Count(state, counted).read(read.entries(game.id))
    for table, rows in counted.rows.items():
        theirs = {key: row for key, row in rows.items() if old in key}
        taken = {key: {name: -count for name, count in row.items()} for key, row in theirs.items()}
        given = {tuple(new if part == old else part for part in key): row for key, row in theirs.items()}
        correct_rows(table, {**taken, **given})
    if Result.objects.filter(game=game, player=old).update(player=new):
        streaks.recount(old, new)
    if game.rated:
        ladder.lock_to_rerate(game.variant)
        RatedSeat.objects.filter(game=game, player=old).update(player=new)
        ladder.rate_from(game.variant, None)
