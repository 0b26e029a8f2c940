"""Celery's queues. They say only what goes first: a lost task comes due again in PostgreSQL."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from django.utils import timezone
from redis import Redis

from okeyserver.celery import app
from okeyserver.infra import bus

Queue: TypeAlias = Literal["clocks", "moves", "outbox", "unattended", "reviews"]

# What each kind of worker serves. It takes from a queue only while those before it are empty.
# A job may be slow, so it must not share a worker with play.
SERVED_BY: dict[str, tuple[Queue, ...]] = {
    "moves": ("clocks", "moves", "unattended"),
    "reviews": ("outbox", "reviews"),
}
# Past this, what is due waits in PostgreSQL.
MAX_DEPTH = 5000
# How long a task may take from its lease into its queue.
_SENDING = timedelta(seconds=1)


class _Headers(msgspec.Struct):
    # A task from before there was this header is simply very old.
    sent_at: datetime = datetime(2000, 1, 1, tzinfo=UTC)


class _Message(msgspec.Struct):
    headers: _Headers


class Waiting(NamedTuple):
    """How many tasks wait in a queue. Every task sent before `drained_until` has left it."""

    depth: int
    drained_until: datetime


def enqueue(queue: Queue, task: str, *arguments: str | int) -> bool:
    """False if Redis is down. Callers must not depend on the task arriving."""
    headers = {"sent_at": timezone.now().isoformat()}
    sent = bus.attempt(lambda _: app.send_task(task, arguments, queue=queue, ignore_result=True, headers=headers))
    return sent is not None


def waiting(worker: str) -> dict[Queue, Waiting]:
    """For each of that worker's queues. It is empty while Redis is down."""

    def read(redis: Redis) -> list[Waiting]:
        pipeline = redis.pipeline(transaction=False)
        for queue in SERVED_BY[worker]:
            pipeline.llen(bus.key(queue))
            pipeline.lindex(bus.key(queue), -1)
        answers = pipeline.execute()
        return [Waiting(depth, _before(oldest)) for depth, oldest in zip(answers[::2], answers[1::2], strict=True)]

    return dict(zip(SERVED_BY[worker], bus.attempt(read) or (), strict=False))


def with_room(worker: str) -> dict[Queue, datetime]:
    """The queues that can take more, each with its `drained_until`."""
    return {queue: tasks.drained_until for queue, tasks in waiting(worker).items() if tasks.depth < MAX_DEPTH}


def backlog(worker: str) -> int | None:
    """All the tasks that wait for that kind of worker. None while Redis is down."""
    by_queue = waiting(worker)
    return sum(tasks.depth for tasks in by_queue.values()) if by_queue else None


def _before(message: bytes | None) -> datetime:
    if message is None:
        return timezone.now()
    return msgspec.json.decode(message, type=_Message).headers.sent_at - _SENDING
