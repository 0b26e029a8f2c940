"""Work that must follow a commit, whatever is killed in between.

A job is a row, written in the transaction that calls for it. The scheduler leases it to a worker until one has done it,
so its handlers run at least once, and must be safe to run again, or twice at once.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import timedelta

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


class NotYet(Exception):
    """Raised by a handler whose job must wait for its next lease. It is no failure."""


def handle(kind: str, handler: Callable[..., None]) -> None:
    """The handlers of a kind of job run in order, outside any transaction, with the job's data as keywords."""
    _handlers[kind].append(handler)


def add(kind: str, data: Mapping[str, object], *, leased: bool = False) -> int:
    """The job's id. Call this inside the transaction whose commit calls for the work.

    A job that is `leased` is left alone for a moment, so that the caller can `try_now` first.
    """
    wake_at = timezone.now() + timedelta(seconds=FIRST_LEASE_SECONDS if leased else 0)
    return Job.objects.create(kind=kind, data=data, wake_at=wake_at).pk


def try_now(job_id: int) -> None:
    """Does a committed job in this process, for a caller who would like it done before they answer."""
    try:
        run(job_id)
    except Exception:
        log.exception("A job failed, and is left to a worker.")


@app.task(name="outbox.run", throws=(*DOWN, NotYet))
def run(job_id: int) -> None:
    if job := Job.objects.filter(pk=job_id).first():
        # A kind that this version does not know must wait for one that does.
        if not _handlers[job.kind]:
            raise LookupError(f"Nothing handles the kind {job.kind}.")
        for handler in _handlers[job.kind]:
            handler(**job.data)
        job.delete()


def send_due() -> bool:
    if "outbox" not in queues.with_room("reviews"):
        return False
    now = timezone.now()
    leased = query(_LEASE, [now, FIRST_LEASE_SECONDS, LONGEST_LEASE_SECONDS, now, BATCH])
    return sum(queues.enqueue("outbox", run.name, job_id) for (job_id,) in leased) == BATCH
