"""Sends a task for every game that has fallen due. PostgreSQL keeps the time, so a lost task only comes due again."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.store.changes import ADVANCE
from games.store.projections import LEASE
from okeyserver.celery import enqueue
from okeyserver.infra import health
from okeyserver.infra.database import query

BATCH = 200
# With no worker running, every lease that ran out would add a task for ever.
MAX_QUEUE = 5000
OVERDUE = timedelta(seconds=10)

_LEASE = """
UPDATE games_game SET wake_at = %s WHERE id = ANY(ARRAY(
    SELECT id FROM games_game WHERE wake_at <= %s ORDER BY wake_at LIMIT %s FOR NO KEY UPDATE SKIP LOCKED
)) RETURNING id, seq
"""


def send_due() -> int:
    """How many tasks were sent. Any number of schedulers may run this at once."""
    depth, now = health.queue_depth("moves"), timezone.now()
    if depth is None or depth >= MAX_QUEUE:
        return 0
    return sum(enqueue(ADVANCE, game_id, seq) for game_id, seq in query(_LEASE, [now + LEASE, now, BATCH]))


def nudge(game_id: str) -> None:
    """Has the scheduler look at an unfinished game now."""
    Game.objects.filter(pk=game_id, wake_at__isnull=False).update(wake_at=timezone.now())


def live_games() -> QuerySet[Game]:
    # Only unfinished games have a wake_at, and its index holds no others.
    return Game.objects.filter(wake_at__isnull=False, status="playing")


def overdue_games() -> QuerySet[Game]:
    return Game.objects.filter(wake_at__isnull=False, due_at__lt=timezone.now() - OVERDUE)
