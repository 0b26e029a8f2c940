"""Copies the engine's frozen dataclasses. Every event does so several times, and the standard way is far slower."""

from collections.abc import Callable
from dataclasses import fields, make_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def values_of(value: Any) -> dict[str, Any]:
    names, read, _ = _fields(value.__class__)
    return dict(zip(names, read(value), strict=True))


def replace(value: T, **changes: Any) -> T:
    """For a class with slots. Setting a frozen field is slow, so the copy is made as a twin that is not frozen."""
    kind: Any = value.__class__
    _, read, twin = _fields(kind)
    copy: T = twin(*read(value))
    for name in changes:
        setattr(copy, name, changes[name])
    copy.__class__ = kind
    return copy


@cache
def _fields(kind: Any) -> tuple[list[str], Callable[[object], tuple[Any, ...]], type]:
    names = [field.name for field in fields(kind)]
    return names, attrgetter(*names), make_dataclass(kind.__name__, names, slots=True)
