"""What happens around every request."""

import logging
import random
import re
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import resolve

from okeyserver.http.endpoints import plain_path
from okeyserver.http.problems import handle_exception
from okeyserver.http.visits import visit_of
from okeyserver.logs import request_id, write_line

Respond = Callable[[HttpRequest], HttpResponse]

API = "/api/v1/"

log = logging.getLogger("okeyserver.requests")
_REQUEST_ID = re.compile(r"[\w-]{8,64}", re.ASCII)
_QUIET = ("/healthz", "/readyz")


def observe(respond: Respond) -> Respond:
    """Gives the request an id and a log line, whose time includes any wait for a thread."""

    def observed(request: HttpRequest) -> HttpResponse:
        visit = visit_of(request)
        began = visit.arrived if visit else time.monotonic()
        named = id_for(request.META.get("HTTP_X_REQUEST_ID", ""))
        before = request_id.set(named)
        response = respond(request)
        ms = round((time.monotonic() - began) * 1000, 1)
        about = {"method": request.method, "path": request.path[:200], "status": response.status_code, "ms": ms}
        write_line(log, logging.DEBUG if request.path_info in _QUIET else logging.INFO, "request", about)
        request_id.reset(before)
        response["X-Request-Id"] = named
        return response

    return observed


def id_for(given: str) -> str:
    return given if _REQUEST_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"


class Conventions:
    """In place of Django's CommonMiddleware: a trailing slash is tolerated, and any view may raise a problem."""

    def __init__(self, respond: Respond) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.path_info = plain_path(request.path_info)
        # Probes call a container by its address, which no list of hosts can know.
        if request.path_info not in ("/healthz", "/readyz", "/metrics"):
            request.get_host()
        response = straight_to_view(request) if request.path_info.startswith(API) else self.respond(request)
        if not response.streaming and response.status_code not in (204, 304):
            response["Content-Length"] = len(response.content)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return handle_exception(error, {"request": request})


def straight_to_view(request: HttpRequest) -> HttpResponse:
    """The middleware after Conventions is all for cookies, which the API never reads."""
    visit = visit_of(request)
    request.resolver_match = route = (visit and visit.route) or resolve(request.path_info)
    response: HttpResponse = route.func(request, **route.kwargs)
    return response
