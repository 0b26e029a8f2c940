"""Declares a route once, for access, quotas, parsing and the OpenAPI schema alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, Literal, TypeVar, get_type_hints

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import Resolver404, ResolverMatch, register_converter, resolve
from django.urls.converters import StringConverter
from rest_framework.request import Request
from rest_framework.views import APIView

from okeyserver.http.clients import client_of
from okeyserver.http.lanes import LaneName
from okeyserver.http.parsing import MAX_BODY_BYTES, Fields, read_body, read_query
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import REQUESTS, Quota
from okeyserver.http.scopes import Scope, need_scope
from okeyserver.http.visits import visit_of
from okeyserver.sentences import Sentence

Handler = Callable[..., HttpResponse]
View = TypeVar("View", bound=Callable[..., Any])
Access = Literal["anyone", "player", "staff"]

ANY_FILE = "application/octet-stream"
_LONGEST_ROUTE = 200


@dataclass(frozen=True)
class Media:
    """A body that is not JSON. `max_bytes` limits it as an upload."""

    content_type: str
    max_bytes: int = MAX_BODY_BYTES

    def answer(self, request: Request, content: bytes, filename: str) -> HttpResponse:
        """As a download, of this type unless the client asks for a file of any type."""
        content_type = ANY_FILE if request.META.get("HTTP_ACCEPT") == ANY_FILE else self.content_type
        headers = {"Content-Disposition": f'attachment; filename="{filename}"', "Vary": "Accept"}
        return HttpResponse(content, content_type, headers=headers)


@dataclass(frozen=True)
class Stream:
    """Server-Sent Events. `data` is the shape of each event's data."""

    data: Any


class OneOf:
    """An answer that has one of several shapes."""

    def __init__(self, *shapes: Any) -> None:
        self.shapes = shapes


@dataclass(frozen=True)
class Operation:
    name: str
    answers: Mapping[int, Any]
    access: Access
    scope: Scope | None
    query: Any
    body: Any
    headers: Mapping[str, str]
    refusals: frozenset[str]
    lane: LaneName


class Endpoint(APIView):
    """Always answers JSON, whatever the client says it accepts. `tag` groups routes in the docs."""

    tag = ""
    http_method_names = ["get", "post", "put", "patch", "delete", "head"]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """DRF's own also negotiates, versions, permits and throttles, at a twentieth of the cost of a move."""
        self.request = wrapped = Request(request, authenticators=self.get_authenticators())
        wrapped.META = request.META
        method = (request.method or "").lower()
        try:
            self.perform_authentication(wrapped)
            handler = getattr(self, method, None) if method in self.http_method_names else None
            response: HttpResponseBase = (handler or self.http_method_not_allowed)(wrapped, **kwargs)
        except Exception as error:
            response = self.handle_exception(error)
        if response.status_code == 405:
            response["Allow"] = ", ".join(self.allowed_methods)
        # These two attributes make reference cycles, which would keep the request until a garbage collection.
        wrapped.parser_context = {}
        vars(self).pop("head", None)
        return response


def operation(
    name: str,
    answers: Mapping[int, Any],
    *,
    scope: Scope | None = None,
    access: Access = "player",
    quota: Quota | None = None,
    headers: Mapping[str, str] | None = None,
    upload: Media | None = None,
    refusals: frozenset[str] = frozenset(),
    lane: LaneName = "ordinary",
) -> Callable[[Handler], Handler]:
    """A handler's `query` and `body` parameters are parsed into their annotated shapes; its docstring is published.

    `answers` maps each success status to its shape, a Media, a Stream or None. A handler reads an `upload` itself.
    `refusals` are the app's own codes that it can give. `lane` is the queue that it waits in; see `lanes`.

    A token without `scope` is refused. Where anyone has access, its request goes on as if it had sent no token, and
    so sees only what is public.
    """

    def decorate(handler: Handler) -> Handler:
        shapes = get_type_hints(handler, include_extras=True)

        @wraps(handler)
        def handle(view: Endpoint, request: Request, **arguments: Any) -> HttpResponse:
            client = client_of(request)
            if request.user and (visit := visit_of(request._request)):
                visit.player = client
            REQUESTS.spend(client)
            _admit(request, access, scope or "staff")
            query = read_query(request, shapes.get("query", Fields))
            body = None if upload else read_body(request._request, shapes.get("body", Fields))
            if quota:
                quota.spend(client)
            if "player_id" in arguments:
                arguments["player_id"] = player_id_for(request, arguments["player_id"])
            parsed = {name: value for name, value in (("query", query), ("body", body)) if name in shapes}
            return handler(view, request, **arguments, **parsed)

        body = upload or shapes.get("body")
        about = Operation(name, answers, access, scope, shapes.get("query"), body, headers or {}, refusals, lane)
        handle.operation = about  # type: ignore[attr-defined]
        return handle

    return decorate


def in_lane(lane: LaneName | None) -> Callable[[View], View]:
    """For a view that is no operation, and would wait among the pages. With None, it runs on the event loop."""

    def decorate(view: View) -> View:
        view.lane = lane  # type: ignore[attr-defined]
        return view

    return decorate


def route_at(path: str) -> ResolverMatch | None:
    return _route_at(path) if len(path) < _LONGEST_ROUTE else None


@lru_cache(maxsize=4096)
def _route_at(path: str) -> ResolverMatch | None:
    try:
        return resolve(plain_path(path))
    except Resolver404:
        return None


def operation_of(route: ResolverMatch | None, method: str) -> Operation | None:
    view = route and getattr(route.func, "view_class", None)
    return getattr(getattr(view, "get" if method == "HEAD" else method.lower(), None), "operation", None)


def player_id_for(request: Request, id_or_me: str) -> str:
    if id_or_me.lower() != "me":
        return id_or_me
    _need_token(request)
    return str(request.auth.player_id)  # type: ignore[union-attr]


def plain_path(path: str) -> str:
    """A trailing slash is tolerated, except by the dashboard, where it is Django's own convention."""
    return path if path == "/" or path.startswith("/admin/") else path.removesuffix("/")


def _admit(request: Request, access: Access, scope: Scope) -> None:
    token: Any = request.auth
    if access == "anyone":
        if token and not token.allows(scope):
            request.user = None  # type: ignore[assignment]
        return
    _need_token(request)
    need_scope(token, scope)
    if access == "staff" and not request.user.is_staff:
        raise Problem("forbidden", Sentence("Only staff may do this."))


def _need_token(request: Request) -> None:
    if request.auth is None:
        raise Problem(
            "unauthenticated", Sentence("Send a token as `Authorization: Bearer …`. /api/docs says how to get one.")
        )


class _Id(StringConverter):
    regex = "[A-Za-z0-9]{8,32}"


class _IdOrMe(StringConverter):
    regex = f"me|{_Id.regex}"


register_converter(_Id, "id")
register_converter(_IdOrMe, "player")
