"""Redis holds nothing that matters, so every use of it may fail, and fails fast."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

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
