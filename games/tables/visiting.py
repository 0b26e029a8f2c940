"""How a player's request about a table begins: the locks, in their order, and then access."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction

from games.store.changes import Change, changing
from games.tables import access, allowances
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player

# More than play alone can reach. Coming, going and pausing could go on for ever, and every export has to fit an import.
MAX_EVENTS_TO_LEAVE = 85_000


@contextmanager
def visiting(game_id: str, player: Player, code: str | None, inviting: Collection[str] = ()) -> Iterator[Change]:
    with transaction.atomic():
        allowances.lock_player(player, inviting)
        with changing(game_id) as change:
            access.need_access(change.state, player, code)
            yield change


def need_short_log(change: Change) -> None:
    if change.match.seq >= MAX_EVENTS_TO_LEAVE:
        detail = Sentence(
            "After {limit:,} events, a game's seats change no more, and it cannot be paused.", limit=MAX_EVENTS_TO_LEAVE
        )
        raise Problem("too_large", detail)
