import logging
import signal
import time
from collections.abc import Callable
from threading import Event
from typing import Any

from django.core.management import BaseCommand, call_command
from django.utils import timezone

from games.store import receipts
from games.tables import matchmaking, notices
from games.timing import clocks, scheduling
from okeyserver.infra import health
from okeyserver.infra.database import DOWN, drop_dead_connection
from players import tokens

TICK_SECONDS = 0.04

log = logging.getLogger(__name__)


def _beat() -> None:
    clocks.beat("scheduler")
    health.announce("scheduler")


def _send_due() -> None:
    while scheduling.send_due() == scheduling.BATCH:
        _beat()


def _tidy() -> None:
    receipts.forget_old(timezone.now())
    notices.forget_old(timezone.now())
    tokens.forget_idle()
    call_command("clearsessions")


_CHORES: dict[Callable[[], None], float] = {
    _beat: health.BEAT_SECONDS,
    _send_due: 0,
    matchmaking.seat_waiting: 0.5,
    _tidy: 30,
}


class Command(BaseCommand):
    help = "Runs the clock: sends tasks for games that fall due, seats waiting players, and forgets what has expired."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        stop = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        due = dict.fromkeys(_CHORES, 0.0)
        while not stop.is_set():
            for chore, every in _CHORES.items():
                if due[chore] <= time.monotonic():
                    due[chore] = time.monotonic() + (every if _done(chore) else max(every, 1))
            time.sleep(TICK_SECONDS)


def _done(chore: Callable[[], None]) -> bool:
    """One chore's failure must not stop the others."""
    try:
        drop_dead_connection()
        chore()
    except DOWN:
        log.warning("PostgreSQL did not answer.")
    except Exception:
        log.exception("A chore of the scheduler failed.")
    else:
        return True
    return False
