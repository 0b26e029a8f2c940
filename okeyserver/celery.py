"""The Celery app. It does what has fallen due, but never keeps the time, and no result is kept."""

import os
from typing import Any

import django
from celery import Celery, bootsteps, signals
from celery.loaders.app import AppLoader
from django.apps import apps
from django.conf import settings

from okeyserver.infra import bus, health, timeouts
from okeyserver.infra.database import drop_dead_connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okeyserver.settings")
# Celery would let these win over our settings, and they can only be meant for another program.
for _stray in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[_stray]


def _configuration() -> dict[str, Any]:
    return {
        "broker_transport": "okeyserver.infra.broker:Transport",
        "broker_transport_options": {
            "global_keyprefix": settings.OKEY_REDIS_PREFIX,
            "socket_timeout": bus.TIMEOUT_SECONDS,
            "socket_connect_timeout": bus.TIMEOUT_SECONDS,
            "max_retries": 0,
            # A lost task comes due again in PostgreSQL, so Redis need not track what workers hold.
            "ack_emulation": False,
            "queue_order_strategy": "priority",
        },
        "broker_connection_max_retries": None,
        "broker_connection_retry_on_startup": True,
        "task_default_queue": "moves",
        "task_ignore_result": True,
        "task_publish_retry": False,
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
    }


class Presence(bootsteps.StartStopStep):
    """Runs on the consumer's own timer, so a worker that is stuck or cut off falls silent."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, parent: Any) -> None:
        # A kind of worker is named after its main queue.
        roles = {queue.name for queue in parent.task_consumer.queues} & {"moves", "reviews"}

        def announce() -> None:
            for role in roles:
                health.announce(role)

        announce()
        self.timer = parent.timer.call_repeatedly(health.BEAT_SECONDS, announce)

    def stop(self, parent: Any) -> None:
        if hasattr(self, "timer"):
            self.timer.cancel()


class Loader(AppLoader):
    """Celery's own loader and its Django fixup both import from the current folder, which may be anybody's."""

    def import_from_cwd(self, module: str, imp: Any = None, package: str | None = None) -> Any:
        return self.import_module(module, package)

    def import_default_modules(self) -> Any:
        if not apps.ready:
            django.setup()
        return super().import_default_modules()


app = Celery("okeyserver", amqp="okeyserver.infra.broker:Messaging", loader=Loader, fixups=[])
app.set_default()
app.add_defaults(_configuration)
app.steps["consumer"].add(Presence)
signals.task_prerun.connect(drop_dead_connection)
# Django has set logging up already; a receiver here stops Celery from doing it again.
signals.setup_logging.connect(lambda **_: None, weak=False)
signals.worker_init.connect(lambda **_: timeouts.use(timeouts.BRISK), weak=False)
