"""Requests at a fixed rate, whatever becomes of the earlier ones. It is how a server is overloaded."""

import asyncio
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

from okeyserver.loadtest.connection import ANSWER_SECONDS, BUSY, Connection

MAX_CONNECTIONS = 6000
_TICK_SECONDS = 0.01


class Ask(NamedTuple):
    method: str
    path: str
    headers: str = ""
    body: bytes = b""


@dataclass
class Flood:
    """`answered` and `refused` hold the seconds that each such request took.

    With `backs_off`, a request is not sent again until it has been answered, or for a second after a refusal.
    A request has no task of its own, since that would cost the test more than a refusal costs the server.
    """

    url: str
    backs_off: bool = False
    answered: list[float] = field(default_factory=list)
    refused: list[float] = field(default_factory=list)
    answered_per_second: float = 0
    _resting_until: dict[Ask, float] = field(default_factory=dict)
    _idle: list[Connection] = field(default_factory=list)
    _under_way: int = 0
    _error: Exception | None = None

    async def run(self, asks: Iterator[Ask], rate: float, seconds: float) -> None:
        """With every connection waiting, a request is left out, so the rate that was reached may be lower."""
        began, due = time.perf_counter(), 0
        async with asyncio.timeout(seconds + ANSWER_SECONDS), asyncio.TaskGroup() as tasks:
            while (elapsed := time.perf_counter() - began) < seconds and not self._error:
                sent, due = due, int(rate * elapsed)
                for ask in islice(asks, min(due - sent, MAX_CONNECTIONS - self._under_way)):
                    if self._resting_until.get(ask, 0) <= began + elapsed:
                        self._begin(ask, tasks)
                # Blocking lets the answers gather, to be read in one go. Waking for each takes the server's cores.
                time.sleep(_TICK_SECONDS)
                await asyncio.sleep(0)
            while self._under_way:
                await asyncio.sleep(_TICK_SECONDS)
        self.answered_per_second = len(self.answered) / (time.perf_counter() - began)
        for connection in self._idle:
            connection.close()
        if self._error:
            raise self._error

    def _begin(self, ask: Ask, tasks: asyncio.TaskGroup) -> None:
        self._under_way += 1
        if self.backs_off:
            self._resting_until[ask] = math.inf
        if self._idle and not (connection := self._idle.pop()).lost:
            self._send(connection, ask)
        else:
            tasks.create_task(self._open_and_send(ask))

    async def _open_and_send(self, ask: Ask) -> None:
        self._send(await Connection.open(self.url), ask)

    def _send(self, connection: Connection, ask: Ask) -> None:
        connection.send(partial(self._end, connection, ask, time.perf_counter()), *ask)

    def _end(self, connection: Connection, ask: Ask, began: float, outcome: int | Exception) -> None:
        now = time.perf_counter()
        self._under_way -= 1
        self._idle.append(connection)
        if outcome in BUSY:
            self.refused.append(now - began)
        elif error := connection.error_in(outcome, ask.method, ask.path):
            self._error = error
        else:
            self.answered.append(now - began)
        if self.backs_off:
            self._resting_until[ask] = now + 1 if outcome in BUSY else 0
