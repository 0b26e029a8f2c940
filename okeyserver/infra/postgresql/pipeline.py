"""Sends several SQL statements to PostgreSQL in one round trip, through libpq's pipeline mode.

Waiting for the database costs a process far more than the statement does, since it wakes with cold caches. Psycopg's
own pipeline spends that gain on its cursors, so only its conversion of values is used here.
"""

import re
import select
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple, cast

from msgspec import Struct, field
from psycopg import Connection, abc, adapters, errors
from psycopg.adapt import Loader, PyFormat, Transformer
from psycopg.pq import ConnStatus, ExecStatus, Format
from psycopg.pq.abc import PGresult

# Looking up an enum's member is slow, and these are needed for every result.
_BROKEN, _SUCCEEDED, _AUTO = ConnStatus.BAD, (ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK), PyFormat.AUTO


class Statement(Struct):
    """`rows` is filled in once it has been sent."""

    sql: str
    values: Sequence[Any] = ()
    rows: list[tuple[Any, ...]] = field(default_factory=list)


class _Preparing(NamedTuple):
    name: bytes
    sql: str
    types: tuple[int, ...] | None


class Pipeline:
    """One connection's. Its statements stay prepared through a rollback, which psycopg's own do not."""

    def __init__(self, connection: Connection[Any], *, prepare: bool) -> None:
        self._connection = connection
        self._libpq = connection.pgconn
        self._prepare = prepare
        # Django wraps the loader of times in Python, to set the zone that this connection has anyway.
        self._context = connection.cursor()
        oid = adapters.types["timestamptz"].oid
        self._context.adapters.register_loader(oid, cast("type[Loader]", adapters.get_loader(oid, Format.TEXT)))
        self._converters: dict[str, abc.Transformer] = {}
        self._names: dict[tuple[str, tuple[int, ...] | None], bytes] = {}
        self._numbers = count()

    def run(self, statements: Sequence[Statement]) -> None:
        """The first that fails raises its error, and the rest are not run."""
        libpq = self._libpq
        try:
            libpq.enter_pipeline_mode()
            awaited = self._send(statements)
            libpq.pipeline_sync()
            while libpq.flush():
                self._wait(select.POLLIN | select.POLLOUT)
            # The last is the sync's own.
            results = self._results(len(awaited) + 1)
            libpq.exit_pipeline_mode()
        except BaseException:
            # Half-way through a pipeline, a connection is of no use to anyone.
            self._connection.close()
            raise
        for each, result in zip(awaited, results, strict=False):
            if result.status not in _SUCCEEDED:
                raise errors.error_from_result(result)
            if isinstance(each, _Preparing):
                self._names[each.sql, each.types] = each.name
            elif result.ntuples:
                each.rows = _rows_of(result, self._converters[each.sql])

    def _send(self, statements: Sequence[Statement]) -> list[Statement | _Preparing]:
        """What the results will be of, in their order."""
        libpq, converters = self._libpq, self._converters
        awaited: list[Statement | _Preparing] = []
        for statement in statements:
            sql, values = statement.sql, statement.values
            converter = converters.get(sql) or converters.setdefault(sql, Transformer(self._context))
            dumped = converter.dump_sequence(values, [_AUTO] * len(values))
            if self._prepare:
                if not (name := self._names.get((sql, converter.types))):
                    name = b"okey_%d" % next(self._numbers)
                    libpq.send_prepare(name, _numbered(sql), converter.types)
                    awaited.append(_Preparing(name, sql, converter.types))
                libpq.send_query_prepared(name, dumped, converter.formats)
            else:
                libpq.send_query_params(_numbered(sql), dumped, converter.types, converter.formats)
            awaited.append(statement)
        return awaited

    def _results(self, wanted: int) -> list[PGresult]:
        """Asked too early, libpq would wait by itself, and hold the interpreter meanwhile."""
        libpq = self._libpq
        results: list[PGresult] = []
        while libpq.status != _BROKEN:
            if libpq.is_busy():
                self._wait(select.POLLIN)
            elif result := libpq.get_result():
                results.append(result)
                if len(results) == wanted:
                    return results
        raise errors.OperationalError(libpq.get_error_message())

    def _wait(self, events: int) -> None:
        socket = select.poll()
        socket.register(self._libpq.socket, events)
        socket.poll()
        self._libpq.consume_input()


def _rows_of(result: PGresult, converter: abc.Transformer) -> list[tuple[Any, ...]]:
    converter.set_pgresult(result)
    rows: list[tuple[Any, ...]] = converter.load_rows(0, result.ntuples, tuple)
    converter.set_pgresult(None)
    return rows


@cache
def _numbered(sql: str) -> bytes:
    numbers = count(1)
    return re.sub(r"%[s%]", lambda mark: f"${next(numbers)}" if mark[0] == "%s" else "%", sql).encode()
