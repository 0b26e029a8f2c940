"""The Celery app. It computes moves and reviews; it is never the clock, and no result is kept."""

import os
from typing import Any

from celery import Celery, bootsteps, signals
from django.conf import settings

from okeyserver.infra import bus, health
from okeyserver.infra.database import drop_dead_connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okeyserver.settings")


def _configuration() -> dict[str, Any]:
    return {
        "broker_url": settings.REDIS_URL.replace("unix://", "redis+socket://").replace("?db=", "?virtual_host="),
        "broker_transport_options": {
            "global_keyprefix": settings.OKEY_REDIS_PREFIX,
            "socket_timeout": bus.TIMEOUT_SECONDS,
            "socket_connect_timeout": bus.TIMEOUT_SECONDS,
            "max_retries": 0,
            # A lost task comes due again in PostgreSQL, so Redis need not track what workers hold.
            "ack_emulation": False,
        },
        "broker_connection_max_retries": None,
        "broker_connection_retry_on_startup": True,
        "task_default_queue": "moves",
        "task_ignore_result": True,
        "task_publish_retry": False,
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
        "CELERY_DB_REUSE_MAX": 10**9,
    }


class Presence(bootsteps.StartStopStep):
    """Runs on the consumer's own timer, so a worker that is stuck or cut off falls silent."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, parent: Any) -> None:
        queues = [queue.name for queue in parent.task_consumer.queues]

        def announce() -> None:
            for queue in queues:
                health.announce(queue)

        announce()
        self.timer = parent.timer.call_repeatedly(health.BEAT_SECONDS, announce)

    def stop(self, parent: Any) -> None:
        if hasattr(self, "timer"):
            self.timer.cancel()


def enqueue(task: str, *arguments: str | int, queue: str = "moves") -> bool:
    """False if Redis is down. Callers must not depend on the task arriving."""
    return bus.attempt(lambda _: app.send_task(task, arguments, queue=queue, ignore_result=True)) is not None


app = Celery("okeyserver")
app.add_defaults(_configuration)
app.steps["consumer"].add(Presence)
app.autodiscover_tasks()
signals.task_prerun.connect(drop_dead_connection)
# Django has set logging up already; a receiver here stops Celery from doing it again.
signals.setup_logging.connect(lambda **_: None, weak=False)
