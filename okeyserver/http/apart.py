"""Runs the heaviest requests in child processes of low priority, which have interpreters of their own."""

import asyncio
import multiprocessing
import os
import signal
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from io import BytesIO
from threading import Thread

import django
from django.urls import get_resolver

from okeyserver.http.lanes import TurnedAway
from okeyserver.http.visits import Answer, Scope, Visit
from okeyserver.infra import timeouts

IDLE_SECONDS = 60
# The rest of a scope belongs to the connection, and cannot leave the process.
_SENT = ("type", "method", "path", "root_path", "query_string", "headers", "scheme", "client", "server")


class Apart:
    """The children are started when they are first needed, and stopped when they have been idle for a while."""

    def __init__(self, count: int, niceness: int) -> None:
        self._count, self._niceness = count, niceness
        self._pool: ProcessPoolExecutor | None = None
        self._idle: asyncio.TimerHandle | None = None

    def start(self, visit: Visit) -> asyncio.Future[Answer]:
        return asyncio.create_task(self._answer(visit))

    async def _answer(self, visit: Visit) -> Answer:
        loop = asyncio.get_running_loop()
        if not self._pool:
            spawning = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._count, spawning, _set_up, (self._niceness,))
        scope = {name: visit.scope[name] for name in _SENT}
        try:
            answered = loop.run_in_executor(self._pool, _answer, scope, visit.body.read())
            answer, visit.player, visit.sequel = await answered
            return answer
        except BrokenExecutor:
            self._stop()
            raise TurnedAway("too_slow", our_fault=True) from None
        finally:
            if self._idle:
                self._idle.cancel()
            self._idle = loop.call_later(IDLE_SECONDS, self._stop)

    def _stop(self) -> None:
        """Requests that are under way are still answered."""
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None


def _set_up(niceness: int) -> None:
    # The parent decides when to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    django.setup(set_prefix=False)
    timeouts.use(timeouts.PATIENT)
    # A child imports this module before Django is set up, which is too early for views.
    from okeyserver.http.threads import django_handler

    django_handler()
    get_resolver().check()
    # Only now, or on a busy core, loading the code would outlast the first request's deadline.
    os.nice(niceness)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _answer(scope: Scope, body: bytes) -> tuple[Answer, str | None, bytes]:
    from okeyserver.http.threads import answer_with_database

    visit = Visit(scope, body=BytesIO(body))
    return answer_with_database(visit), visit.player, visit.sequel
