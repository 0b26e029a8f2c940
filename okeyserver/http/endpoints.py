"""Declares a route once, for access, quotas, parsing and the OpenAPI schema alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Literal, get_type_hints

from django.http import HttpResponse
from django.urls import register_converter
from django.urls.converters import StringConverter
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from okeyserver.http.parsing import Fields, read_body, read_query
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import REQUESTS, Quota, client_of

Handler = Callable[..., HttpResponse]
Access = Literal["anyone", "player", "staff"]


@dataclass(frozen=True)
class Media:
    """A body that is not JSON."""

    content_type: str


class OneOf:
    """An answer that has one of several shapes."""

    def __init__(self, *shapes: Any) -> None:
        self.shapes = shapes


@dataclass(frozen=True)
class Operation:
    name: str
    answers: Mapping[int, Any]
    access: Access
    query: Any
    body: Any
    headers: Mapping[str, str] = field(default_factory=dict)


class Endpoint(APIView):
    """Always answers JSON, whatever the client says it accepts. `tag` groups routes in the docs."""

    tag = ""
    http_method_names = ["get", "post", "put", "patch", "delete", "head"]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[JSONRenderer, str]:
        return _JSON, _JSON.media_type


_JSON = JSONRenderer()


def operation(
    name: str,
    answers: Mapping[int, Any],
    *,
    access: Access = "player",
    quota: Quota | None = None,
    headers: Mapping[str, str] | None = None,
    upload: Media | None = None,
) -> Callable[[Handler], Handler]:
    """A handler's `query` and `body` parameters are parsed into their annotated shapes; its docstring is published.

    `answers` maps each success status to its shape, a Media, or None. A handler reads an `upload` itself.
    """

    def decorate(handler: Handler) -> Handler:
        shapes = get_type_hints(handler, include_extras=True)

        @wraps(handler)
        def handle(view: Endpoint, request: Request, **arguments: Any) -> HttpResponse:
            REQUESTS.spend(client_of(request))
            _need_access(request, access)
            query = read_query(request, shapes.get("query", Fields))
            body = None if upload else read_body(request._request, shapes.get("body", Fields))
            if quota:
                quota.spend(client_of(request))
            parsed = {name: value for name, value in (("query", query), ("body", body)) if name in shapes}
            return handler(view, request, **arguments, **parsed)

        about = Operation(name, answers, access, shapes.get("query"), upload or shapes.get("body"), headers or {})
        handle.operation = about  # type: ignore[attr-defined]
        return handle

    return decorate


def _need_access(request: Request, access: Access) -> None:
    if access != "anyone" and request.user is None:
        raise Problem("unauthenticated", "Send a token as `Authorization: Bearer …`; POST /auth/guest gives one.")
    if access == "staff" and not request.user.is_staff:
        raise Problem("forbidden", "Only staff may do this.")


class _Id(StringConverter):
    regex = "[A-Za-z0-9]{8,32}"


register_converter(_Id, "id")
