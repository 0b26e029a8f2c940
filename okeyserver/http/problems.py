"""Every refusal is an RFC 9457 problem document with a stable code."""

from functools import singledispatch
from http import HTTPStatus
from typing import Annotated

import msgspec
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import MethodNotAllowed

from okeyserver.http.answers import answer
from okeyserver.infra.database import DOWN

CONTENT_TYPE = "application/problem+json"
# Every code's status. Apps add their own with `declare`.
STATUS = {
    "invalid": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_large": 413,
    "rate_limited": 429,
    "server_error": 500,
    "unavailable": 503,
}
ON_ANY_ROUTE = set(STATUS)


def declare(status: int, *codes: str, on_any_route: bool = False) -> frozenset[str]:
    """Gives an app's own codes their status. Pass the result as the `refusals` of each operation that can give them."""
    if taken := STATUS.keys() & codes:
        raise ValueError(f"Already declared: {', '.join(taken)}.")
    STATUS.update(dict.fromkeys(codes, status))
    if on_any_route:
        ON_ANY_ROUTE.update(codes)
    return frozenset(codes)


class ProblemDocument(msgspec.Struct, omit_defaults=True):
    """A refusal. Nothing was stored, except after a 503, when a retry with the same Idempotency-Key tells."""

    type: str
    title: str
    status: int
    code: Annotated[str, msgspec.Meta(description="Each operation lists its codes under their statuses.")]
    detail: str
    errors: dict[str, list[str]] | None = None


class Problem(Exception):
    def __init__(self, code: str, detail: str, *, field: str = "body", retry_after: int = 1) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.field = field
        self.retry_after = retry_after

    def response(self) -> HttpResponse:
        status = STATUS[self.code]
        errors = {self.field: [self.detail]} if status == 400 else None
        document = ProblemDocument("about:blank", HTTPStatus(status).phrase, status, self.code, self.detail, errors)
        response = answer(document, status, CONTENT_TYPE)
        if status in (429, 503):
            response["Retry-After"] = str(self.retry_after)
        if status == 401:
            response["WWW-Authenticate"] = "Bearer"
        return response


def invalid(field: str, detail: str) -> Problem:
    return Problem("invalid", detail, field=field)


@singledispatch
def as_problem(error: Exception) -> Problem | None:
    """The problem that an exception stands for, or None for a bug. Apps register their own exceptions."""
    if isinstance(error, MethodNotAllowed):
        return Problem("method_not_allowed", str(error.detail))
    if isinstance(error, DOWN):
        return Problem("unavailable", "The database is not answering. Try again in a moment.")
    return error if isinstance(error, Problem) else None


def handle_exception(error: Exception, context: object) -> HttpResponse | None:
    problem = as_problem(error)
    return problem.response() if problem else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return invalid("Host", "This host name is not in the server's OKEY_ALLOWED_HOSTS.").response()
    return invalid("request", "The request is malformed, or has too many fields.").response()


def no_such_route(request: HttpRequest, exception: Exception) -> HttpResponse:
    return Problem("not_found", "There is nothing at this address. /api/docs lists the routes.").response()


def server_error(request: HttpRequest) -> HttpResponse:
    return Problem("server_error", "The server failed. Its log has the cause under this X-Request-Id.").response()
