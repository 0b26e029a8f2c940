"""Seats 1,000 entrants, and starts their tables beside other games: ./run test benchmarks/tournament.py -s"""

import asyncio
import os
import random
import time
from collections import Counter
from contextlib import suppress

import msgspec
import psycopg
import pytest

from games.tournaments.organising import MAX_STAGES
from games.tournaments.seating import Field, seat
from okeyserver.loadtest.client import Player
from okeyserver.loadtest.connection import Connection
from okeyserver.loadtest.table import Table
from okeyserver.local.address import allow_many_connections
from tests.e2e.stack import Stack

ENTRANTS = 1000
OTHER_TABLES = 50
MOVES_A_SECOND = int(os.environ.get("OKEY_TEST_MOVES", 50))
CALM_SECONDS = 10
START_SECONDS = 120
ENTER_ALL = """
INSERT INTO games_entrant (tournament_id, player_id, state, unheard, last_stage)
SELECT %s, id, 'entered', false, 0 FROM players_player
"""


def slowest_stage(system, entrants):
    """Seconds. Every table is ranked by chance, and there is a block for every tenth entrant."""
    rng, points, earlier, took = random.Random(0), Counter(), [], []
    sides = [(number,) for number in range(1, entrants + 1)]
    blocked = [tuple(rng.sample(range(1, entrants + 1), 2)) for _ in range(entrants // 10)]
    for stage in range(1, MAX_STAGES + 1):
        sides.sort(key=lambda side: -points[side[0]])
        began = time.perf_counter()
        tables = seat(system, Field(sides, points, earlier, blocked), stage, "seed")
        took.append(time.perf_counter() - began)
        earlier += tables
        for table in tables:
            points.update(dict(zip(table, rng.sample(range(4), 4), strict=True)))
    return max(took)


@pytest.mark.parametrize("system", ["swiss", "mixer", "knockout"])
def test_seating(system):
    small, large = slowest_stage(system, ENTRANTS // 4), slowest_stage(system, ENTRANTS)
    print(f"\n{system}: {large:.2f} s for the slowest stage, {large / small:.1f} times that of a quarter as many")


class Entrant:
    """Does as the pages do: follows /me/stream, and once told of a game, gets its view and opens its stream."""

    def __init__(self, player):
        self.player, self.told, self.heard = player, asyncio.Event(), b""

    async def listen(self):
        stream = await Connection.open(self.player.connection.url, self._receive)
        await stream.ask("GET", "/api/v1/me/stream", self.player.headers)

    async def come_to_the_table(self):
        await self.told.wait()
        frame = next(each for each in self.heard.split(b"\n\n") if b'"game_started"' in each)
        game = msgspec.json.decode(frame.partition(b"data: ")[2])["game"]
        self.player.connection = await Connection.open(self.player.connection.url)
        await self.player.follow(await self.player.view("GET", f"/games/{game}"), lambda event, age: None)
        self.player.connection.close()

    def _receive(self, chunk):
        self.heard += chunk
        if b'"game_started"' in self.heard.rpartition(b"\n\n")[0]:
            self.told.set()


async def entered(stack):
    """They are entered by SQL, since a thousand answers that each list the entrants would take most of the run."""
    connection = await Connection.open(stack.url)
    entrants = [Entrant(await Player.sign_up(connection)) for _ in range(ENTRANTS)]
    settings = {"name": "Benchmark", "visibility": "public", "duplicate": True, "turn_seconds": 3600}
    tournament = msgspec.json.decode(await entrants[0].player.send("POST", "/tournaments", settings))["id"]
    with psycopg.connect(stack.env["DATABASE_URL"]) as database:
        database.execute(ENTER_ALL, [tournament])
    for entrant in entrants:
        await entrant.listen()
    return f"/tournaments/{tournament}", entrants


async def moves_during(tables, work):
    """The times of the other games' moves, in order. Each table moves at random moments, however late its last was."""
    working = asyncio.ensure_future(work)

    async def keep_moving(table):
        table.samples.moves.clear()
        due = time.perf_counter()
        while not working.done():
            due += random.expovariate(MOVES_A_SECOND / len(tables))
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.shield(working), max(due - time.perf_counter(), 0))
                return
            await table.move()

    await asyncio.gather(working, *map(keep_moving, tables))
    return sorted(seconds for table in tables for seconds in table.samples.moves)


async def measure(stack):
    url, (path, entrants) = stack.url, await entered(stack)
    tables = [await Table.gather(url, 4) for _ in range(OTHER_TABLES)]
    for table in tables:
        await table.open_streams()

    async def start():
        organiser = entrants[0].player
        organiser.connection = await Connection.open(url)
        await organiser.send("POST", f"{path}/start")
        async with asyncio.timeout(START_SECONDS):
            await asyncio.gather(*(entrant.come_to_the_table() for entrant in entrants))
            while not all(b'"stage_started"' in entrant.heard for entrant in entrants):
                await asyncio.sleep(0.1)

    print(f"\n{ENTRANTS} have entered, and {OTHER_TABLES} other tables are playing", flush=True)
    calm = await moves_during(tables, asyncio.sleep(CALM_SECONDS))
    began = time.perf_counter()
    during = await moves_during(tables, start())
    print(f"All {ENTRANTS} were at their tables, and the stage announced, after {time.perf_counter() - began:.1f} s")
    p99 = {}
    for name, moves in {"Before": calm, "Meanwhile": during}.items():
        p99[name] = 1000 * moves[len(moves) * 99 // 100]
        print(f"{name}: {len(moves)} moves, median {1000 * moves[len(moves) // 2]:.0f} ms, p99 {p99[name]:.0f} ms")
    print(f"The p99 grew {p99['Meanwhile'] / p99['Before']:.1f} times")


@pytest.mark.timeout(300)
def test_starting():
    allow_many_connections()
    with Stack("--web=2") as stack:
        asyncio.run(measure(stack))
