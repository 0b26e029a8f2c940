"""The two streams and the long poll, as the event loop runs them."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import NamedTuple

import msgspec
from django.utils import timezone

from games.engine.visibility import Document, seats_that_see_more, seen_by
from games.live.hub import Aside, hub
from games.live.reading import Batch
from games.store import changes
from okeyserver.http.holding import HEARTBEAT, HEARTBEAT_SECONDS, PING, PING_SECONDS, frame
from okeyserver.infra.notifications import Topic
from players import inbox


class Listener(NamedTuple):
    """Who follows, and whether they asked for pings. All is None for a spectator with no token."""

    player_id: str | None
    token_id: str | None
    ping: bool = False

    @property
    def sign_of_life(self) -> bytes:
        return PING if self.ping else HEARTBEAT


class News(NamedTuple):
    """`head` is the game's last seq, which may lie beyond these events."""

    events: list[Document]
    head: int


async def game_frames(
    game_id: str, after: int, listener: Listener, seat: int | None, aside: Aside | None = None
) -> AsyncGenerator[bytes, None]:
    """The aside is for the seated. It stands still for anyone else, so one who sits down gets all of it."""
    if aside:
        aside.want(seat is not None)
    async with aclosing(_batches(Topic(changes.TOPIC, game_id), after, listener, seat, aside)) as batches:
        async for batch, seat_now in batches:
            frames = _frames_for(seat_now, batch)
            if aside:
                if aside.until and timezone.now() >= aside.until:
                    return
                aside.want(seat_now is not None)
                if aside.behind:
                    frames = await _catch_up_on(aside) + frames
            yield frames or listener.sign_of_life
            if batch.events and batch.events[-1]["type"] == "game_ended":
                return


async def account_frames(
    player_id: str, after: int, listener: Listener, snapshot: object
) -> AsyncGenerator[bytes, None]:
    if snapshot:
        yield frame(after, msgspec.json.encode(snapshot))
    async with aclosing(_batches(Topic(inbox.TOPIC, player_id), after, listener)) as batches:
        async for batch, _ in batches:
            frames = [frame(event["seq"], msgspec.json.encode(event)) for event in batch.events]
            yield b"".join(frames) or listener.sign_of_life


async def latest_frames(topic: Topic, listener: Listener) -> AsyncGenerator[bytes, None]:
    """For a topic whose every event replaces those before it: its `data`, and how long to `rest`, or None to end.

    For each player who must see something else, its `own` has a function that gives their data.
    """
    async with aclosing(_batches(topic, 0, listener)) as batches:
        async for batch, _ in batches:
            if not batch.events:
                yield listener.sign_of_life
            for event in batch.events:
                own = event["own"].get(listener.player_id)
                yield frame(event["seq"], own() if own else event["data"])
                if event["rest"] is None:
                    return
                await asyncio.sleep(event["rest"])


async def news_after(game_id: str, after: int, seconds: float, listener: Listener, seat: int | None) -> News | None:
    """The next events, from the read that all the game's followers share. None if the view must decide again."""
    with hub.following(Topic(changes.TOPIC, game_id), listener.token_id) as follower:
        await hub.catch_up(follower.feed)
        if not await follower.has_news(after, seconds):
            return None if follower.revoked else News([], after)
        batch = await hub.read(follower.feed, after, seat)
        # A player who has just lost their seat may have lost the right to see the game with it.
        if not batch.events or (batch.seats is not None and batch.seats.get(listener.player_id) != seat):
            return None
        return News([seen_by(event, seat) for event in batch.events], follower.feed.head)


def _frames_for(seat: int | None, batch: Batch) -> bytes:
    """Most events look the same from every seat, so they are rendered once, as a spectator sees them."""
    if not any(seat in seats_that_see_more(event) for event in batch.events):
        seat = None
    if seat not in batch.rendered:
        frames = [frame(event["seq"], msgspec.json.encode(seen_by(event, seat))) for event in batch.events]
        batch.rendered[seat] = b"".join(frames)
    return batch.rendered[seat]


async def _catch_up_on(aside: Aside) -> bytes:
    feed = hub.feeds[aside.topic]
    if not aside.has_read:
        # Another follower's read may have begun before this one sat down, and then holds nothing for them.
        feed.batch, aside.has_read = None, True
    batch = await hub.read(feed, aside.after, None)
    if batch.through <= aside.after:
        # PostgreSQL is down, or has lost its last commits.
        await asyncio.sleep(1)
    aside.after = max(aside.after, batch.through)
    return aside.frames(batch)


async def _batches(
    topic: Topic, after: int, listener: Listener, seat: int | None = None, aside: Aside | None = None
) -> AsyncGenerator[tuple[Batch, int | None], None]:
    """Everything after `after`, once and in order, with the listener's seat. An empty batch is a sign of life."""
    with hub.following(topic, listener.token_id, aside) as follower:
        await hub.catch_up(follower.feed)
        if aside:
            await hub.catch_up(hub.feeds[aside.topic])
        while True:
            if not await follower.has_news(after, PING_SECONDS if listener.ping else HEARTBEAT_SECONDS):
                if follower.revoked:
                    return
                yield Batch([]), seat
                continue
            batch = await hub.read(follower.feed, after, seat)
            if batch.seats is not None:
                seat = batch.seats.get(listener.player_id)
            yield batch, seat
            if batch.events:
                after = batch.events[-1]["seq"]
            else:
                await asyncio.sleep(1)
