"""Following a game or an account: the event list, the long poll and the streams."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Annotated

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from games.api import refusals
from games.api.event_shapes import EventShape
from games.api.fields import GameQuery
from games.chat import following, saying
from games.engine.visibility import seen_by
from games.live import streams
from games.store.log import read
from games.store.log.codec import document_of
from games.store.states import GameState
from games.tables import access, snapshots
from okeyserver.http import holding
from okeyserver.http.answers import answer, no_content
from okeyserver.http.endpoints import Endpoint, Stream, operation
from okeyserver.http.paging import link
from okeyserver.http.parsing import Fields, Seq
from okeyserver.http.problems import invalid
from okeyserver.sentences import Sentence
from players.auth import BearerAuthentication, StreamTicketAuthentication, caller, token_of, viewer
from players.notice_shapes import AnyNotice

EVENTS_PER_PAGE = 1000
MAX_WAIT_SECONDS = 30

StreamTicketText = Annotated[str, msgspec.Meta(max_length=200, description="From `POST /auth/stream-ticket`.")]
Extras = Annotated[
    str,
    msgspec.Meta(max_length=100, description="`ping` adds an event named `ping`, with no id, after 5 silent seconds."),
]
_RESUME = {"Last-Event-ID": "The `id` of the last event received. It overrides `after`."}


class EventsQuery(GameQuery):
    after: Seq = 0
    """List only the events after this `seq`."""
    limit: Annotated[int, msgspec.Meta(ge=1, le=EVENTS_PER_PAGE)] = EVENTS_PER_PAGE
    """The most events to list."""
    wait: Annotated[float, msgspec.Meta(ge=0, le=MAX_WAIT_SECONDS, description="Seconds to wait for an event.")] = 0


class GameStreamQuery(GameQuery):
    after: Seq = 0
    """Start after this `seq`."""
    ticket: StreamTicketText | None = None
    extras: Annotated[str, msgspec.Meta(max_length=100)] = msgspec.field(default="", name="with")
    """`ping`, `chat` or `ping,chat`. Each adds events of that name, which have no id: `ping` after 5 silent seconds,
    and `chat` with each `ChatMessage`, while you are seated."""
    chat_after: Seq = 0
    """With `chat`, start after the message with this `id`."""


class AccountStreamQuery(Fields):
    after: Seq | None = None
    """Start after this `seq`. Without it, the stream starts with a snapshot."""
    ticket: StreamTicketText | None = None
    extras: Extras = msgspec.field(default="", name="with")


class EventPage(msgspec.Struct):
    results: list[EventShape]
    """The events, oldest first."""
    next: str | None
    """The address of the next page, or null if there are no more yet."""


class Events(Endpoint):
    tag = "events"

    @operation("list_events", {200: EventPage}, scope="play", access="anyone", refusals=refusals.STALE)
    def get(self, request: Request, game_id: str, query: EventsQuery) -> HttpResponse:
        """List a game's events, oldest first. What you could not see is null."""
        state = _reached(request, game_id, query.code, query.after)
        head, seat = state.match.seq, state.seat_of(viewer(request))
        if query.after == head:
            if query.wait and not state.match.over:
                wait = partial(streams.news_after, game_id, head, query.wait, listener_of(request), seat)
                holding.answer_later(request, partial(_page_of_news, wait, query.limit, request.build_absolute_uri()))
            return answer(EventPage([], None))
        last = min(query.after + query.limit, head)
        events = [seen_by(document_of(entry), seat) for entry in read.entries(game_id, query.after, last)]
        return answer(EventPage(events, link(request, "after", last) if last < head else None))


class GameStream(Endpoint):
    tag = "events"
    authentication_classes = (BearerAuthentication, StreamTicketAuthentication)

    @operation(
        "stream_game",
        {200: Stream(EventShape), 204: None},
        scope="play",
        access="anyone",
        headers=_RESUME,
        refusals=refusals.STALE,
    )
    def get(self, request: Request, game_id: str, query: GameStreamQuery) -> HttpResponse:
        """Follow a game as Server-Sent Events.

        `id` is the `seq` and `data` the event. The stream ends after `game_ended`, and is 204 from there on.
        Only a seat that asks for `chat` can open it again, for as long as the chat stays open.
        """
        after, player = resume_point(request, query.after) or 0, viewer(request)
        state = _reached(request, game_id, query.code, after)
        extras, seat = read_extras(query.extras, "ping", "chat"), state.seat_of(player)
        ended, chat = state.match.over and after == state.match.seq, None
        if player and "chat" in extras and state.game.chat_mode != "off":
            until = saying.closes_at(state.game) if ended else None
            chat = following.aside(game_id, player.id, query.chat_after, until)
        if ended and not (chat and seat is not None and saying.is_open(state.game)):
            return no_content()
        listener = listener_of(request, extras)
        return holding.stream(request, partial(streams.game_frames, game_id, after, listener, seat, chat))


class AccountStream(Endpoint):
    tag = "events"
    authentication_classes = (BearerAuthentication, StreamTicketAuthentication)

    @operation("stream_account", {200: Stream(AnyNotice)}, scope="play", headers=_RESUME)
    def get(self, request: Request, query: AccountStreamQuery) -> HttpResponse:
        """Follow your account as Server-Sent Events.

        `id` is the `seq` and `data` a notice, of which the first is a `snapshot`. A stream resumed within 24 hours gets
        what it missed instead.
        """
        player = caller(request)
        after, snapshot = snapshots.opening(player, resume_point(request, query.after))
        listener = listener_of(request, read_extras(query.extras, "ping"))
        return holding.stream(request, partial(streams.account_frames, player.id, after, listener, snapshot))


async def _page_of_news(wait: Callable[[], Awaitable[streams.News | None]], limit: int, address: str) -> bytes | None:
    if (news := await wait()) is None:
        return None
    events = news.events[:limit]
    more = events and events[-1]["seq"] < news.head
    further = replace_query_param(address, "after", events[-1]["seq"]) if more else None
    return msgspec.json.encode(EventPage(events, further))


def _reached(request: Request, game_id: str, code: str | None, after: int) -> GameState:
    state = access.readable(game_id, viewer(request), code)
    state.need_reached(after)
    return state


def resume_point(request: Request, otherwise: int | None) -> int | None:
    given = request.META.get("HTTP_LAST_EVENT_ID", "").strip()
    try:
        return msgspec.convert(given, Seq, strict=False) if given else otherwise
    except msgspec.ValidationError:
        raise invalid("Last-Event-ID", Sentence("Last-Event-ID must be the id of an event: a whole number.")) from None


def read_extras(typed: str, *offered: str) -> set[str]:
    asked = set(typed.lower().replace(",", " ").split())
    if unknown := sorted(asked.difference(offered)):
        detail = Sentence(
            "This stream can come with {choices}, but not with {name!r}.", choices=list(offered), name=unknown[0]
        )
        raise invalid("with", detail)
    return asked


def listener_of(request: Request, extras: Collection[str] = ()) -> streams.Listener:
    player = viewer(request)
    return streams.Listener(
        player.id if player else None, token_of(request).id if request.auth else None, "ping" in extras
    )
