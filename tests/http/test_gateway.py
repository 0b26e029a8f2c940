"""A web process's gateway, heartbeat and hub with the real views, in the test's own process."""

import asyncio
import json
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial
from threading import Event

import msgspec
import pytest
from django.db import OperationalError, connections
from prometheus_client import REGISTRY

from games.chat import following
from games.engine.visibility import seen_by
from games.live import hub, reading, streams
from games.models import Failure
from games.store import changes, states
from okeyserver import heartbeat
from okeyserver.http import gateway, overload, threads
from okeyserver.infra.notifications import Topic
from okeyserver.infra.thread_stack import ThreadStack
from tests.client import Client, ok, table_of

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 0.3


def work_and_close(work):
    """A thread's connection would outlive the test."""
    try:
        return work()
    finally:
        connections.close_all()


class Threads(ThreadStack):
    def run(self, work):
        return super().run(partial(work_and_close, work))


class Web:
    def __init__(self):
        self.heartbeat = heartbeat.Heartbeat()
        self.gateway = gateway.Gateway(None, self.heartbeat.note_failure)
        self.gateway.lanes["urgent"].limits = replace(
            self.gateway.lanes["urgent"].limits, threads=1, spare_threads=0, patience=PATIENCE
        )

    def send(self, client, address, body=None, forwarded_for=None):
        """A task that gives the status and the body. With `body` it is a POST."""
        path, _, query = address.partition("?")
        data = b"" if body is None else json.dumps(body).encode()
        headers = [(b"host", b"testserver"), (b"content-length", b"%d" % len(data))]
        headers += [(b"authorization", f"Bearer {client.token}".encode())] if client.token else []
        headers += [(b"x-forwarded-for", forwarded_for.encode())] if forwarded_for else []
        scope = {"type": "http", "method": "GET" if body is None else "POST", "path": f"/api/v1{path}"}
        scope |= {"query_string": query.encode(), "headers": headers, "client": ("127.0.0.1", 1)}
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "http.request", "body": data})

        async def exchange():
            await self.gateway(scope, received.get, sent.put)
            start, *parts = (sent.get_nowait() for _ in range(sent.qsize()))
            return start["status"], b"".join(part.get("body", b"") for part in parts)

        return asyncio.create_task(exchange())

    async def status(self, client, address, body=None):
        return (await self.send(client, address, body))[0]

    async def failed_games(self):
        """Those whose clocks will restart."""
        await self.heartbeat._beat(self.gateway)
        return await on_a_thread(lambda: list(Failure.objects.values_list("pk", flat=True)))


async def on_a_thread(work):
    return await asyncio.to_thread(work_and_close, work)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.fixture
def web(monkeypatch):
    for module in (threads, heartbeat, hub):
        monkeypatch.setattr(module, "ThreadStack", Threads)
    for name, fresh in vars(hub.Hub()).items():
        monkeypatch.setattr(hub.hub, name, fresh)
    return Web()


@pytest.fixture
def slow_past(monkeypatch):
    """A view of the past takes until `end` is set."""
    began, end, match_at = Event(), Event(), states.match_at
    monkeypatch.setattr(states, "match_at", lambda *at: (began.set(), end.wait(20), match_at(*at))[-1])
    yield began, end
    end.set()


@pytest.mark.slow
def test_only_failing_the_player_on_turn_in_what_a_move_takes_restarts_a_clock(web, monkeypatch, nobody):
    game, (ayla, baran) = table_of(2, turn_seconds=10)
    stranger, ticket = Client.guest(), ayla.post("/auth/stream-ticket").json()["ticket"]

    def down(*_, **__):
        raise OperationalError

    async def restarts(client, path, body=None):
        await on_a_thread(lambda: Failure.objects.all().delete())
        assert await web.status(client, f"/games/{game}{path}", body) == 503
        return await web.failed_games() == [game]

    async def scenario():
        for other in (baran, stranger, nobody):
            assert not await restarts(other, "")
        for needless in ("/hint", "/export", "/rounds"):
            assert not await restarts(ayla, needless)
        for needed in ("", "/events", "/stream"):
            assert await restarts(ayla, needed)
        assert await restarts(ayla, "/moves", {"type": "show"})
        assert await restarts(nobody, f"/stream?ticket={ticket}")

    monkeypatch.setattr(states, "seats_of", down)
    asyncio.run(scenario())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("behind_own", "count", "status"), [(True, 1, 503), (False, 1, 503), (True, 12, 429), (False, 12, 429)]
)
def test_a_wait_that_ends_in_a_refusal_restarts_the_clock_unless_the_player_caused_it(
    web, slow_past, behind_own, count, status
):
    game, (ayla, baran) = table_of(2, turn_seconds=10)
    began, end = slow_past

    async def scenario():
        assert [await web.status(each, f"/games/{game}") for each in (ayla, baran)] == [200, 200]
        slow = web.send(ayla if behind_own else baran, f"/games/{game}?at=3")
        await until(began.is_set)
        assert status in await asyncio.gather(*(web.status(ayla, f"/games/{game}") for _ in range(count)))
        end.set()
        await slow
        assert await web.failed_games() == ([] if behind_own else [game])

    asyncio.run(scenario())


def test_a_requests_time_in_the_metrics_includes_its_wait(web, slow_past, ayla):
    game, (began, end) = ayla.new_game(), slow_past
    web.gateway.lanes["urgent"].limits = replace(web.gateway.lanes["urgent"].limits, patience=20)

    def seconds():
        return REGISTRY.get_sample_value("okey_request_seconds_sum", {"route": "api/v1/games/<id:game_id>/moves"}) or 0

    async def scenario():
        slow, before = web.send(ayla, f"/games/{game}?at=3"), seconds()
        await until(began.is_set)
        waiting = web.send(Client(), f"/games/{game}/moves", {})
        await asyncio.sleep(PATIENCE)
        end.set()
        await asyncio.gather(slow, waiting)
        assert seconds() - before > 0.9 * PATIENCE

    asyncio.run(scenario())


def test_a_games_long_polls_share_one_read(web, monkeypatch, nobody):
    game, (ayla, _) = table_of(2)
    view, reads, batch = ayla.view(game), [], reading.batch
    monkeypatch.setattr(reading, "batch", lambda *asked: reads.append(asked) or batch(*asked))

    async def scenario():
        polls = []
        for _ in range(5):
            polls.append(web.send(nobody, f"/games/{game}/events?after={view['seq']}&wait=20"))
            await until(lambda: sum(len(feed.followers) for feed in hub.hub.feeds.values()) == len(polls))
        await on_a_thread(lambda: ok(ayla.post(f"/games/{game}/moves", view["you"]["legal_moves"][0])))
        [feed] = hub.hub.feeds.values()
        feed.reach(view["seq"] + 1)
        [(status, page)] = set(await asyncio.gather(*polls))
        assert (status, len(json.loads(page)["results"]), len(reads)) == (200, 1, 1)

    asyncio.run(scenario())


def test_who_sits_down_during_anothers_read_of_the_chat_misses_none_of_it(web, monkeypatch, ayla, baran):
    game = ayla.new_game(seats=["me", "open", "open", "open"], visibility="public")
    ok(ayla.post(f"/games/{game}/chat", {"phrase": "hello"}), 201)
    read, end, batch = Event(), Event(), reading.batch

    def slow_at_first(*asked):
        found = batch(*asked)
        if not read.is_set():
            read.set(), end.wait(20)
        return found

    async def first_frames(client, seat):
        seq = await on_a_thread(lambda: client.view(game)["seq"])
        chat = following.aside(game, client.id, 0, None)
        async with aclosing(streams.game_frames(game, seq, streams.Listener(client.id, None), seat, chat)) as frames:
            return await anext(frames)

    async def scenario():
        hers = asyncio.create_task(first_frames(ayla, 0))
        await until(read.is_set)
        await on_a_thread(lambda: ok(baran.post(f"/games/{game}/join")))
        his = await first_frames(baran, 1)
        end.set()
        assert b"hello" in his == await hers

    monkeypatch.setattr(reading, "batch", slow_at_first)
    asyncio.run(scenario())


@pytest.mark.slow
def test_streams_that_read_long_logs_keep_no_player_from_hearing_of_a_move(web, monkeypatch, baran):
    game, (ayla, _) = table_of(2)
    view, long = ayla.view(game), baran.new_game()
    ok(baran.post(f"/games/{long}/abandon"))
    monkeypatch.setattr(hub, "LIVE_EVENTS", 2)
    end, batch = Event(), reading.batch
    monkeypatch.setattr(reading, "batch", lambda topic, at: (topic.id == long and end.wait(30), batch(topic, at))[-1])

    def followers():
        return sum(len(feed.followers) for feed in hub.hub.feeds.values())

    async def scenario():
        poll = web.send(ayla, f"/games/{game}/events?after={view['seq']}&wait=20")
        await until(followers)
        [feed], streams = hub.hub.feeds.values(), []
        for after in range(4):
            streams.append(web.send(baran, f"/games/{long}/stream?after={after}"))
            await until(lambda: followers() == 1 + len(streams))
        await on_a_thread(lambda: ok(ayla.post(f"/games/{game}/moves", view["you"]["legal_moves"][0])))
        feed.reach(view["seq"] + 1)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(poll), 10)
        heard = poll.done()
        end.set()
        assert all(b"game_ended" in body for _, body in await asyncio.gather(*streams))
        assert heard

    asyncio.run(scenario())


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/export", "/rounds/1/distances"])
def test_whole_logs_that_take_long_keep_nobody_from_following_a_game(web, monkeypatch, ayla, baran, nobody, path):
    ended, game = baran.new_game(visibility="public"), ayla.new_game()
    ok(baran.post(f"/games/{ended}/abandon"))
    end, load = Event(), states.seats_of
    monkeypatch.setattr(states, "seats_of", lambda id: (id == ended and end.wait(30), load(id))[-1])

    async def scenario():
        assert await web.status(baran, "/me") == 200
        slow = [web.send(client, f"/games/{ended}{path}") for client in (baran, baran, nobody, nobody)]
        await asyncio.sleep(PATIENCE)
        status = await web.status(ayla, f"/games/{game}/events")
        end.set()
        await asyncio.gather(*slow)
        assert status == 200

    asyncio.run(scenario())


@pytest.mark.parametrize(("room", "restarts"), [(4, False), (0, True)])
def test_a_full_queue_restarts_the_clock_only_of_a_player_who_has_no_place_in_it(web, slow_past, room, restarts):
    game, (ayla, baran) = table_of(2, turn_seconds=10)
    (began, end), lane = slow_past, web.gateway.lanes["urgent"]

    async def scenario():
        assert await web.status(baran, f"/games/{game}") == 200
        slow = web.send(baran, f"/games/{game}?at=3")
        await until(began.is_set)
        lane.limits = replace(lane.limits, waiting=room, patience=20)
        first = web.send(ayla, f"/games/{game}")
        assert (await web.send(ayla, f"/games/{game}"))[0] == 503
        end.set()
        await asyncio.gather(slow, first)
        assert await web.failed_games() == ([game] if restarts else [])

    asyncio.run(scenario())


def test_a_player_on_turn_whom_an_overload_turns_away_gets_a_new_clock(web, slow_past, monkeypatch):
    game, (ayla, baran) = table_of(2, turn_seconds=10)
    began, end = slow_past

    async def scenario():
        assert [await web.status(each, f"/games/{game}") for each in (ayla, baran)] == [200, 200]
        slow = web.send(baran, f"/games/{game}?at=3")
        await until(began.is_set)
        monkeypatch.setattr(overload.Overload, "refuses", lambda *_: True)
        assert await web.status(baran, f"/games/{game}/moves", {"type": "show"}) == 503
        assert await web.failed_games() == []
        assert await web.status(ayla, f"/games/{game}/moves", {"type": "show"}) == 503
        assert await web.failed_games() == [game]
        end.set()
        await slow

    asyncio.run(scenario())


def test_a_forwarded_address_cannot_pass_for_the_player_on_turn(web, settings, monkeypatch, nobody):
    game, (ayla, _) = table_of(2, turn_seconds=10)
    settings.OKEY_PROXIES = 1
    monkeypatch.setattr(overload.Overload, "refuses", lambda *_: True)

    async def scenario():
        assert (await web.send(nobody, f"/games/{game}", forwarded_for=f"player:{ayla.id}"))[0] == 503
        assert await web.failed_games() == []

    asyncio.run(scenario())


def test_followers_who_share_a_batch_each_get_only_what_their_seat_may_see():
    game, _ = table_of(2)
    deal = reading.batch(Topic(changes.TOPIC, game), 0)
    for seat in (0, None, 1, 0):
        lines = streams._frames_for(seat, deal).splitlines()
        got = [json.loads(line.removeprefix(b"data: ")) for line in lines if line.startswith(b"data: ")]
        assert got == json.loads(msgspec.json.encode([seen_by(event, seat) for event in deal.events]))
    assert len(set(deal.rendered.values())) == 3
