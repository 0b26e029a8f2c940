"""`python -m okeyserver.local.keeper CONFIG RECORD` is supervisord, tied to the process that started it.

It stops every program when its standard input closes, which happens however that process ends.
"""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from supervisor import events
from supervisor.options import ServerOptions
from supervisor.supervisord import Supervisor

from okeyserver.infra.outlet import MAX_WAITING_BYTES, Outlet
from okeyserver.local import cores
from okeyserver.local.folder import write_json
from okeyserver.logs import STDERR, loss_line

STDOUT = Outlet(1, loss_line)


class Keeper(Supervisor):  # type: ignore[misc]
    def __init__(self, config: str, record: Path) -> None:
        options = ServerOptions()
        options.realize(["--configuration", config])
        options.first, options.test = True, False
        poll = options.poller.poll

        def paced_poll(timeout: float) -> Any:
            # Left alone, supervisord loops once for each log line, and sleeps a second at each step of a restart.
            time.sleep(0.03)
            return poll(0.2)

        options.poller.poll = paced_poll
        super().__init__(options)
        self.record = record
        self.half_lines: dict[str, bytes] = {}

    def runforever(self) -> None:
        events.subscribe(events.ProcessLogEvent, self.pass_on)
        events.subscribe(events.ProcessStateExitedEvent, self.report_death)
        self.recorded: dict[str, int] = {}
        self.write_record()
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        super().runforever()

    def reap(self, *args: Any, **kwargs: Any) -> None:
        """Runs on each turn of the loop, just after any program was started."""
        super().reap(*args, **kwargs)
        self.write_record()

    def pass_on(self, event: Any) -> None:
        """Whole lines only, so that neither another program's output nor a drop cuts one in two."""
        name = event.process.config.name
        lines, end, half = (self.half_lines.pop(name, b"") + event.data).rpartition(b"\n")
        self.half_lines[name] = half[:MAX_WAITING_BYTES]
        if end:
            STDOUT.write(lines + end)

    def report_death(self, event: Any) -> None:
        name = event.process.config.name
        if last_words := self.half_lines.pop(name, b""):
            STDOUT.write(last_words + b"\n")
        STDERR.write(f"{name} died; starting it again.\n".encode())

    def write_record(self) -> None:
        """List the processes, so that the next start can end any that outlive this one."""
        running = {"supervisor": os.getpid(), **{p.config.name: pid for pid, p in self.options.pidhistory.items()}}
        if running != self.recorded:
            with suppress(psutil.Error, OSError):
                started = {name: psutil.Process(pid).create_time() for name, pid in running.items()}
                write_json(self.record, {name: {"pid": running[name], "started": started[name]} for name in running})
                self.recorded = running


def _stop_with_parent() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    from supervisor.medusa.asyncore_25 import ExitNow

    cores.never_preempt()
    with suppress(ExitNow):
        Keeper(sys.argv[1], Path(sys.argv[2])).main()
    STDOUT.flush()
    STDERR.flush()
