"""Requests at a fixed rate, whatever becomes of the earlier ones. It is how a server is overloaded."""

import asyncio
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from okeyserver.loadtest.connection import Busy, Connection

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
    """

    url: str
    backs_off: bool = False
    answered: list[float] = field(default_factory=list)
    refused: list[float] = field(default_factory=list)
    _resting_until: dict[Ask, float] = field(default_factory=dict)
    _idle: list[Connection] = field(default_factory=list)
    _under_way: set[asyncio.Task[None]] = field(default_factory=set)

    async def run(self, asks: Iterator[Ask], rate: float, seconds: float) -> None:
        """With every connection waiting, a request is left out, so the rate that was reached may be lower."""
        began, due = time.perf_counter(), 0
        async with asyncio.TaskGroup() as tasks:
            while (elapsed := time.perf_counter() - began) < seconds:
                sent, due = due, int(rate * elapsed)
                for ask in islice(asks, min(due - sent, MAX_CONNECTIONS - len(self._under_way))):
                    if self._resting_until.get(ask, 0) <= began + elapsed:
                        self._resting_until[ask] = math.inf if self.backs_off else 0
                        self._under_way.add(task := tasks.create_task(self._ask(ask)))
                        task.add_done_callback(self._under_way.discard)
                await asyncio.sleep(_TICK_SECONDS)
        for connection in self._idle:
            connection.close()

    async def _ask(self, ask: Ask) -> None:
        connection = self._idle.pop() if self._idle else await Connection.open(self.url)
        began = time.perf_counter()
        try:
            await connection.ask(*ask)
            self.answered.append(time.perf_counter() - began)
            self._resting_until[ask] = 0
        except Busy:
            self.refused.append(time.perf_counter() - began)
            if self.backs_off:
                self._resting_until[ask] = time.perf_counter() + 1
        self._idle.append(connection)
