"""Work that must follow a commit, whatever is killed in between.

A job is a row, written in the transaction that calls for it. The scheduler leases it to a worker until one has done it,
so its handlers run at least once, and must be safe to run again.
"""

import logging
from collections import defaultdict
from collections.abc import Callable

from django.utils import timezone

from okeyserver.celery import app
from okeyserver.infra import queues
from okeyserver.infra.database import DOWN, query
from okeyserver.models import Job

BATCH = 200
# Each lease is twice as long as the one before, up to the longest.
FIRST_LEASE_SECONDS = 3
LONGEST_LEASE_SECONDS = 600

_LEASE = """
UPDATE okeyserver_job
SET wake_at = %s + make_interval(secs => least(%s * 2 ^ least(attempts, 20), %s)), attempts = attempts + 1
WHERE id = ANY(ARRAY(
    SELECT id FROM okeyserver_job WHERE wake_at <= %s ORDER BY wake_at LIMIT %s FOR NO KEY UPDATE SKIP LOCKED
)) RETURNING id
"""

log = logging.getLogger(__name__)
_handlers: defaultdict[str, list[Callable[..., None]]] = defaultdict(list)


def handle(topic: str, handler: Callable[..., None]) -> None:
    """A topic's handlers run in the order registered, outside any transaction, with a job's data as keywords."""
    _handlers[topic].append(handler)


def add(topic: str, **data: object) -> int:
    """The job's id. Call this inside the transaction whose commit calls for the work."""
    return Job.objects.create(topic=topic, data=data).pk


def try_now(job_id: int) -> None:
    """Does a committed job in this process, for a caller who would like it done before they answer."""
    try:
        run(job_id)
    except Exception:
        log.exception("A job failed, and is left to a worker.")


@app.task(name="outbox.run", throws=DOWN)
def run(job_id: int) -> None:
    if job := Job.objects.filter(pk=job_id).first():
        # A topic that this version does not know must wait for one that does.
        if not _handlers[job.topic]:
            raise LookupError(f"Nothing handles the topic {job.topic}.")
        for handler in _handlers[job.topic]:
            handler(**job.data)
        job.delete()


def send_due() -> bool:
    if "outbox" not in queues.with_room():
        return False
    now = timezone.now()
    leased = query(_LEASE, [now, FIRST_LEASE_SECONDS, LONGEST_LEASE_SECONDS, now, BATCH])
    return sum(queues.enqueue("outbox", run.name, job_id) for (job_id,) in leased) == BATCH
