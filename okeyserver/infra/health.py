"""Which processes are alive and how far behind they are, as they report it through Redis."""

import os
import socket
import time
from collections.abc import Iterable
from typing import cast

import msgspec
from redis import Redis

from okeyserver.infra import bus
from okeyserver.infra.database import DOWN, query

BEAT_SECONDS = 1.0
SILENT_SECONDS = 5.0
LAG_SAMPLES = 500


class Process(msgspec.Struct):
    """`role` is "web", "scheduler", or a kind of worker: "moves" or "reviews"."""

    role: str
    host: str
    pid: int
    seen: float
    streams: int = 0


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


def readiness() -> dict[str, bool]:
    try:
        database = bool(query("SELECT 1"))
    except DOWN:
        database = False
    alive = processes()
    worker = any(process.role == "moves" for process in alive or ())
    return {"database": database, "redis": alive is not None, "worker": worker}
