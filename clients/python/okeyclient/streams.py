"""Reads Server-Sent Events, and remembers how far they have been heard."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any

from .exchange import network


def events_in(lines: Iterable[bytes]) -> Iterator[tuple[str, Any]]:
    """Each whole event's name and parsed data. The events of a game or an account are named `message`."""
    fields: dict[bytes, bytes] = {}
    with network():
        for line in lines:
            if line.strip():
                name, _, value = line.partition(b":")
                fields[name] = value.strip()
                continue
            if b"data" in fields:
                yield fields.get(b"event", b"message").decode(), json.loads(fields[b"data"])
            fields = {}


class Place:
    """Lets a new connection miss nothing and repeat nothing."""

    def __init__(self, after: int | None) -> None:
        self._reached = {} if after is None else {"after": after}
        self._fresh = True

    def resume(self) -> dict[str, int]:
        """The parameters of a new connection."""
        self._fresh = True
        return self._reached

    def advance(self, name: str, data: Any) -> bool:
        """Moves past an event, unless it has been heard before."""
        if name == "chat":
            return self._reach("chat_after", data["id"])
        if name != "message":
            return True
        # A snapshot opens a stream that cannot be resumed, and replaces all that was heard.
        if self._fresh and data["type"] == "snapshot":
            self._reached.pop("after", None)
        self._fresh = False
        return self._reach("after", data["seq"])

    def _reach(self, parameter: str, number: int) -> bool:
        if number <= self._reached.get(parameter, -1):
            return False
        self._reached[parameter] = number
        return True
