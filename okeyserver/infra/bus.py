"""Redis holds nothing that matters, so every use of it may fail, and fails fast."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import local
from typing import Any, TypeVar

import redis
from django.conf import settings
from kombu.exceptions import OperationalError
from redis.backoff import NoBackoff
from redis.retry import Retry

T = TypeVar("T")
TIMEOUT_SECONDS = 0.5
REST_SECONDS = 1.0

log = logging.getLogger(__name__)
_resting_until = 0.0


def key(name: str) -> str:
    return f"{settings.OKEY_REDIS_PREFIX}{name}"


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS, retry=Retry(NoBackoff(), 0)
    )


def attempt(use: Callable[[redis.Redis], T]) -> T | None:
    """None if Redis is down. After a failure it is left alone for a moment, so that requests do not queue on it."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return None
    try:
        return use(_client(settings.REDIS_URL))
    except (redis.RedisError, OperationalError, OSError) as error:
        _resting_until = time.monotonic() + REST_SECONDS
        log.warning("Redis did not answer: %s", type(error).__name__)
        return None


class _Publisher(local):
    """A thread's own connection. A reply is read before the next message is sent, by when it needs no waiting for."""

    url: str | None = None
    connection: Any

    def publish(self, client: redis.Redis, channel: str, message: bytes) -> None:
        url, self.url = self.url, None
        if url == settings.REDIS_URL:
            with suppress(redis.ConnectionError):
                self.connection.read_response()
                # With its one reply read, a connection has more to read only if Redis has hung up.
                self.connection.can_read()
        else:
            self.connection = client.connection_pool.connection_class(**client.connection_pool.connection_kwargs)
        self.connection.send_command("PUBLISH", channel, message)
        self.url = settings.REDIS_URL


_publisher = _Publisher()


def publish(channel: str, message: bytes) -> None:
    attempt(lambda client: _publisher.publish(client, channel, message))
