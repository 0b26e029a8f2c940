"""Hands items on from a thread of its own: at once when they are few, and in batches when they come fast."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable
from threading import Event, Thread
from typing import Generic, TypeVar

T = TypeVar("T")
# After a batch it rests for so long for each item, so the rests grow only at hundreds of items a second.
REST_SECONDS_EACH = 0.003
MAX_REST_SECONDS = 0.02
MAX_WAITING = 5000

log = logging.getLogger(__name__)


class Gatherer(Generic[T]):
    """For items that may be lost: past MAX_WAITING the oldest are, and so are those that wait when the process ends."""

    def __init__(self, hand_on: Callable[[list[T]], None], name: str, max_rest: float = MAX_REST_SECONDS) -> None:
        self._hand_on, self._max_rest = hand_on, max_rest
        self._waiting: deque[T] = deque(maxlen=MAX_WAITING)
        self._added = Event()
        Thread(target=self._keep_handing_on, name=name, daemon=True).start()

    def add(self, items: Iterable[T]) -> None:
        """Any thread may call it, and never waits."""
        self._waiting.extend(items)
        if not self._added.is_set():
            self._added.set()

    def _keep_handing_on(self) -> None:
        while self._added.wait():
            self._added.clear()
            if batch := [self._waiting.popleft() for _ in range(len(self._waiting))]:
                try:
                    self._hand_on(batch)
                except Exception:
                    log.exception("A batch could not be handed on.")
                time.sleep(min(len(batch) * REST_SECONDS_EACH, self._max_rest))
