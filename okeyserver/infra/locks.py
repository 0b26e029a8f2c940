"""Locks on names, for what has no row to lock. They are PostgreSQL's advisory locks."""

from contextlib import AbstractContextManager

import pglock


def lock(*names: str) -> None:
    """Waits for each name, always in one order, and holds it until the transaction ends."""
    for name in sorted(names):
        pglock.advisory(name, xact=True).acquire()


def alone(name: str) -> AbstractContextManager[bool]:
    """Holds the name across transactions. It gives False at once if another process has it."""
    return pglock.advisory(name, timeout=0)
