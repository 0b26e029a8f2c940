"""Which processes are alive and how far behind they are, as they report it through Redis."""

import os
import socket
import time
from collections.abc import Callable, Iterable
from typing import cast

import msgspec
from django.db import transaction
from redis import Redis

from okeyserver.infra import bus
from okeyserver.infra.database import DOWN, drop_dead_connection, log_trouble, query

BEAT_SECONDS = 1.0
SILENT_SECONDS = 5.0
# PostgreSQL is taken to be frozen when a heartbeat has waited for it this long.
FROZEN_SECONDS = 3.0
LAG_SAMPLES = 500


class Process(msgspec.Struct):
    """A running process of the server."""

    role: str
    """`web`, `scheduler`, or a kind of worker: `moves` or `reviews`."""
    host: str
    """The name of its machine."""
    pid: int
    """Its process id there."""
    seen: float
    """When it last reported, in seconds since 1970."""
    streams: int = 0
    """How many streams it holds open."""


def announce(role: str, streams: int = 0) -> None:
    process = Process(role, socket.gethostname(), os.getpid(), time.time(), streams)
    name = f"{role}:{process.host}:{process.pid}"
    bus.attempt(lambda redis: redis.hset(bus.key("processes"), name, msgspec.json.encode(process).decode()))


def processes() -> list[Process] | None:
    """Those heard from in the last few seconds; None if Redis is down."""

    def read(redis: Redis) -> list[Process]:
        heard = cast("dict[bytes, bytes]", redis.hgetall(bus.key("processes")))
        known = {name.decode(): msgspec.json.decode(text, type=Process) for name, text in heard.items()}
        silent = [name for name, process in known.items() if abs(time.time() - process.seen) > SILENT_SECONDS]
        if silent:
            redis.hdel(bus.key("processes"), *silent)
        return [process for name, process in sorted(known.items()) if name not in silent]

    return bus.attempt(read)


def note_bot_lag(seconds: float) -> None:
    def note(redis: Redis) -> None:
        if redis.lpush(bus.key("bot-lag"), seconds) > 2 * LAG_SAMPLES:
            redis.ltrim(bus.key("bot-lag"), 0, LAG_SAMPLES - 1)

    bus.attempt(note)


def bot_lags() -> list[float]:
    """For the latest bot moves, the seconds from falling due to being stored."""
    samples = bus.attempt(lambda redis: cast("Iterable[bytes]", redis.lrange(bus.key("bot-lag"), 0, LAG_SAMPLES - 1)))
    return [float(sample) for sample in samples or ()]


class DatabaseWatch:
    """What this process's own heartbeat has found of PostgreSQL."""

    def __init__(self) -> None:
        self.takes_writes = True
        self._asked_at: float | None = None

    @property
    def frozen(self) -> bool:
        asked_at = self._asked_at
        return asked_at is not None and time.monotonic() - asked_at > FROZEN_SECONDS

    def try_writing(self, write: Callable[[], None]) -> bool:
        self._asked_at = time.monotonic()
        try:
            drop_dead_connection()
            with transaction.atomic():
                _need_disk_space()
                write()
            self.takes_writes = True
        except DOWN as error:
            log_trouble(error)
            self.takes_writes = False
        finally:
            self._asked_at = None
        return self.takes_writes


database = DatabaseWatch()


def _need_disk_space() -> None:
    """On a full disk a small update still fits in its page, although a move may not. So make a temporary file."""
    query("SET LOCAL work_mem = 64")
    query("SELECT count(*) FROM generate_series(1, 2000)")


def readiness() -> dict[str, bool]:
    try:
        answers = database.takes_writes and bool(query("SELECT 1"))
    except DOWN:
        answers = False
    alive = processes()
    worker = any(process.role == "moves" for process in alive or ())
    return {"database": answers, "redis": alive is not None, "worker": worker}
