"""Celery's queues. They say only what goes first: a lost task comes due again in PostgreSQL."""

from typing import Literal, TypeAlias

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
# With no worker running, every lease that ran out would add a task for ever.
MAX_DEPTH = 5000


def enqueue(queue: Queue, task: str, *arguments: str | int) -> bool:
    """False if Redis is down. Callers must not depend on the task arriving."""
    sent = bus.attempt(lambda _: app.send_task(task, arguments, queue=queue, ignore_result=True))
    return sent is not None


def depths(worker: str) -> dict[Queue, int]:
    """The tasks that wait in each of that worker's queues. It is empty while Redis is down."""

    def read(redis: Redis) -> list[int]:
        pipeline = redis.pipeline(transaction=False)
        for queue in SERVED_BY[worker]:
            pipeline.llen(bus.key(queue))
        return pipeline.execute()

    return dict(zip(SERVED_BY[worker], bus.attempt(read) or (), strict=False))


def with_room(worker: str) -> list[Queue]:
    return [queue for queue, depth in depths(worker).items() if depth < MAX_DEPTH]


def backlog(worker: str) -> int | None:
    """All the tasks that wait for that kind of worker. None while Redis is down."""
    waiting = depths(worker)
    return sum(waiting.values()) if waiting else None
