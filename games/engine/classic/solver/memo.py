"""A memo that cannot outgrow its limit."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """Starts afresh when it is full. A hit is one subscript, twice as quick as a call through `lru_cache`."""

    __slots__ = ("_compute", "limit")

    def __init__(self, compute: Callable[[Key], Value], limit: int) -> None:
        self._compute = compute
        self.limit = limit

    def __missing__(self, key: Key) -> Value:
        value = self._compute(key)
        if len(self) >= self.limit:
            self.clear()
        self[key] = value
        return value
