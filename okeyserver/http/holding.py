"""Lets a view hand its request to the event loop, where waiting costs no thread and no database connection.

The view still decides who may read what, and its headers are the ones sent.
"""

from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from okeyserver.http.problems import Problem
from okeyserver.http.quotas import client_of
from okeyserver.infra import limits
from okeyserver.sentences import Sentence

MAX_HELD_PER_PLAYER = limits.at_once("streams_per_player", 100)
MAX_HELD_PER_ADDRESS = limits.at_once("streams_per_address", 500)
HEARTBEAT_SECONDS = 15
HEARTBEAT = b": heartbeat\n\n"

held: Counter[str] = Counter()


@dataclass(frozen=True, slots=True)
class Hold:
    """Either frames to stream, or something to wait for before the view is asked again."""

    client: str
    frames: Callable[[], AsyncGenerator[bytes, None]] | None = None
    until: Callable[[], Awaitable[None]] | None = None


def frame(id: int, data: bytes) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (id, data)


def stream(request: HttpRequest, frames: Callable[[], AsyncGenerator[bytes, None]]) -> HttpResponse:
    _hold(request, Hold(client_of(request), frames=frames))
    headers = {"Cache-Control": "no-cache, no-transform", "X-Accel-Buffering": "no"}
    return HttpResponse(content_type="text/event-stream", headers=headers)


def ask_again_after(request: HttpRequest, until: Callable[[], Awaitable[None]]) -> None:
    """Drops the view's answer, waits, and runs the view once more."""
    _hold(request, Hold(client_of(request), until=until))


def _hold(request: HttpRequest, hold: Hold) -> None:
    scope = getattr(request, "scope", {})
    if request.method != "GET" or scope.get("okey.waited"):
        return
    limit = MAX_HELD_PER_PLAYER if request.user else MAX_HELD_PER_ADDRESS
    if settings.OKEY_RATE_LIMITS and held[hold.client] >= limit:
        name = "streams_per_player" if request.user else "streams_per_address"
        detail = Sentence("At most {limit} streams and long polls may be open at once.", name=name, limit=limit)
        raise Problem("rate_limited", detail, retry_after=5)
    scope["okey.hold"] = hold
