"""How long PostgreSQL lets this process wait for a lock, run a statement, or sit in an open transaction.

The processes that serve set these, so that neither a lock nor their own disappearance holds anyone up for long.
Commands such as `migrate` and `rebuild` run with none.
"""

from collections.abc import Mapping

BRISK = {"lock_timeout": "1s", "statement_timeout": "10s", "idle_in_transaction_session_timeout": "10s"}
PATIENT = {"lock_timeout": "5s", "statement_timeout": "120s", "idle_in_transaction_session_timeout": "120s"}

chosen: dict[str, str] = {}


def use(timeouts: Mapping[str, str]) -> None:
    """For every connection that this process opens from now on."""
    chosen.update(timeouts)


def names_and_values() -> tuple[list[str], list[str]]:
    return list(chosen), list(chosen.values())
