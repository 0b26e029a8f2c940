"""Every refusal is an RFC 9457 problem document with a stable code."""

from functools import singledispatch
from typing import Annotated, Any

import msgspec
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import MethodNotAllowed

from okeyserver.http.answers import answer
from okeyserver.http.components import Usually, define
from okeyserver.http.languages import negotiate
from okeyserver.infra.database import DOWN, log_trouble
from okeyserver.sentences import Sentence

CONTENT_TYPE = "application/problem+json"
# Every code's status. Apps add their own with `declare`.
STATUS = {
    "invalid": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "insufficient_scope": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_large": 413,
    "rate_limited": 429,
    "server_error": 500,
    "unavailable": 503,
}
ON_ANY_ROUTE = set(STATUS)
# As RFC 9110 has them. Python's own phrases differ from one version to the next.
TITLES = {
    400: Sentence("Bad Request"),
    401: Sentence("Unauthorized"),
    403: Sentence("Forbidden"),
    404: Sentence("Not Found"),
    405: Sentence("Method Not Allowed"),
    409: Sentence("Conflict"),
    413: Sentence("Content Too Large"),
    422: Sentence("Unprocessable Content"),
    429: Sentence("Too Many Requests"),
    500: Sentence("Internal Server Error"),
    503: Sentence("Service Unavailable"),
}


def declare(status: int, *codes: str, on_any_route: bool = False) -> frozenset[str]:
    """Gives an app's own codes their status. Pass the result as the `refusals` of each operation that can give them."""
    if taken := STATUS.keys() & codes:
        raise ValueError(f"Already declared: {', '.join(taken)}.")
    STATUS.update(dict.fromkeys(codes, status))
    if on_any_route:
        ON_ANY_ROUTE.update(codes)
    return frozenset(codes)


define("ProblemCode", "The codes of refusals. More may be added.", lambda: {"type": "string", "enum": sorted(STATUS)})


class ProblemDocument(msgspec.Struct, omit_defaults=True):
    """A refusal. Nothing was stored, except after a 503, when a retry with the same Idempotency-Key tells."""

    type: str
    """Always `about:blank`."""
    title: str
    """The name of the status."""
    status: int
    """The HTTP status."""
    code: Annotated[str, Usually("ProblemCode")]
    """What a program acts on. Each operation lists its codes under their statuses."""
    detail: str
    """The cause, in English or, with `Accept-Language: tr`, in Turkish."""
    facts: dict[str, Any]
    """The values in `detail` by name, the same in any language."""
    errors: dict[str, list[str]] | None = None
    """In a 400, the message under the name of the outermost field at fault."""


class Problem(Exception):
    def __init__(self, code: str, sentence: Sentence, *, field: str = "body", retry_after: int = 1) -> None:
        super().__init__(code, sentence)
        self.code = code
        self.sentence = sentence
        self.field = field
        self.retry_after = retry_after

    @property
    def detail(self) -> str:
        return str(self.sentence)

    def response(self, request: HttpRequest) -> HttpResponse:
        on_dashboard = request.path_info.startswith("/admin/")
        return self.response_in("en" if on_dashboard else request.META.get("HTTP_ACCEPT_LANGUAGE", ""))

    def response_in(self, accept_language: str) -> HttpResponse:
        status, language = STATUS[self.code], negotiate(accept_language)
        title, detail = language.say(TITLES[status]), language.say(self.sentence)
        errors = {self.field: [detail]} if status == 400 else None
        document = ProblemDocument("about:blank", title, status, self.code, detail, self.sentence.facts, errors)
        response = answer(document, status, CONTENT_TYPE)
        response["Content-Language"] = language.code
        response["Vary"] = "Accept-Language"
        if status in (429, 503):
            response["Retry-After"] = str(self.retry_after)
        if status == 401:
            response["WWW-Authenticate"] = "Bearer"
        if self.code == "insufficient_scope":
            response["WWW-Authenticate"] = f'Bearer error="insufficient_scope", scope="{self.sentence.facts["scope"]}"'
        return response


def invalid(field: str, sentence: Sentence) -> Problem:
    return Problem("invalid", sentence, field=field)


def too_many(sentence: Sentence) -> Problem:
    """For a limit on how many of something one may have at once. Nobody knows when there will be room again."""
    return Problem("rate_limited", sentence, retry_after=60)


@singledispatch
def as_problem(error: Exception) -> Problem | None:
    """The problem that an exception stands for, or None for a bug. Apps register their own exceptions."""
    if isinstance(error, DOWN):
        log_trouble(error)
        return Problem("unavailable", Sentence("The database is not answering. Try again in a moment."))
    return error if isinstance(error, Problem) else None


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    request = context["request"]
    if isinstance(error, MethodNotAllowed):
        error = Problem("method_not_allowed", Sentence('Method "{method}" not allowed.', method=request.method))
    problem = as_problem(error)
    return problem.response(request) if problem else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return invalid("Host", Sentence("This host name is not in the server's OKEY_ALLOWED_HOSTS.")).response(request)
    return invalid("request", Sentence("The request is malformed, or has too many fields.")).response(request)


def no_such_route(request: HttpRequest, exception: Exception) -> HttpResponse:
    return Problem("not_found", Sentence("There is nothing at this address. /api/docs lists the routes.")).response(
        request
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return Problem(
        "server_error", Sentence("Something went wrong on the server. Its log has the cause under this request's id.")
    ).response(request)
