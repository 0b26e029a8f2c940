"""Tells every web process that a log has grown. A ring carries no event, and losing one only delays."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec

from games.engine.events import Entry
from okeyserver.infra import bus


class Topic(NamedTuple):
    kind: Literal["game", "player"]
    id: str


# A web process's own hub puts itself here, so that it need not read back what that process has just committed.
in_this_process: list[Callable[[Topic, Sequence[Entry]], None]] = []
_decoder = msgspec.json.Decoder(list[tuple[Topic, int]])


def channel() -> str:
    return bus.key("rings")


def ring(heads: Mapping[Topic, int]) -> None:
    message = msgspec.json.encode(list(heads.items()))
    bus.attempt(lambda redis: redis.publish(channel(), message))


def heard(message: bytes) -> list[tuple[Topic, int]]:
    return _decoder.decode(message)
