"""Keeps each thread's PostgreSQL connection usable, and runs the few statements that every move needs."""

import logging
import select
from collections.abc import Sequence
from functools import cache
from sys import intern
from threading import Lock, local
from typing import Any, TypeVar

from cachetools import TTLCache
from django.db import InterfaceError, InternalError, OperationalError, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import JSONField, Model
from django.db.models.base import ModelState
from msgspec import json

M = TypeVar("M", bound=Model)
# The database is gone, busy, full or read-only. The same request may work later.
DOWN = (OperationalError, InterfaceError, InternalError)
_ROWS_WORTH_KEEPING = 16


class _Cursors(local):
    def __init__(self) -> None:
        self.by_statement: dict[str, CursorWrapper] = {}


_cursors = _Cursors()
_logged: TTLCache[str, bool] = TTLCache(100, ttl=1)
_logged_lock = Lock()

log = logging.getLogger(__name__)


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


def log_trouble(error: Exception) -> None:
    """Names the cause of an error of DOWN, once a second at most. Only its first line is free of rows' contents."""
    cause = f"{type(error.__cause__ or error).__name__}: {str(error).partition(chr(10))[0][:200]}"
    with _logged_lock:
        if cause in _logged:
            return
        _logged[cause] = True
    log.warning("PostgreSQL failed with %s", cause)


def query(sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Building a statement in the ORM costs several times what running it does, so a move's statements are SQL.

    Each statement keeps its cursor, since psycopg then keeps all that it has worked out about the types, provided
    that it is given the very same string.
    """
    connection = connections["default"]
    kept = _cursors.by_statement
    cursor = kept.pop(sql, None)
    if cursor is None or cursor.cursor.connection is not connection.connection or connection.queries_logged:
        cursor = connection.cursor()
    cursor.execute(intern(sql), values)
    rows: list[tuple[Any, ...]] = cursor.cursor.fetchall() if cursor.cursor.rownumber is not None else []
    # A cursor holds on to its last result.
    if len(rows) <= _ROWS_WORTH_KEEPING and not connection.queries_logged:
        kept[sql] = cursor
    return rows


def columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


def instance(model: type[M], row: Sequence[Any], only: Sequence[str] = (), **related: Model) -> M:
    """The model held by the first values of a row that selected `columns(model)`, or `only` those fields.

    It is put together as unpickling would, which takes a fifth of the time of its constructor.
    """
    names, json_names = (only, ()) if only else _names(model)
    made = model.__new__(model)
    fields = vars(made)
    fields.update(zip(names, row, strict=False))
    for name in json_names:
        fields[name] = fields[name] and json.decode(fields[name])
    made._state = ModelState()
    made._state.adding, made._state.db = False, "default"
    vars(made._state)["fields_cache"] = related
    return made


@cache
def _names(model: type[Model]) -> tuple[list[str], list[str]]:
    fields = model._meta.concrete_fields
    return [field.attname for field in fields], [field.attname for field in fields if isinstance(field, JSONField)]
