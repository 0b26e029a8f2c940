"""Tells every web process that a numbered log has grown. The log is in PostgreSQL, so losing this only delays."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec

from okeyserver.infra import bus
from okeyserver.infra.gathering import Gatherer


class Topic(NamedTuple):
    """One log, such as a game's events or a player's inbox. Any app may have kinds of its own."""

    kind: str
    id: str


class Growth(NamedTuple):
    """`seq` is the topic's new last one. `news` is JSON that may spare a follower the read, and holds no secret.

    `at_home` may hold secrets, since it never leaves this process.
    """

    topic: Topic
    seq: int
    news: msgspec.Raw = msgspec.Raw(b"null")
    at_home: Any = None


_decoder = msgspec.json.Decoder(list[tuple[Topic, int, msgspec.Raw]])
_gatherer: Gatherer[Growth] | None = None


def channel() -> str:
    return bus.key("notifications")


def notify(grown: Sequence[Growth]) -> None:
    """Call this after the commit."""
    if _gatherer:
        _gatherer.add(grown)
    else:
        _publish(grown)


def gather(hear: Callable[[Sequence[Growth]], None]) -> None:
    """From now on nobody who notifies waits for Redis, and this process's own notifications go to `hear` first."""
    global _gatherer
    # A second thread, so that `hear` does not wait for Redis either.
    publisher = Gatherer(_publish, "publish", max_rest=0)

    def hand_on(grown: Sequence[Growth]) -> None:
        hear(grown)
        publisher.add(grown)

    _gatherer = Gatherer(hand_on, "notifications")


def read(message: bytes) -> list[Growth]:
    return [Growth(*told) for told in _decoder.decode(message)]


def _publish(grown: Sequence[Growth]) -> None:
    bus.publish(channel(), msgspec.json.encode([(each.topic, each.seq, each.news) for each in grown]))
