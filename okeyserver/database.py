"""Keeps each thread's PostgreSQL connection usable, and runs the few statements that every move needs."""

import select
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connections
from django.db.models import Field, JSONField, Model
from msgspec import json

M = TypeVar("M", bound=Model)
DOWN = (OperationalError, InterfaceError)


def drop_dead_connection(**_: object) -> None:
    """An idle connection has something to read only when the server has hung up. Looking costs no round trip."""
    connection = connections["default"]
    if connection.connection is None or connection.in_atomic_block:
        return
    if not connection.connection.closed:
        socket = select.poll()
        socket.register(connection.connection.fileno(), select.POLLIN)
        if not socket.poll(0):
            return
    connection.close()


def query(sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Building a statement in the ORM costs several times what running it does, so a move's statements are SQL."""
    with connections["default"].cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.cursor.fetchall()) if cursor.cursor.rownumber is not None else []


@cache
def _fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return list(model._meta.concrete_fields)


def columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in _fields(model))


def instance(model: type[M], row: Sequence[Any]) -> M:
    """The model held by the first values of a row that selected `columns(model)`."""
    values = [
        json.decode(value) if value is not None and isinstance(field, JSONField) else value
        for field, value in zip(_fields(model), row, strict=False)
    ]
    return model.from_db("default", [field.attname for field in _fields(model)], values)
