import os
import warnings
from argparse import ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning

from okeyserver.celery import app
from okeyserver.infra.queues import SERVED_BY
from okeyserver.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Run one Celery worker. To do more at once, run more of them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=list(SERVED_BY), default="moves", help="`moves` runs the clocks too")

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if queue == "reviews":
            os.nice(10)
        # Celery prints a line as it stops, and would wait there for a reader that has paused.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        # Celery's lines about running as root would break up the JSON log; the deploying page gives that advice.
        warnings.simplefilter("ignore", SecurityWarning)
        # The solo pool has no child process, so it is small and a killed worker leaves nothing behind.
        # Nor does it take a task before it is free, so the order of the queues holds.
        solo = ["--pool=solo", "--concurrency=1", "--without-gossip", "--without-mingle", "--without-heartbeat"]
        queues = ",".join(SERVED_BY[queue])
        app.worker_main(["--quiet", "worker", f"--queues={queues}", f"--hostname={queue}-{os.getpid()}@%h", *solo])
