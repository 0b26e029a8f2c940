"""Tells every web process that a numbered log has grown. A notification carries no event, so losing one only delays."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from okeyserver.infra import bus


class Topic(NamedTuple):
    """One log, such as a game's events or a player's inbox. Any app may have kinds of its own."""

    kind: str
    id: str


_decoder = msgspec.json.Decoder(list[tuple[Topic, int]])


def channel() -> str:
    return bus.key("notifications")


def notify(heads: Mapping[Topic, int]) -> None:
    """Call this after the commit. `heads` holds each topic's new last seq."""
    bus.publish(channel(), msgspec.json.encode(list(heads.items())))


def heads_in(message: bytes) -> list[tuple[Topic, int]]:
    return _decoder.decode(message)
