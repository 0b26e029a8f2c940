"""Keeps the evidence that players could have moved: each process's pulse, the gaps in it, and failed requests."""

import os
import socket
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta

import psutil
from django.db import transaction
from django.db.models import Max, Min

from games.models import Failure, Game, Outage, Pulse
from games.store.deadlines import IDLE_LIFE
from okeyserver.infra import chores, locks
from okeyserver.infra.database import defer, query
from okeyserver.infra.timestamps import moment

SCHEDULER = "scheduler"
BEAT_SECONDS = 0.4
# A longer gap in a pulse is an outage.
LONGEST_GAP = timedelta(seconds=3)
# A web process that is silent for this long is taken to be gone, and no longer holds the clocks.
GONE_AFTER = timedelta(seconds=30)
_MISSED_BEATS = timedelta(seconds=3 * BEAT_SECONDS)

_BEAT = "INSERT INTO games_pulse (name, at) VALUES (%s, %s) ON CONFLICT (name) DO UPDATE SET at = excluded.at"
# In an overload, every beat runs these two for hundreds of games.
_ON_TURN = """
SELECT g.id, s.player_id FROM games_game g JOIN games_seat s ON s.game_id = g.id AND s.number = g.turn
WHERE g.id = ANY(%s) AND g.deadline IS NOT NULL AND s.player_id IS NOT NULL
"""
_NOTE_FAILURES = """
INSERT INTO games_failure (game_id, at) SELECT * FROM unnest(%s::text[], %s::timestamptz[]) ORDER BY 1
ON CONFLICT (game_id) DO UPDATE SET at = excluded.at
"""


def web_process() -> str:
    """The name of this process's pulse."""
    return f"web {socket.gethostname()} {os.getpid()}"


@transaction.atomic
def beat(name: str, until: datetime | None = None, failed: Mapping[str, datetime] | None = None) -> None:
    """Says that the process has answered all that reached it before `until`, and in which games it `failed`."""
    now = moment()
    until, pulses = until or now, dict(query("SELECT name, at FROM games_pulse"))
    last = pulses.pop(name, until)
    # Only another web process may forget one. With none left, nobody can move, and the last pulse must go on saying so.
    gone = {other: at for other, at in pulses.items() if SCHEDULER not in (name, other) and _is_gone(other, now - at)}
    if gone or abs(until - last) > LONGEST_GAP:
        _end_outage(min([last, *gone.values()]), now)
        Pulse.objects.filter(pk__in=gone).delete()
    defer(_BEAT, [name, until])
    if failed:
        defer(_NOTE_FAILURES, [list(failed), list(failed.values())])


def players_on_turn(game_ids: Collection[str]) -> set[tuple[str, str]]:
    """Pairs of a game and the player whose clock is running in it."""
    return set(query(_ON_TURN, [list(game_ids)])) if game_ids else set()


def heard_until() -> datetime | None:
    """Every process has answered all that reached it before this. Read it before `troubled_since`."""
    heard: datetime | None = Pulse.objects.aggregate(at=Min("at"))["at"]
    return heard


def troubled_since(game_id: str, since: datetime) -> bool:
    outages, failures = Outage.objects.filter(ended__gt=since), Failure.objects.filter(pk=game_id, at__gt=since)
    return outages.exists() or failures.exists()


def time_out_of_service(since: datetime) -> timedelta:
    outages = Outage.objects.filter(ended__gt=since).values_list("began", "ended")
    return sum((ended - max(began, since) for began, ended in outages), timedelta(0))


def forget_old() -> bool:
    """An outage matters for as long as a game that it has postponed can still be waiting."""
    now = moment()
    oldest_wait = Game.objects.filter(wake_at__isnull=False).aggregate(at=Min("created_at"))["at"] or now
    outages = Outage.objects.filter(ended__lt=min(oldest_wait, now - IDLE_LIFE))
    return chores.delete_batch(outages) or chores.delete_batch(Failure.objects.filter(at__lt=now - IDLE_LIFE))


def _is_gone(name: str, silence: timedelta) -> bool:
    host, _, pid = name.removeprefix("web ").rpartition(" ")
    if host == socket.gethostname() and abs(silence) > _MISSED_BEATS and not psutil.pid_exists(int(pid)):
        return True
    return abs(silence) > GONE_AFTER


def _end_outage(began: datetime, now: datetime) -> None:
    """Records it, and wakes every game whose clock is running, to be restarted."""
    locks.lock("outages")
    # After the machine's clock was set back, what seems to lie ahead would go on restarting clocks until its time came.
    Outage.objects.filter(began__gt=now).delete()
    Outage.objects.filter(ended__gt=now).update(ended=now)
    Failure.objects.filter(at__gt=now).delete()
    latest = Outage.objects.aggregate(at=Max("ended"))["at"] or began
    Outage.objects.create(began=min(max(began, latest), now), ended=now)
    timed = Game.objects.filter(wake_at__gt=now, deadline__isnull=False).select_for_update(skip_locked=True)
    Game.objects.filter(pk__in=timed.values("pk")).update(due_at=now, wake_at=now)
