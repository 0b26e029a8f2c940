"""The product's settings, with the little that tests need changed."""

import os
import secrets

from okeyserver.settings import *  # noqa: F403

SECRET_KEY = "only for tests"
ALLOWED_HOSTS = ["testserver"]
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = False
OKEY_RATE_LIMITS = False
# Test processes share one Redis, and must not see each other's queues and counters.
OKEY_REDIS_PREFIX = f"test-{secrets.token_hex(4)}:"
# Each test client would otherwise index every static file.
WHITENOISE_AUTOREFRESH = True
LOGGING_CONFIG = None
os.environ.pop("PROMETHEUS_MULTIPROC_DIR", None)
