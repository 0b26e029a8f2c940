"""Threads that work for the event loop.

A ThreadPoolExecutor uses its threads in rotation, so each, and its PostgreSQL backend, wakes with cold caches. Here the
thread that finished last goes next, and no second future stands between it and the loop.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class _Job(NamedTuple):
    work: Callable[[], Any]
    done: asyncio.Future[Any]


class ThreadStack:
    """Only the event loop may call it. Threads are started as they are needed."""

    def __init__(self, count: int, name: str) -> None:
        self._unstarted, self._name = count, name
        self._idle: list[SimpleQueue[_Job]] = []
        self._waiting: deque[_Job] = deque()

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        job = _Job(work, asyncio.get_running_loop().create_future())
        if self._idle:
            self._idle.pop().put(job)
        elif self._unstarted:
            self._start_thread().put(job)
        else:
            self._waiting.append(job)
        return job.done

    def _start_thread(self) -> SimpleQueue[_Job]:
        jobs: SimpleQueue[_Job] = SimpleQueue()
        Thread(target=self._serve, args=[jobs], name=self._name, daemon=True).start()
        self._unstarted -= 1
        return jobs

    def _serve(self, jobs: SimpleQueue[_Job]) -> None:
        while True:
            self._do(jobs.get(), jobs)

    def _do(self, job: _Job, jobs: SimpleQueue[_Job]) -> None:
        """Apart from `_serve`, so that an idle thread does not keep its last answer in memory."""
        try:
            settle = partial(job.done.set_result, job.work())
        except BaseException as error:
            settle = partial(job.done.set_exception, error)
        # The loop has closed if the process is on its way out.
        with suppress(RuntimeError):
            job.done.get_loop().call_soon_threadsafe(self._finish, job, settle, jobs)

    def _finish(self, job: _Job, settle: Callable[[], None], jobs: SimpleQueue[_Job]) -> None:
        if self._waiting:
            jobs.put(self._waiting.popleft())
        else:
            self._idle.append(jobs)
        if not job.done.cancelled():
            settle()
