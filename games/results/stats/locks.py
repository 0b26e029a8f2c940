from collections.abc import Iterable

from okeyserver.infra.database import query


def take_turns(names: Iterable[str]) -> None:
    """Locks names until the transaction ends, whether or not a row exists for them yet, and always in one order."""
    query("SELECT pg_advisory_xact_lock(hashtextextended(name, 0)) FROM unnest(%s::text[]) name", [sorted(names)])
