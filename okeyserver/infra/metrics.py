"""Prometheus counters. Processes that share PROMETHEUS_MULTIPROC_DIR add up."""

import os
import socket

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess, values

SHARED = "PROMETHEUS_MULTIPROC_DIR" in os.environ
if SHARED:
    # Containers that share the folder all have the same few process ids.
    _host = socket.gethostname().replace("_", "-")
    values.ValueClass = values.MultiProcessValue(lambda: f"{_host}-{os.getpid()}")

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
REQUESTS = Counter("okey_requests", "HTTP requests answered.", ["method", "route", "status"])
REQUEST_SECONDS = Histogram("okey_request_seconds", "Time to answer a request.", ["route"], buckets=_SECONDS)
EVENTS = Counter("okey_events", "Events committed to the log.", ["type"])
BOT_LAG = Histogram("okey_bot_lag_seconds", "From a bot's move falling due to its commit.", buckets=_SECONDS)
BOT_ERRORS = Counter("okey_bot_errors", "Bot decisions that failed and were replaced by a plain move.")


def counters() -> bytes:
    if not SHARED:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)
    return generate_latest(registry)
