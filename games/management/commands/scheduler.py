import signal
import time
from threading import Event
from typing import Any

from django.core.management import BaseCommand

from games.timing import pulses, scheduling
from okeyserver.infra import chores, health, timeouts

TICK_SECONDS = 0.04


class Command(BaseCommand):
    help = "Runs the clock: sends tasks for games that fall due, seats waiting players, and forgets what has expired."
    requires_system_checks = ()
    next_beat = 0.0

    def handle(self, *args: Any, **options: Any) -> None:
        timeouts.use(timeouts.BRISK)
        stop = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        chores.start_all(stop)
        chores.repeat(chores.Chore(self._beat_and_lease, TICK_SECONDS), stop)

    def _beat_and_lease(self) -> bool:
        """On one loop, so that a scheduler which cannot lease falls silent."""
        if self.next_beat <= time.monotonic():
            self.next_beat = time.monotonic() + pulses.BEAT_SECONDS
            pulses.beat(pulses.SCHEDULER)
            health.announce("scheduler")
        return scheduling.send_due() == scheduling.BATCH
