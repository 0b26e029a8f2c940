"""From a commit to the followers of its game, in this process and in others."""

import asyncio
import random
from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest
from msgspec.json import encode

from games.engine.visibility import seen_by
from games.live import hub, reading
from games.live.hub import Hub
from games.store import changes, news
from games.store.log import read
from games.store.log.codec import document_of
from okeyserver.infra import bus, gathering, notifications
from okeyserver.infra.gathering import Gatherer
from okeyserver.infra.notifications import Growth, Topic
from tests.client import ok, table_of
from tests.http.sockets import idle

WATCHERS = [None, 0, 1, 2, 3]


class Held:
    """A gatherer whose every rest lasts until the test ends it."""

    def __init__(self, monkeypatch, hand_on=None):
        self.batches, self.rests, self._rested = SimpleQueue(), SimpleQueue(), SimpleQueue()
        monkeypatch.setattr(gathering, "time", SimpleNamespace(sleep=self._rest))
        self.add = Gatherer(hand_on or self.batches.put, "test").add

    def _rest(self, seconds):
        self.rests.put(seconds)
        self._rested.get()

    def end_rest(self):
        self._rested.put(None)


def test_the_first_item_goes_at_once_and_those_that_come_during_its_rest_go_together(monkeypatch):
    held = Held(monkeypatch)
    held.add([0])
    assert (held.batches.get(timeout=10), held.rests.get(timeout=10)) == ([0], 0.003)
    for number in range(1, 100):
        held.add([number])
    held.end_rest()
    assert (held.batches.get(timeout=10), held.rests.get(timeout=10)) == (list(range(1, 100)), 0.02)


def test_only_the_newest_items_wait(monkeypatch):
    monkeypatch.setattr(gathering, "MAX_WAITING", 3)
    held = Held(monkeypatch)
    held.add(range(10))
    assert held.batches.get(timeout=10) == [7, 8, 9]
    assert held.rests.get(timeout=10) == pytest.approx(0.009)


def test_a_gatherer_outlives_a_batch_that_fails(monkeypatch):
    handed = SimpleQueue()
    held = Held(monkeypatch, lambda batch: handed.put(1 / batch[0]))
    held.add([0])
    held.rests.get(timeout=10)
    held.add([2])
    held.end_rest()
    assert (handed.get(timeout=10), held.rests.get(timeout=10)) == (0.5, 0.003)


def test_neither_the_notifier_nor_its_own_process_waits_for_redis(monkeypatch):
    heard, asked, thawed, published = SimpleQueue(), Event(), Event(), SimpleQueue()
    monkeypatch.setattr(notifications, "_gatherer", None)
    monkeypatch.setattr(bus, "publish", lambda _, message: (asked.set(), thawed.wait(30), published.put(message)))
    notifications.gather(heard.put)
    for seq in (7, 8):
        notifications.notify([growth := Growth(Topic("game", "a"), seq, at_home="a secret")])
        assert heard.get(timeout=10) == [growth]
        assert asked.wait(10)
    thawed.set()
    assert [published.get(timeout=10) for _ in range(2)] == [b'[[["game","a"],%d,null]]' % seq for seq in (7, 8)]


def test_a_hub_hears_its_own_process_with_no_redis(monkeypatch):
    monkeypatch.setattr(notifications, "_gatherer", None)
    monkeypatch.setattr(notifications, "_publish", lambda _: None)
    for work in ("_listen", "_sweep", "_note_presence"):
        monkeypatch.setattr(Hub, work, idle)

    async def scenario():
        own, topic = Hub(), Topic("player", "a")
        running = asyncio.create_task(own.run())
        await asyncio.sleep(0)
        with own.following(topic, None) as follower:
            notifications.notify([Growth(topic, 1)])
            assert await follower.has_news(0, 10)
        running.cancel()

    asyncio.run(scenario())


@pytest.fixture
def played(db):
    """A game's topic, and its log up to some 30 draws and throws."""
    game, players = table_of(4)
    for _ in range(30):
        player = players[players[0].view(game)["round"]["turn"]]
        ok(player.post(f"/games/{game}/moves", player.view(game)["you"]["legal_moves"][0]))
    return Topic(changes.TOPIC, game), read.entries(game)


def as_sent(events, seat):
    return [encode(seen_by(event, seat)) for event in events]


def through_redis(grown):
    sent = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bus, "publish", lambda _, message: sent.append(message))
        notifications.notify(grown)
    return notifications.read(*sent)


def test_redis_gets_only_what_a_spectator_sees(played):
    topic, entries = played
    told = [news.news_in(*through_redis([news.growth_of(topic, [entry])])) for entry in entries[-31:]]
    assert [encode(*each.events) for each in told] == as_sent(map(document_of, entries[-31:]), None)
    assert {len(each.not_for) for each in told} == {0, 1, 4}


class Listening:
    """A hub with the log in memory. `reads` counts how often a follower needed it."""

    def __init__(self, monkeypatch, topic, entries):
        self.hub, self.log, self.reads = Hub(), [document_of(entry) for entry in entries], 0
        self.feed = self.hub.feeds[topic] = hub.Feed(topic)
        monkeypatch.setattr(hub, "_on", lambda _, work: asyncio.ensure_future(asyncio.sleep(0, work())))
        monkeypatch.setattr(reading, "batch", self._read)

    def _read(self, _, after):
        """The log may be ahead of what has been notified."""
        self.reads += 1
        return reading.Batch(self.log[after : self.feed.head + 1])

    def read(self, after, seat):
        return as_sent(asyncio.run(self.hub.read(self.feed, after, seat)).events, seat)


def test_moves_that_are_heard_together_are_delivered_together_with_no_read(played, monkeypatch):
    topic, entries = played
    listening, grown = Listening(monkeypatch, topic, entries), [news.growth_of(topic, [each]) for each in entries[-4:]]
    listening.hub._hear(grown)
    for seat in WATCHERS:
        for count in (4, 2):
            assert listening.read(len(entries) - count, seat) == as_sent(listening.log[-count:], seat)
    assert listening.reads == 0


def test_followers_who_keep_up_share_one_batch(played, monkeypatch):
    topic, entries = played
    listening = Listening(monkeypatch, topic, entries)
    for entry in entries[-3:]:
        listening.hub._hear([news.growth_of(topic, [entry])])
        assert listening.feed.kept(entry.seq - 1, 0) is listening.feed.kept(entry.seq - 1, 1) is not None


def test_only_so_many_events_are_kept_for_followers_who_take_none(played, monkeypatch):
    topic, entries = played
    monkeypatch.setattr(hub, "LIVE_EVENTS", 5)
    listening = Listening(monkeypatch, topic, entries)
    listening.hub._hear([news.growth_of(topic, [each]) for each in entries])
    assert listening.feed.latest.events == listening.log[-5:]


def test_every_seat_gets_its_own_events_once_and_in_order_however_they_are_notified(played, monkeypatch):
    topic, entries = played
    for seed in range(20):
        chance, listening = random.Random(seed), Listening(monkeypatch, topic, entries)
        got = {seat: [] for seat in WATCHERS}
        for entry in entries:
            last, grown = entry is entries[-1], [news.growth_of(topic, [entry])]
            if last or chance.random() < 0.9:
                listening.hub._hear(chance.choice([grown, through_redis(grown)]))
            for seat, events in got.items():
                while len(events) < listening.feed.head and (last or chance.random() < 0.5):
                    events += listening.read(len(events), seat)
        assert got == {seat: as_sent(listening.log, seat) for seat in WATCHERS}, seed
