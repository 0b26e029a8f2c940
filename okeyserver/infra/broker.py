"""Celery's way to Redis. Kombu has its own reading of a URL, which skips TLS checks, so it is given redis-py's."""

from typing import Any

import kombu
from celery.app.amqp import AMQP
from django.conf import settings
from kombu.transport import redis as kombu_redis
from redis.connection import Connection as TcpConnection
from redis.connection import parse_url

_KOMBU_DECIDES = (
    "connection_class",
    "db",
    "health_check_interval",
    "max_connections",
    "socket_connect_timeout",
    "socket_timeout",
)


class Channel(kombu_redis.Channel):
    def _connparams(self, asynchronous: bool = False) -> dict[str, Any]:
        from_url: dict[str, Any] = parse_url(settings.REDIS_URL)  # type: ignore[no-untyped-call]
        self.connection_class = from_url.pop("connection_class", TcpConnection)
        defaults = super()._connparams(asynchronous)  # type: ignore[misc]
        return {name: value for name, value in defaults.items() if name in _KOMBU_DECIDES} | from_url


class Transport(kombu_redis.Transport):
    Channel = Channel


class Connection(kombu.Connection):
    def ensure_connection(self, *args: Any, **options: Any) -> Any:
        """Tries every second. Celery has no setting for this, and would wait ever longer, up to half a minute."""
        options.update(interval_start=1, interval_max=1)
        return super().ensure_connection(*args, **options)

    def as_uri(self, *args: Any, **options: Any) -> str:
        """How Celery's log lines name it."""
        return "Redis"


class Messaging(AMQP):
    Connection = Connection
