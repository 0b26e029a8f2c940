"""Celery's way to Redis. Kombu has its own reading of a URL, which skips TLS checks, so it is given redis-py's."""

from typing import Any

from django.conf import settings
from kombu.transport import redis as kombu_redis
from redis.connection import Connection, parse_url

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
        self.connection_class = from_url.pop("connection_class", Connection)
        defaults = super()._connparams(asynchronous)  # type: ignore[misc]
        return {name: defaults[name] for name in _KOMBU_DECIDES} | from_url


class Transport(kombu_redis.Transport):
    Channel = Channel
