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


def try_sharing(name: str) -> bool:
    """Holds the name beside other sharers until the transaction ends. False at once if `lock` has it or awaits it."""
    return pglock.advisory(name, xact=True, shared=True, timeout=0).acquire()
