"""Copies the engine's frozen dataclasses. Every event does so several times, and the standard way is twice as slow."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def values_of(value: Any) -> dict[str, Any]:
    names, read = _fields(value.__class__)
    return dict(zip(names, read(value), strict=True))


def replace(value: T, **changes: Any) -> T:
    return type(value)(*(values_of(value) | changes).values())


@cache
def _fields(kind: Any) -> tuple[list[str], Callable[[object], tuple[Any, ...]]]:
    names = [field.name for field in fields(kind)]
    return names, attrgetter(*names)
