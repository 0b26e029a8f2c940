"""Finds the metrics that a request counts in."""

from functools import cache

from prometheus_client import Counter, Histogram

from okeyserver.http.visits import Visit
from okeyserver.infra import metrics

_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


def meters_for(visit: Visit, status: int) -> tuple[Counter, Histogram]:
    """Labels must not grow with what clients send."""
    method = visit.scope["method"]
    return _meters(method if method in _METHODS else "other", visit.route.route if visit.route else "other", status)


@cache
def _meters(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(method, route, status), metrics.REQUEST_SECONDS.labels(route)
