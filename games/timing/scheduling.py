"""Sends a task for every game that has fallen due. PostgreSQL keeps the time, so a lost task only comes due again."""

from datetime import timedelta
from typing import cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.store.changes import Change
from games.timing.clocks import next_deadline
from games.timing.tasks import advance
from okeyserver.infra import queues
from okeyserver.infra.database import query
from okeyserver.infra.queues import Queue

BATCH = 200
# How long a task may take before the scheduler takes it for lost and sends another.
LEASE = timedelta(seconds=3)
OVERDUE = timedelta(seconds=10)

# The order keeps it on the index, whatever plan is chosen.
_ANY_DUE = "SELECT 1 FROM games_game WHERE wake_at <= %s ORDER BY wake_at LIMIT 1"
# A game that was sent has a `wake_at` beyond its `due_at`. It is sent again only once that task has left its queue.
_LEASE = """
UPDATE games_game SET wake_at = %s WHERE id = ANY(ARRAY(
    SELECT id FROM games_game JOIN unnest(%s::text[], %s::timestamptz[]) AS q (queue, lost_before) USING (queue)
    WHERE wake_at <= %s AND (wake_at <= due_at OR wake_at < lost_before)
    ORDER BY wake_at LIMIT %s FOR NO KEY UPDATE OF games_game SKIP LOCKED
)) RETURNING queue, id, seq
"""


def plan(change: Change) -> None:
    """Chooses the queue for the game's next deadline. Work that is due at once is sent with the commit."""
    game, now = change.game, change.now - change.game.ahead
    if deadline := next_deadline(game, change.match, now):
        game.due_at = game.wake_at = deadline.at
        attended = any(sitter and not (sitter.bot or sitter.away) for sitter in change.match.sitters)
        if attended or deadline.kind == "abandon":
            game.queue = "moves" if deadline.kind == "bot" else "clocks"
        else:
            game.queue = "unattended"
        if deadline.at <= now:
            game.wake_at = now + LEASE
            transaction.on_commit(lambda: send(game), robust=True)


def send(game: Game) -> None:
    queues.enqueue(cast("Queue", game.queue), advance.name, game.id, game.seq)


def send_due() -> int:
    """How many tasks were sent. Any number of schedulers may run this at once."""
    # Most ticks find nothing, and asking Redis first would be most of what an idle scheduler does.
    if not query(_ANY_DUE, [timezone.now()]):
        return 0
    drained, now = queues.with_room("moves"), timezone.now()
    lost_before = [until + LEASE for until in drained.values()]
    leased = query(_LEASE, [now + LEASE, list(drained), lost_before, now, BATCH]) if drained else []
    return sum(queues.enqueue(queue, advance.name, game_id, seq) for queue, game_id, seq in leased)


def nudge(game_id: str) -> None:
    """Has the scheduler look at an unfinished game now."""
    Game.objects.filter(pk=game_id, wake_at__isnull=False).update(wake_at=timezone.now())


def live_games() -> QuerySet[Game]:
    # Only unfinished games have a wake_at, and its index holds no others.
    return Game.objects.filter(wake_at__isnull=False, status="playing")


def overdue_games() -> QuerySet[Game]:
    return Game.objects.filter(wake_at__isnull=False, due_at__lt=timezone.now() - OVERDUE)
