"""The stages of a load test. Each runs for a fixed time, and ends its games when it is done."""

import asyncio
import itertools
import random
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, fields
from functools import partial
from itertools import cycle, repeat
from statistics import mean

from games.store.changes import changing
from okeyserver.infra.database import query
from okeyserver.loadtest import floors
from okeyserver.loadtest.flood import Ask, Flood
from okeyserver.loadtest.table import Samples, Table

BUSY_TABLES = 8
OVERLOAD = 5
# The server answers most views a second to about this many clients.
FULL_CLIENTS = 32
MOVES_PER_MESSAGE = 4
SETTING_UP_AT_ONCE = 4

Figures = dict[str, float]


@dataclass
class LoadTest:
    url: str
    seconds: int
    tables: int
    pace: int
    memory: Callable[[], float | None]

    async def lone(self) -> Figures:
        """One table, one move at a time."""
        async with self._seated(1) as tables:
            return await self._play(tables)

    async def busy(self) -> Figures:
        """Eight tables as fast as they can, between two floors with as many clients."""
        async with self._seated(BUSY_TABLES) as tables:
            empty = await floors.answers_per_second(self.url, repeat(Ask("GET", "/healthz")), BUSY_TABLES, self.seconds)
            stored = await asyncio.to_thread(_stored_bytes)
            figures = await self._play(tables)
            stored = await asyncio.to_thread(_stored_bytes) - stored
            sql = await asyncio.to_thread(floors.sql_moves_per_second, BUSY_TABLES, self.seconds, tables[0].view.id)
        rate = figures["moves_per_second"]
        return figures | {
            "empty_views_per_second": empty,
            "percent_of_empty_view": 100 * rate / empty,
            "pgbench_per_second": sql,
            "percent_of_pgbench": 100 * rate / sql,
            "stored_bytes_per_move": stored / sum(len(table.samples.moves) for table in tables),
        }

    async def bots(self) -> Figures:
        """One person against three hard bots with no delay."""
        async with self._seated(1, people=1) as tables:
            return await self._play(tables)

    async def crowd(self) -> Figures:
        """Many tables at a human pace, every seat with its stream open."""
        async with self._seated(self.tables, streams=False) as tables:
            before = self.memory()
            for table in tables:
                await table.open_streams()
            idle = self.memory()
            figures = await self._play(tables, every=self.tables / self.pace)
            figures["streams"] = 4 * self.tables
            if before and idle and (after := self.memory()):
                figures |= {"idle_streams_mb": idle - before, "stack_mb": after}
        return figures

    async def chat(self) -> Figures:
        """The crowd again, with a message after one move in four, and every seat following the chat."""
        async with self._seated(self.tables, streams=False) as tables:
            for table in tables:
                await table.open_streams(chat=True)
            return await self._play(tables, every=self.tables / self.pace, talk=True)

    async def overload(self) -> Figures:
        """Players want views five times as fast as they can be had: as clients should, blindly, and never alike."""
        async with self._seated(self.tables, streams=False) as tables:
            path = "/api/v1/games/{}"
            asks = cycle([Ask("GET", path.format(t.view.id), each.headers) for t in tables for each in t.players])
            capacity = partial(floors.answers_per_second, self.url, asks, FULL_CLIENTS, self.seconds)
            # Until every web process knows each player's token.
            await floors.answers_per_second(self.url, asks, BUSY_TABLES, self.seconds)
            rates, figures = [await capacity()], {}
            for name, each in {"backing_off": asks, "relentless": asks, "varied": _numbered(asks)}.items():
                flood = Flood(self.url, backs_off=name == "backing_off")
                await flood.run(each, OVERLOAD * rates[-1], self.seconds)
                rates.append(await capacity())
                # From both sides of the flood, since a machine's speed drifts.
                best = mean(rates[-2:])
                figures[f"{name}_sent_times_best"] = (len(flood.answered) + len(flood.refused)) / self.seconds / best
                figures[f"{name}_percent"] = 100 * flood.answered_per_second / best
                figures |= _percentiles(f"{name}_refusals", flood.refused)
        return {"best_per_second": mean(rates), **figures}

    async def _play(self, tables: list[Table], every: float = 0, talk: bool = False) -> Figures:
        """With `every`, each table moves at random moments that far apart on average, however late the last was.

        With `talk`, it ends only once every message has reached every other seat, so a late one is not left out.
        """
        began = time.perf_counter()
        end = began + self.seconds
        moves = itertools.count()

        async def keep_moving(table: Table) -> None:
            due = began
            while (due := due + random.expovariate(1 / every) if every else time.perf_counter()) < end:
                if every:
                    await asyncio.sleep(due - time.perf_counter())
                await table.move()
                if talk and next(moves) % MOVES_PER_MESSAGE == 0:
                    await table.say()

        async with asyncio.timeout(self.seconds + 30):
            await asyncio.gather(*map(keep_moving, tables))
            took = max(time.perf_counter() - began, self.seconds)
            await asyncio.gather(*(table.all_heard() for table in tables))
        figures = {"moves_per_second": sum(len(table.samples.moves) for table in tables) / took}
        for kind in fields(Samples):
            figures |= _percentiles(kind.name, [each for table in tables for each in getattr(table.samples, kind.name)])
        return figures

    @asynccontextmanager
    async def _seated(self, count: int, people: int = 4, streams: bool = True) -> AsyncIterator[list[Table]]:
        tables: list[Table] = []
        turn = asyncio.Semaphore(SETTING_UP_AT_ONCE)

        async def seat() -> None:
            async with turn:
                tables.append(table := await Table.gather(self.url, people))
                if streams:
                    await table.open_streams()

        try:
            await asyncio.gather(*(seat() for _ in range(count)))
            yield tables
        finally:
            for table in tables:
                table.close()
                await asyncio.to_thread(_end, table.view.id)


def _numbered(asks: Iterator[Ask]) -> Iterator[Ask]:
    """As through a proxy that names each request, so that the server never sees the same bytes twice."""
    return (Ask(ask.method, ask.path, f"{ask.headers}X-Request-Id: {n:016}\r\n") for n, ask in enumerate(asks))


def _percentiles(name: str, seconds: list[float]) -> Figures:
    ranked = sorted(seconds)
    return {f"{name}_p{p}_ms": 1000 * ranked[len(ranked) * p // 100] for p in (50, 99) if ranked}


def _stored_bytes() -> int:
    """All tables with their indexes, and the dead rows that no vacuum has taken yet."""
    return int(query("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")[0][0])


def _end(game_id: str) -> None:
    with changing(game_id) as change:
        if not change.match.over:
            change.abandon("admin")
