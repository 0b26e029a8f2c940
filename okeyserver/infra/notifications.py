"""Tells every web process that a numbered log has grown. The log is in PostgreSQL, so losing this only delays."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from okeyserver.infra import bus


class Topic(NamedTuple):
    """One log, such as a game's events or a player's inbox. Any app may have kinds of its own."""

    kind: str
    id: str


class Growth(NamedTuple):
    """`seq` is the topic's new last one. `news` is JSON that may spare a follower the read, and holds no secret."""

    topic: Topic
    seq: int
    news: msgspec.Raw = msgspec.Raw(b"null")


_decoder = msgspec.json.Decoder(list[Growth])


def channel() -> str:
    return bus.key("notifications")


def notify(grown: Sequence[Growth]) -> None:
    """Call this after the commit."""
    bus.publish(channel(), msgspec.json.encode(grown))


def read(message: bytes) -> list[Growth]:
    return _decoder.decode(message)
