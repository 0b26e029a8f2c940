"""The two streams and the long poll, as the event loop runs them."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

import msgspec

from games.engine.visibility import seen_by
from games.live.hub import hub
from games.live.reading import Batch
from games.store import changes
from okeyserver.http.holding import HEARTBEAT, HEARTBEAT_SECONDS, frame
from okeyserver.infra.notifications import Topic
from players import inbox


async def game_frames(
    game_id: str, after: int, player_id: str | None, seat: int | None, token_id: str | None
) -> AsyncGenerator[bytes, None]:
    async with aclosing(_batches(Topic(changes.TOPIC, game_id), after, token_id)) as batches:
        async for batch in batches:
            if batch.seats is not None:
                seat = batch.seats.get(player_id)
            frames = [frame(event["seq"], msgspec.json.encode(seen_by(event, seat))) for event in batch.events]
            yield b"".join(frames) or HEARTBEAT
            if batch.events and batch.events[-1]["type"] == "game_ended":
                return


async def account_frames(player_id: str, after: int, snapshot: object, token_id: str) -> AsyncGenerator[bytes, None]:
    if snapshot:
        yield frame(after, msgspec.json.encode(snapshot))
    async with aclosing(_batches(Topic(inbox.TOPIC, player_id), after, token_id)) as batches:
        async for batch in batches:
            yield b"".join(frame(event["seq"], msgspec.json.encode(event)) for event in batch.events) or HEARTBEAT


async def news_after(game_id: str, after: int, seconds: float, token_id: str | None) -> None:
    with hub.following(Topic(changes.TOPIC, game_id), token_id) as follower:
        await hub.catch_up(follower.feed)
        await follower.has_news(after, seconds)


async def _batches(topic: Topic, after: int, token_id: str | None) -> AsyncGenerator[Batch, None]:
    """Everything after `after`, once and in order. An empty batch is a heartbeat."""
    with hub.following(topic, token_id) as follower:
        await hub.catch_up(follower.feed)
        while True:
            if not await follower.has_news(after, HEARTBEAT_SECONDS):
                if follower.revoked:
                    return
                yield Batch([])
                continue
            batch = await hub.read(follower.feed, after)
            yield batch
            if batch.events:
                after = batch.events[-1]["seq"]
            else:
                await asyncio.sleep(1)
