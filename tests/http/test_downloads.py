"""A download's parts through the gateway, with a reader that takes them only when the test says so."""

import asyncio
import json

import pytest
from django.db import OperationalError

from games.api import exports
from games.store.log import read
from okeyserver.http import gateway, lanes, threads
from tests.api.test_exports import download, notes_in, short
from tests.client import ok
from tests.http.test_gateway import Threads, on_a_thread, until
from tests.played import hours_ago

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


class Reader:
    """Like a connection, it takes a first part at once, and nothing more until it is `reading`."""

    def __init__(self, web, client, method="GET"):
        self.start, self.parts, self.ended, self.broken_off = None, [], False, False
        self.reading, self.received = asyncio.Event(), asyncio.Queue()
        headers = [(b"host", b"testserver"), (b"authorization", f"Bearer {client.token}".encode())]
        scope = {"type": "http", "method": method, "path": "/api/v1/games/export", "query_string": b"player=me"}
        scope |= {"headers": headers, "client": ("127.0.0.1", 1), "okey.break_off": self.break_off}
        self.task = asyncio.create_task(web(scope, self.received.get, self.send))

    async def send(self, message):
        if "status" in message:
            self.start = message
            return
        if self.parts:
            await self.reading.wait()
        self.parts.append(message.get("body", b""))
        self.ended = not message.get("more_body")

    def break_off(self):
        self.broken_off = True

    async def rest(self):
        self.reading.set()
        await self.task
        return b"".join(self.parts)


@pytest.fixture
def whole(ayla, monkeypatch):
    """Her three games as one answer. From here on each is a part."""
    for hours in (5, 4, 3):
        short(ayla, start=hours_ago(hours))
    file = download(ayla)
    monkeypatch.setattr(exports, "PART_GAMES", 1)
    return file


@pytest.fixture
def web(monkeypatch):
    monkeypatch.setattr(threads, "ThreadStack", Threads)
    made = gateway.Gateway(None, lambda visit: None)
    # A child process would not see the test's database.
    made.lanes["downloads"] = lanes.Lane(made.lanes["downloads"].limits, threads.on_threads(1, "downloads"))
    return made


def test_a_reader_that_stalls_or_hangs_up_costs_one_part_and_only_a_few_may(web, whole, ayla, baran, monkeypatch):
    reads, entries, lane = [], read.entries, web.lanes["downloads"]
    monkeypatch.setattr(read, "entries", lambda game: reads.append(game) or entries(game))

    async def scenario():
        stalled = []
        for _ in range(lane.limits.per_client):
            stalled.append(Reader(web, ayla))
            await until(lambda: stalled[-1].parts)
        fifth, other = Reader(web, ayla), Reader(web, baran)
        assert (json.loads(await fifth.rest())["code"], await other.rest()) == ("rate_limited", b'{"complete":true}\n')
        slow, *gone = stalled
        for reader in gone:
            reader.received.put_nowait({"type": "http.disconnect"})
            await reader.task
        assert (len(reads), lane.longest_wait()) == (len(stalled), 0)
        assert (await slow.rest(), slow.ended, slow.broken_off) == (whole, True, False)
        assert b"content-length" not in dict(slow.start["headers"])
        await (head := Reader(web, ayla, "HEAD")).rest()
        assert (head.ended, b"content-length" in dict(head.start["headers"])) == (True, False)
        assert (len(reads), lane._admitted) == (len(stalled) + 3, {})

    asyncio.run(scenario())


@pytest.mark.parametrize("code", ["unavailable", "unauthenticated", "rate_limited"])
def test_a_part_that_is_refused_ends_the_download_with_the_cause(web, whole, ayla, monkeypatch, quotas, code):
    def down(_):
        raise OperationalError

    troubles = {
        "unavailable": lambda: monkeypatch.setattr(read, "entries", down),
        "unauthenticated": lambda: ok(ayla.post("/auth/logout"), 204),
        "rate_limited": lambda: exports.EXPORTED_PARTS._add(f"player:{ayla.id}", exports.EXPORTED_PARTS.limit),
    }

    async def scenario():
        reader = Reader(web, ayla)
        await until(lambda: reader.parts)
        await on_a_thread(troubles[code])
        file = await reader.rest()
        last = json.loads(file.splitlines()[-1])
        assert (last["complete"], last["problem"]["code"], notes_in(file)) == (False, code, notes_in(whole)[:1])
        assert (reader.ended, reader.broken_off) == (False, True)

    asyncio.run(scenario())


def test_a_shutdown_breaks_a_download_off(web, whole, ayla):
    async def scenario():
        reader = Reader(web, ayla)
        await until(lambda: reader.parts)
        reader.task.cancel()
        assert (b"complete" in await reader.rest(), reader.ended, reader.broken_off) == (False, False, True)

    asyncio.run(scenario())
