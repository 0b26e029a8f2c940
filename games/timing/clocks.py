"""What happens when time runs out, and why an outage costs nobody a turn."""

from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction

from games.models import Game, Pulse
from games.store.changes import Change, changing
from games.store.deadlines import next_deadline
from okeyserver.infra.database import query
from okeyserver.infra.timestamps import moment

# With no web process nobody can move, and a silent scheduler is how a stopped database shows.
OUTAGE = timedelta(seconds=3)

_BEAT = """
INSERT INTO games_pulse AS p (role, at) VALUES (%s, %s) ON CONFLICT (role) DO UPDATE
SET at = excluded.at, back_at = CASE WHEN p.at < %s THEN excluded.at ELSE p.back_at END RETURNING back_at
"""


def beat(role: Literal["web", "scheduler"]) -> None:
    """Call this every second. The first beat after an outage wakes every game whose clock is running."""
    now = moment()
    if query(_BEAT, [role, now, now - OUTAGE])[0][0] == now:
        with transaction.atomic():
            timed = Game.objects.filter(wake_at__gt=now, deadline__isnull=False).select_for_update(skip_locked=True)
            Game.objects.filter(pk__in=timed.values("pk")).update(wake_at=now)


def settle(game_id: str) -> None:
    """Does whatever has fallen due, other than a bot's move. Early or repeated, it does nothing."""
    with changing(game_id) as change:
        deadline = next_deadline(change.game, change.match)
        if deadline is None:
            return
        pulses = list(Pulse.objects.all()) if change.game.deadline else []
        if deadline.kind == "time_out" and any(pulse.at < change.now - OUTAGE for pulse in pulses):
            return
        if deadline.kind == "time_out" and _ran_through(change, deadline.at, pulses):
            change.restart_clock()
        elif deadline.at > change.now:
            Game.objects.filter(pk=game_id).update(wake_at=deadline.at)
        elif deadline.kind == "time_out":
            change.time_out()
        elif deadline.kind == "deal":
            change.deal()
        elif deadline.kind == "abandon":
            change.abandon("abandoned")


def _ran_through(change: Change, deadline: datetime, pulses: list[Pulse]) -> bool:
    started = deadline - timedelta(seconds=change.match.turn_seconds or 0)
    return any(pulse.back_at and started < pulse.back_at for pulse in pulses)
