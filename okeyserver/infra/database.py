"""Keeps each thread's PostgreSQL connection usable, and runs the few statements that every move needs."""

import logging
import select
from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import TTLCache
from django.db import InterfaceError, InternalError, OperationalError, connections
from django.db.models import JSONField, Model
from django.db.models.base import ModelState
from msgspec import json

from okeyserver.infra.postgresql.base import DatabaseWrapper
from okeyserver.infra.postgresql.pipeline import Statement

M = TypeVar("M", bound=Model)
# The database is gone, busy, full or read-only. The same request may work later.
DOWN = (OperationalError, InterfaceError, InternalError)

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

    Each text is prepared once for each connection, so what varies belongs in `values`.
    """
    connection, statement = cast("DatabaseWrapper", connections["default"]), Statement(sql, values)
    connection.defer(statement)
    connection.flush()
    return statement.rows


def defer(sql: str, values: Sequence[Any] = ()) -> Statement:
    """In a transaction, the statement travels with the next one or with the commit, and has its rows after that."""
    connection, statement = cast("DatabaseWrapper", connections["default"]), Statement(sql, values)
    connection.defer(statement)
    if not connection.in_atomic_block:
        connection.flush()
    return statement


def columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


def instance(model: type[M], row: Sequence[Any], only: Sequence[str] = (), **related: Model) -> M:
    """The model held by the first values of a row that selected `columns(model)`, or `only` those fields.

    It is put together as unpickling would, which takes a fifth of the time of its constructor.
    """
    names, json_names = (only, ()) if only else _names(model)
    made = model.__new__(model)
    fields: dict[str, Any] = dict(zip(names, row, strict=False), _state=_Stored(related))
    for name in json_names:
        fields[name] = fields[name] and json.decode(fields[name])
    made.__dict__ = fields
    return made


class _Stored(ModelState):
    adding, db = False, "default"

    def __init__(self, related: dict[str, Model]) -> None:
        self.fields_cache = related


@cache
def _names(model: type[Model]) -> tuple[list[str], list[str]]:
    fields = model._meta.concrete_fields
    return [field.attname for field in fields], [field.attname for field in fields if isinstance(field, JSONField)]
