"""A web process's one subscription to Redis, shared by all its streams and long polls."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import TypeVar

import msgspec
from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.live import reading
from games.live.reading import Batch
from games.store import changes, news
from okeyserver.infra import bus, health, notifications
from okeyserver.infra.database import DOWN, drop_dead_connection, log_trouble
from okeyserver.infra.notifications import Growth, Topic
from okeyserver.infra.thread_stack import ThreadStack
from players import tokens
from players.social import presence

T = TypeVar("T")
SWEEP_SECONDS = 1.0
# A follower that is further behind is reading history, not play.
LIVE_EVENTS = 50
PRESENCE_SECONDS = 15

log = logging.getLogger(__name__)


class Feed:
    """One topic. Followers at the same seq share one read."""

    __slots__ = ("after", "batch", "caught_up", "followers", "head", "latest", "taken", "topic")

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.head = 0
        self.followers: set[Follower] = set()
        self.caught_up: asyncio.Future[None] | None = None
        self.after = -1
        self.batch: asyncio.Future[Batch] | None = None
        self.latest: Batch | None = None
        self.taken = False

    def keep(self, batch: Batch) -> None:
        """Joins it to the events before it if no follower has `taken` those, so that all can go out in one write."""
        earlier = self.latest
        if earlier and not self.taken and earlier.events[-1]["seq"] + 1 == batch.events[0]["seq"]:
            batch = Batch((earlier.events + batch.events)[-LIVE_EVENTS:], not_for=earlier.not_for | batch.not_for)
        self.latest, self.taken = batch, False

    def kept(self, after: int, seat: int | None) -> Batch | None:
        """What follows `after`, if all that this seat may see of it is at hand."""
        latest, self.taken = self.latest, True
        if latest is None or seat in latest.not_for:
            return None
        had = after + 1 - latest.events[0]["seq"]
        if not 0 <= had < len(latest.events):
            return None
        return Batch(latest.events[had:]) if had else latest

    def reach(self, seq: int) -> None:
        if seq > self.head:
            self.head = seq
            for follower in self.followers:
                follower.wake()


@dataclass(slots=True)
class Aside:
    """A second log that rides on a stream while it is `wanted`. `frames` gives what this follower sees of a batch."""

    topic: Topic
    after: int
    frames: Callable[[Batch], bytes]
    until: datetime | None = None
    wanted: bool = False
    has_read: bool = False

    def want(self, wanted: bool) -> None:
        self.wanted, self.has_read = wanted, self.has_read and wanted

    @property
    def behind(self) -> bool:
        return self.wanted and hub.feeds[self.topic].head > self.after


class Follower:
    __slots__ = ("aside", "feed", "revoked", "timer", "token_id", "waiter")

    def __init__(self, feed: Feed, token_id: str | None, aside: Aside | None) -> None:
        self.feed = feed
        self.aside = aside
        self.token_id = token_id
        self.revoked = False
        self.waiter: asyncio.Future[None] | None = None
        self.timer: asyncio.TimerHandle | None = None

    async def has_news(self, after: int, seconds: float) -> bool:
        """Waits until the log is past `after`. False if the time ran out, the token was revoked or the aside grew."""
        loop = asyncio.get_running_loop()
        until = loop.time() + seconds
        while self.feed.head <= after and not self.revoked and (left := until - loop.time()) > 0:
            if self.aside and self.aside.behind:
                break
            # The timer of an earlier wait serves as well, and is cheaper than a new one for every event.
            self.timer = self.timer or loop.call_later(left, self._time_up)
            self.waiter = loop.create_future()
            await self.waiter
        return self.feed.head > after and not self.revoked

    def _time_up(self) -> None:
        self.timer = None
        self.wake()

    def wake(self) -> None:
        if self.waiter and not self.waiter.done():
            self.waiter.set_result(None)


class Hub:
    def __init__(self) -> None:
        self.feeds: dict[Topic, Feed] = {}
        # All the streams of a process share these threads, each with its database connection.
        self.threads = ThreadStack(2, "streams")
        # Anybody can ask for long logs on hundreds of streams, and play must not wait behind those reads.
        self.history = ThreadStack(1, "history")
        self.sweeper = ThreadStack(1, "sweep")

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def hear_own(grown: Sequence[Growth]) -> None:
            # The loop has closed if the process is on its way out.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._hear, grown)

        notifications.gather(hear_own)
        await asyncio.gather(self._listen(), self._sweep(), self._note_presence())

    @contextmanager
    def following(self, topic: Topic, token_id: str | None, aside: Aside | None = None) -> Iterator[Follower]:
        feeds = [self.feeds.setdefault(each, Feed(each)) for each in ([topic, aside.topic] if aside else [topic])]
        follower = Follower(feeds[0], token_id, aside)
        for feed in feeds:
            feed.followers.add(follower)
        try:
            yield follower
        finally:
            if follower.timer:
                follower.timer.cancel()
            for feed in feeds:
                feed.followers.discard(follower)
                if not feed.followers:
                    del self.feeds[feed.topic]

    async def catch_up(self, feed: Feed) -> None:
        """A new follower calls this: a notification may have come before its feed existed. One read serves them all."""

        async def read_head() -> None:
            with suppress(*DOWN):
                feed.reach((await _on(self.threads, lambda: reading.heads([feed.topic]))).get(feed.topic, 0))

        feed.caught_up = feed.caught_up or asyncio.create_task(read_head())
        await asyncio.wait([feed.caught_up], timeout=SWEEP_SECONDS)

    async def read(self, feed: Feed, after: int, seat: int | None) -> Batch:
        """Empty while PostgreSQL is down."""
        if kept := feed.kept(after, seat):
            return kept
        if feed.batch is None or feed.after != after:
            threads = self.history if feed.head - after > LIVE_EVENTS else self.threads
            feed.after, feed.batch = after, _on(threads, lambda: reading.batch(feed.topic, after))
        shared = feed.batch
        try:
            return await asyncio.shield(shared)
        except DOWN:
            return Batch([])
        finally:
            if feed.batch is shared and shared.done():
                feed.batch = None

    def _hear(self, grown: Sequence[Growth]) -> None:
        for growth in grown:
            if (feed := self.feeds.get(growth.topic)) and growth.seq > feed.head:
                if growth.topic.kind == changes.TOPIC and (latest := news.news_in(growth)):
                    feed.keep(Batch(latest.events, not_for=latest.not_for))
                feed.reach(growth.seq)

    def _hear_from_redis(self, message: bytes) -> None:
        try:
            self._hear(notifications.read(message))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            log.warning("A notification could not be read.")

    def _reach(self, topic: Topic, seq: int) -> None:
        if feed := self.feeds.get(topic):
            feed.reach(seq)

    async def _listen(self) -> None:
        while True:
            client = Redis.from_url(
                settings.REDIS_URL,
                socket_connect_timeout=bus.TIMEOUT_SECONDS,
                socket_timeout=None,
                # Under version 3, redis-py looks up a logger for every message.
                protocol=2,
                retry=Retry(NoBackoff(), 0),
            )
            with suppress(RedisError, OSError):
                async with client, client.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(notifications.channel())
                    async for message in subscription.listen():
                        self._hear_from_redis(message["data"])
            await asyncio.sleep(bus.TIMEOUT_SECONDS)

    async def _sweep(self) -> None:
        """Finds what was never notified, because Redis was down or a writer died. Ends revoked tokens' streams."""
        while True:
            followers = {follower for feed in self.feeds.values() for follower in feed.followers}
            try:
                heads, valid = await _on(self.sweeper, partial(_look, list(self.feeds), followers))
            except DOWN as error:
                log_trouble(error)
            except Exception:
                log.exception("The sweep of the streams failed.")
            else:
                for follower in followers:
                    if follower.token_id and follower.token_id not in valid:
                        follower.revoked = True
                        follower.wake()
                for topic, seq in heads.items():
                    self._reach(topic, seq)
            await asyncio.sleep(SWEEP_SECONDS)

    async def _note_presence(self) -> None:
        while True:
            await asyncio.sleep(PRESENCE_SECONDS)
            token_ids = {each.token_id for feed in self.feeds.values() for each in feed.followers if each.token_id}
            try:
                await _on(self.sweeper, partial(presence.note_streams, token_ids))
            except DOWN as error:
                log_trouble(error)
            except Exception:
                log.exception("The streams' players could not be noted as online.")


def _look(topics: list[Topic], followers: set[Follower]) -> tuple[dict[Topic, int], set[str]]:
    health.announce("web", len(followers))
    token_ids = {follower.token_id for follower in followers if follower.token_id}
    return reading.heads(topics), tokens.still_valid(token_ids) if token_ids else set()


def _on(threads: ThreadStack, work: Callable[[], T]) -> asyncio.Future[T]:
    def connected() -> T:
        drop_dead_connection()
        return work()

    return threads.run(connected)


hub = Hub()
