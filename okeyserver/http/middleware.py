"""What happens around every request."""

import logging
import re
import secrets
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import resolve

from okeyserver.http.problems import handle_exception
from okeyserver.infra import metrics
from okeyserver.logs import request_id

Respond = Callable[[HttpRequest], HttpResponse]

log = logging.getLogger("okeyserver.requests")
_REQUEST_ID = re.compile(r"[\w-]{8,64}", re.ASCII)
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


def observe(respond: Respond) -> Respond:
    """Gives the request an id, a log line and its place in the metrics."""

    def observed(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        named = given if _REQUEST_ID.fullmatch(given) else secrets.token_hex(8)
        before = request_id.set(named)
        response = respond(request)
        seconds, status = time.perf_counter() - began, response.status_code
        # Labels must not grow with what clients send.
        route = request.resolver_match.route if request.resolver_match else "other"
        method = request.method if request.method in _METHODS else "other"
        metrics.REQUESTS.labels(method, route, status).inc()
        metrics.REQUEST_SECONDS.labels(route).observe(seconds)
        about = {"method": method, "path": request.path[:200], "status": status, "ms": round(seconds * 1000, 1)}
        log.log(logging.DEBUG if route in ("healthz", "readyz") else logging.INFO, "request", extra=about)
        request_id.reset(before)
        response["X-Request-Id"] = named
        return response

    return observed


class Conventions:
    """In place of Django's CommonMiddleware: a trailing slash is tolerated, and any view may raise a problem."""

    def __init__(self, respond: Respond) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info != "/" and not request.path_info.startswith("/admin/"):
            request.path_info = request.path_info.removesuffix("/")
        # Probes call a container by its address, which no list of hosts can know.
        if request.path_info not in ("/healthz", "/readyz", "/metrics"):
            request.get_host()
        response = self._api(request) if request.path_info.startswith("/api/v1/") else self.respond(request)
        if not response.streaming and response.status_code not in (204, 304):
            response["Content-Length"] = len(response.content)
        return response

    def _api(self, request: HttpRequest) -> HttpResponse:
        """The middleware after this one is all for cookies, which the API never reads."""
        request.resolver_match = route = resolve(request.path_info)
        response: HttpResponse = route.func(request, **route.kwargs)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return handle_exception(error, {"request": request})
