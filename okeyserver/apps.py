from django.apps import AppConfig
from django.core.signals import request_started

from okeyserver.database import drop_dead_connection


class OkeyServerConfig(AppConfig):
    name = "okeyserver"

    def ready(self) -> None:
        request_started.connect(drop_dead_connection)
