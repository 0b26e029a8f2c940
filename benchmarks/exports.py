"""Times a download of many games, and weighs the processes that send it: ./run test benchmarks/exports.py -s

One public game of one round is played by bots, and copied in SQL. The rest of 100,000 games are older and have no log,
so they are searched but never sent.
"""

import os
import time
from statistics import median

import httpx
import psycopg
import pytest
from psycopg.types.json import Jsonb

from benchmarks.troubles import moves_between
from tests.e2e.faults import tables_in_play
from tests.e2e.guest import Guest
from tests.e2e.stack import Stack, eventually

STORED, LARGE = 100_000, int(os.environ.get("OKEY_TEST_GAMES", 5000))
# Copy n was created n minutes before this, and every fifth is the reader's own.
NOW = "2020-06-01T00:00:00Z"
COPY = """
INSERT INTO {table} SELECT (jsonb_populate_record(t, %(changes)s || jsonb_build_object(
    '{id}', 'copy' || lpad(n::text, 8, '0'), 'created_at', %(now)s::timestamptz - n * interval '1 minute'))).*
FROM {table} t, generate_series(%(step)s::int, %(count)s::int, %(step)s::int) n WHERE t.{id} = %(game)s
"""
COPY_LOG = """
INSERT INTO games_event (game_id, seq, at, version, type, data)
SELECT 'copy' || lpad(n::text, 8, '0'), seq, at, version, type, data
FROM generate_series(1, %s::int) n, games_event WHERE game_id = %s ORDER BY 1, 2
"""


def fill(stack, guest):
    game = guest.new_game(seats=["bot:medium"] * 4, visibility="public", rules={"max_rounds": 1})
    eventually(lambda: guest.view(game)["status"] == "finished", 120)
    tables = {"games_game": (STORED, 1), "games_membership": (STORED, 5), "games_seat": (LARGE, 1)}
    with psycopg.connect(stack.env["DATABASE_URL"], autocommit=True) as database:
        for table, (count, step) in tables.items():
            values = {"changes": Jsonb({"role": "seated"}), "now": NOW, "count": count, "step": step, "game": game}
            database.execute(COPY.format(table=table, id="id" if table == "games_game" else "game_id"), values)
        database.execute(COPY_LOG, [LARGE, game])
        database.execute("VACUUM ANALYZE")
    return guest.view(game)["seq"]


def since(count):
    return time.strftime("%FT%TZ", time.gmtime(1590969600 - 60 * count))


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def download(stack, guest, count, events):
    web, postgres = stack.processes()["web-1"], stack.processes()["postgres"]
    child = max(web.children(), key=lambda each: each.nice())
    spenders = {"web": [web], "child": [child], "PostgreSQL": postgres.children()}
    before, began = {name: cpu_seconds(each) for name, each in spenders.items()}, time.monotonic()
    games, peaks = 0, [0, 0]
    with guest.http.stream("GET", "/games/export", params={"since": since(count)}, timeout=60) as answer:
        for line in answer.iter_lines():
            assert not line.startswith('{"complete":false'), line
            if line.startswith('{"game":{"id":"copy'):
                games += 1
                if games % 20 == 0:
                    peaks = [max(peak, each.memory_info().rss) for peak, each in zip(peaks, (web, child), strict=True)]
    assert (games, line) == (count, '{"complete":true}')
    took, sent = time.monotonic() - began, count * events
    spent = {name: round(1e6 * (cpu_seconds(each) - before[name]) / sent) for name, each in spenders.items()}
    megabytes = answer.num_bytes_downloaded / 1e6
    print(f"{count:,} games, {megabytes:.0f} MB, {sent / took:,.0f} events a second; CPU µs each: {spent}")
    print(f"  at most {peaks[0] / 1e6:.1f} MB in the web process, and {peaks[1] / 1e6:.1f} MB in its child")


def part_ms(guest, **query):
    return 1000 * median(guest.send("HEAD", "/games/export", params=query).elapsed.total_seconds() for _ in range(9))


@pytest.mark.timeout(1000)
def test_downloads():
    with Stack() as stack:
        guest = Guest(stack.url)
        events = fill(stack, guest)
        print(f"\nA game has {events} events.")
        guest.send("GET", "/games/export", params={"since": since(100)}, timeout=60)
        for count in (LARGE // 10, LARGE, LARGE):
            download(stack, guest, count, events)
        for whose in ({}, {"player": "me"}):
            usual, empty = part_ms(guest, since=since(LARGE), **whose), part_ms(guest, variant="101", **whose)
            print(f"{whose}: a part takes {usual:.0f} ms, and searching every game in vain {empty:.0f} ms")
        with tables_in_play(stack.url, [1, 1, 2], pace=0.1) as tables:
            calm = time.monotonic()
            time.sleep(15)
            began = time.monotonic()
            download(stack, guest, LARGE, events)
            ended = time.monotonic()
        print(
            f"Other tables before: {moves_between(tables, calm, began)}; beside: {moves_between(tables, began, ended)}"
        )
        with guest.http.stream("GET", "/games/export", params={"since": since(LARGE)}) as answer:
            guest.send("POST", "/auth/logout")
            with pytest.raises(httpx.RemoteProtocolError):
                answer.read()
        assert '"level": "error"' not in stack.output()
