"""How the server's processes share the cores. Only Linux lets them say, and some sandboxes refuse."""

import os
import sys
from contextlib import suppress


def stay_on(core: int) -> None:
    """Only one thread runs Python at a time, and passing the turn within a core is much cheaper than across two."""
    if sys.platform == "linux":
        allowed = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {allowed[core % len(allowed)]})


def never_preempt() -> None:
    """From now on, a thread or child of this process that wakes lets whatever is running go on for its time slice.

    Otherwise PostgreSQL takes the core from Python at every statement, and a thread takes it only to find the
    interpreter held. Each such switch leaves the caches cold.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
