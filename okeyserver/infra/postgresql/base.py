"""Django's PostgreSQL backend, with statements that share a round trip, and timeouts that hold behind PgBouncer.

A deferred statement is sent just before whatever next reaches the database, the ORM's statements included. So nothing
can see that it was put off, except that its error comes late.
"""

from typing import Any

from django.conf import settings
from django.db.backends.postgresql import base

from okeyserver.infra import timeouts
from okeyserver.infra.postgresql.pipeline import Pipeline, Statement

_SET = "SELECT set_config(name, value, %s) FROM unnest(%s::text[], %s::text[]) AS t (name, value)"


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._deferred: list[Statement] = []
        self._pooled = False

    def init_connection_state(self) -> None:
        self._deferred = []
        super().init_connection_state()
        self._pipeline = Pipeline(self.connection, prepare=settings.OKEY_DB_PREPARE)
        # A pooler makes up the process id that it reports, so this changes only a session that is ours alone.
        values = [False, *timeouts.names_and_values(), self.connection.info.backend_pid]
        changed = self.connection.execute(f"{_SET} WHERE pg_backend_pid() = %s", values).rowcount
        self._pooled = bool(timeouts.chosen) and not changed

    def defer(self, statement: Statement) -> None:
        if self.connection is None:
            self.ensure_connection()
        self.validate_no_broken_transaction()
        self._deferred.append(statement)
        if self.force_debug_cursor:
            self.queries_log.append({"sql": statement.sql, "time": "0"})

    def flush(self) -> None:
        if self._deferred:
            statements, self._deferred = self._deferred, []
            with self.wrap_database_errors:
                self._pipeline.run(statements)

    def create_cursor(self, name: str | None = None) -> Any:
        self.flush()
        return super().create_cursor(name)

    def _start_transaction_under_autocommit(self) -> None:
        """Django calls this to begin a transaction, where a backend has it."""
        self.defer(Statement("BEGIN"))
        if self._pooled:
            self.defer(Statement(_SET, [True, *timeouts.names_and_values()]))

    def _set_autocommit(self, autocommit: bool) -> None:
        """It is on all through a transaction that was begun as above, and psycopg is slow to find nothing to do."""
        if autocommit != self.connection.autocommit:
            super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _commit(self) -> None:
        if self.connection is not None:
            self.defer(Statement("COMMIT"))
            self.flush()

    def _rollback(self) -> None:
        self._deferred = []
        super()._rollback()  # type: ignore[misc]

    def _savepoint_rollback(self, sid: str) -> None:
        # Making the savepoint sent all that came before it.
        self._deferred = []
        super()._savepoint_rollback(sid)  # type: ignore[misc]
