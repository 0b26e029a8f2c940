"""A request on its way through the web process, from the event loop to a thread and back."""

import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from io import BytesIO
from operator import itemgetter
from typing import IO, Any, NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import ResolverMatch

Scope = dict[str, Any]
_asked = itemgetter("method", "path", "query_string")


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes = b""


@dataclass(frozen=True, slots=True)
class Hold:
    """Either frames to stream, or a wait that gives the answer's body. If it gives None, the view is asked again."""

    client: str
    frames: Callable[[], AsyncGenerator[bytes, None]] | None = None
    until: Callable[[], Awaitable[bytes | None]] | None = None


@dataclass(slots=True, eq=False)
class Visit:
    """`client` is who shares a place in the queues. The view fills in `player`, `hold` and `sequel`."""

    scope: Scope
    route: ResolverMatch | None = None
    client: str = ""
    body: IO[bytes] = field(default_factory=BytesIO)
    arrived: float = field(default_factory=time.monotonic)
    may_hold: bool = True
    player: str | None = None
    hold: Hold | None = None
    # The query that gives the next part of a download.
    sequel: bytes = b""
    _headers: dict[bytes, bytes] | None = None

    def header(self, name: bytes) -> str:
        if self._headers is None:
            self._headers = dict(self.scope["headers"])
        return self._headers.get(name, b"").decode("latin-1")

    def repeats(self, earlier: "Visit") -> bool:
        """Whether both read one address with one token, and the earlier one's sender is still there for the answer."""
        if self.scope["method"] != "GET" or _asked(self.scope) != _asked(earlier.scope):
            return False
        return self.header(b"authorization") == earlier.header(b"authorization") and not earlier.hung_up

    @property
    def hung_up(self) -> bool:
        """The connection puts `okey.hung_up` in the scope; see `connections`."""
        return bool(self.scope.get("okey.hung_up", bool)())


def answer_of(response: HttpResponseBase) -> Answer:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(name.lower().encode(), value.encode("latin-1")) for name, value in (*response.items(), *cookies)]
    if isinstance(response, HttpResponse):
        return Answer(response.status_code, headers, response.content)
    with closing(response):
        return Answer(response.status_code, headers, b"".join(response))


def header_lines(headers: Iterable[tuple[bytes, bytes]]) -> bytes:
    return b"".join([b"%s: %s\r\n" % header for header in headers])


def visit_of(request: HttpRequest) -> Visit | None:
    """None outside the web process, as under Django's test client."""
    return getattr(request, "visit", None)
