"""Background work that comes round again and again. Apps register it, and the scheduler runs it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event, Thread
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from okeyserver.infra.database import DOWN, drop_dead_connection, log_trouble

BATCH = 1000
RETRY_SECONDS = 1.0
# A chore that rests for longer gives its database connection back meanwhile.
_KEEP_CONNECTION_SECONDS = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Chore:
    work: Callable[[], bool | None]
    every: float


CHORES: list[Chore] = []


def register(work: Callable[[], bool | None], *, every: float) -> None:
    """`work` does one batch, and returns True if more is waiting. Several schedulers may run it at once."""
    CHORES.append(Chore(work, every))


def delete_batch(rows: QuerySet[Any]) -> bool:
    """True if there may be more."""
    deleted, _ = rows.model._default_manager.filter(pk__in=rows.values("pk")[:BATCH]).delete()
    return bool(deleted >= BATCH)


def start_all(stop: Event) -> None:
    """Each chore has a thread of its own, so one that is slow or waits for a lock holds up nothing else."""
    for chore in CHORES:
        Thread(target=repeat, args=(chore, stop), daemon=True).start()


def repeat(chore: Chore, stop: Event) -> None:
    while not stop.is_set():
        rest = _run_once(chore)
        if rest > _KEEP_CONNECTION_SECONDS:
            connection.close()
        stop.wait(rest)


def _run_once(chore: Chore) -> float:
    """The seconds to rest for."""
    try:
        drop_dead_connection()
        return 0 if chore.work() else chore.every
    except DOWN as error:
        log_trouble(error)
    except Exception:
        log.exception("A chore of the scheduler failed.")
    return max(chore.every, RETRY_SECONDS)
