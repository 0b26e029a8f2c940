"""Writes log lines without ever waiting for whoever reads them."""

import os
import select
import time
from collections.abc import Callable
from threading import Condition, Thread

from okeyserver.infra import metrics

MAX_WAITING_BYTES = 1_000_000
# Resting between writes lets a busy process write many lines at once.
_REST_SECONDS = 0.1


class Outlet:
    """Lines wait in memory for a thread that writes them. Those that find no room are dropped and counted."""

    def __init__(self, descriptor: int, tell_of_loss: Callable[[int], bytes]) -> None:
        self.descriptor = descriptor
        self.tell_of_loss = tell_of_loss
        self._reset()
        os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._changed = Condition()
        self._waiting: list[bytes] = []
        self._unwritten = self._untold = 0
        self._writer: Thread | None = None

    def write(self, lines: bytes) -> None:
        """Takes whole lines."""
        with self._changed:
            if self._unwritten + len(lines) > MAX_WAITING_BYTES:
                self._drop(lines)
                return
            if not self._waiting:
                self._changed.notify_all()
            self._waiting.append(lines)
            self._unwritten += len(lines)
            if self._writer is None:
                self._writer = Thread(target=self._keep_writing, name="log", daemon=True)
                self._writer.start()

    def flush(self) -> bool:
        """Gives the last lines a second to get out, and says whether they did."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._unwritten, timeout=1)

    def _drop(self, lines: bytes) -> None:
        count = lines.count(b"\n")
        self._untold += count
        metrics.LOG_LINES_DROPPED.inc(count)

    def _keep_writing(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                lines, self._waiting = b"".join(self._waiting), []
            unsent = self._send(lines)
            with self._changed:
                if unsent:
                    self._drop(unsent)
                lost = self._untold
            told = lost and not unsent and not self._send(self.tell_of_loss(lost))
            with self._changed:
                self._untold -= lost if told else 0
                self._unwritten -= len(lines)
                self._changed.notify_all()
            time.sleep(_REST_SECONDS)

    def _send(self, data: bytes) -> bytes:
        """What could not be written, because the reader has gone or the disk is full."""
        while data:
            try:
                data = data[os.write(self.descriptor, data) :]
            except BlockingIOError:
                # Another program that shares the descriptor has made it non-blocking.
                select.select([], [self.descriptor], [])
            except OSError:
                break
        return data
