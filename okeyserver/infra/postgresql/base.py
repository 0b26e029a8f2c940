"""Django's PostgreSQL backend, with `timeouts` that also hold behind PgBouncer."""

from django.db.backends.postgresql import base
from django.db.backends.utils import debug_transaction
from psycopg import OperationalError, pq

from okeyserver.infra import timeouts

# A pooler makes up the process id that it reports, so this changes only a session that is ours alone.
_SET_FOR_SESSION = """
SELECT set_config(name, value, false) FROM unnest(%s::text[], %s::text[]) AS t (name, value) WHERE pg_backend_pid() = %s
"""


class DatabaseWrapper(base.DatabaseWrapper):
    begin = "BEGIN"

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self.begin = "BEGIN"
        if timeouts.chosen:
            values = [list(timeouts.chosen), list(timeouts.chosen.values()), self.connection.info.backend_pid]
            if not self.connection.execute(_SET_FOR_SESSION, values).rowcount:
                self.begin += "".join(f"; SET LOCAL {name} = '{value}'" for name, value in timeouts.chosen.items())

    def _start_transaction_under_autocommit(self) -> None:
        """Django calls this where a backend has it. The timeouts go with BEGIN, and cost no round trip."""
        with debug_transaction(self, "BEGIN"):
            self._command(self.begin)

    def _rollback(self) -> None:
        """Psycopg's own forgets every prepared statement, in case a table changed. Serving changes none."""
        if not timeouts.chosen:
            super()._rollback()  # type: ignore[misc]
        elif self.connection is not None:
            self._command("ROLLBACK")

    def _command(self, sql: str) -> None:
        with self.wrap_database_errors:
            result = self.connection.pgconn.exec_(sql.encode())
            if result.status != pq.ExecStatus.COMMAND_OK:
                raise OperationalError(result.get_error_message())
