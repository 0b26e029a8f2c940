"""Prometheus counters. Processes that share PROMETHEUS_MULTIPROC_DIR add up."""

import fcntl
import os
from contextlib import suppress
from functools import cache

from django.core.exceptions import ImproperlyConfigured
from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess, values

SHARED = os.environ.get("PROMETHEUS_MULTIPROC_DIR", "")


@cache
def _slot(pid: int) -> int:
    """The lowest number that no living process holds. It names this process's files.

    A process thus counts on in the files of one that has ended, and restarts do not make the folder grow.
    """
    slot = 0
    while True:
        try:
            lock = os.open(f"{SHARED}/{slot}.lock", os.O_CREAT | os.O_WRONLY, 0o666)
        except OSError as error:
            raise ImproperlyConfigured(f"Cannot write in PROMETHEUS_MULTIPROC_DIR: {error.strerror}.") from None
        with suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return slot
        os.close(lock)
        slot += 1


values.ValueClass = values.MultiProcessValue(lambda: _slot(os.getpid())) if SHARED else values.MutexValue

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
REQUESTS = Counter("okey_requests", "HTTP requests answered.", ["method", "route", "status"])
REQUEST_SECONDS = Histogram("okey_request_seconds", "Time to answer a request.", ["route"], buckets=_SECONDS)
EVENTS = Counter("okey_events", "Events committed to the log.", ["type"])
BOT_LAG = Histogram("okey_bot_lag_seconds", "From a bot's move falling due to its commit.", buckets=_SECONDS)
BOT_ERRORS = Counter("okey_bot_errors", "Bot decisions that failed and were replaced by a plain move.")
LOG_LINES_DROPPED = Counter("okey_log_lines_dropped", "Log lines dropped because they could not be written in time.")


def counters() -> bytes:
    if not SHARED:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)
    return generate_latest(registry)
