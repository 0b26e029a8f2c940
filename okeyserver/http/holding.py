"""Lets a view hand its request to the event loop, where waiting costs no thread and no database connection.

The view still decides who may read what, and its headers are the ones sent.
"""

from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from okeyserver.http.clients import client_of
from okeyserver.http.problems import Problem
from okeyserver.http.visits import Hold, visit_of
from okeyserver.infra import limits
from okeyserver.sentences import Sentence

MAX_HELD_PER_PLAYER = limits.at_once("streams_per_player", 100)
MAX_HELD_PER_ADDRESS = limits.at_once("streams_per_address", 500)
HEARTBEAT_SECONDS = 15
HEARTBEAT = b": heartbeat\n\n"
# A browser shows a script no comment, so a client can ask for a named event in its place, and more often.
PING_SECONDS = 5
PING = b"event: ping\ndata: {}\n\n"

held: Counter[str] = Counter()


def frame(id: int, data: bytes) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (id, data)


def stream(request: HttpRequest, frames: Callable[[], AsyncGenerator[bytes, None]]) -> HttpResponse:
    _hold(request, Hold(client_of(request), frames=frames))
    headers = {"Cache-Control": "no-cache, no-transform", "X-Accel-Buffering": "no"}
    return HttpResponse(content_type="text/event-stream", headers=headers)


def answer_later(request: HttpRequest, until: Callable[[], Awaitable[bytes | None]]) -> None:
    """Sends the view's answer with the body that `until` gives. If that is None, the view is run once more."""
    _hold(request, Hold(client_of(request), until=until))


def _hold(request: HttpRequest, hold: Hold) -> None:
    visit = visit_of(request)
    if request.method != "GET" or (visit and not visit.may_hold):
        return
    limit = MAX_HELD_PER_PLAYER if request.user else MAX_HELD_PER_ADDRESS
    if settings.OKEY_RATE_LIMITS and held[hold.client] >= limit:
        name = "streams_per_player" if request.user else "streams_per_address"
        detail = Sentence("At most {limit} streams and long polls may be open at once.", name=name, limit=limit)
        raise Problem("rate_limited", detail, retry_after=5)
    if visit:
        visit.hold = hold
