"""Talking at a table."""

from typing import Annotated

import msgspec
from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import GameQuery
from games.chat import following, messages, saying
from games.chat.messages import ChatMessage, shape_of
from games.chat.phrases import PHRASES
from games.store import receipts
from games.tables import access
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page, link
from okeyserver.http.parsing import Fields, Seq
from okeyserver.http.quotas import Quota
from players.auth import caller

MESSAGES = Quota("messages", 30, 60, "chat messages", per="player")
MESSAGES_PER_PAGE = 500


class ChatQuery(GameQuery):
    after: Seq = 0
    """The `id` of the last message that you have."""
    limit: Annotated[int, Meta(ge=1, le=MESSAGES_PER_PAGE)] = MESSAGES_PER_PAGE
    """The most messages to give."""


class NewMessage(Fields):
    """Give one of the two."""

    text: Annotated[str, Meta(max_length=saying.MAX_TEXT)] | None = None
    """Your own words, where the game's `chat` is `text`."""
    phrase: Annotated[str, Meta(max_length=40, examples=["good_luck"])] | None = None
    """The id of one of `GET /phrases`."""


class PhraseView(Struct):
    """Something that can be said at any table with chat. Each player reads it in their own language."""

    id: str
    """What a message's `phrase` holds."""
    en: str
    """In English."""
    tr: str
    """In Turkish."""


class Chat(Endpoint):
    tag = "people"

    @operation("list_messages", {200: Page[ChatMessage]}, scope="play", refusals=refusals.NOT_SEATED | refusals.STALE)
    def get(self, request: Request, game_id: str, query: ChatQuery) -> HttpResponse:
        """List what was said at your table in the last 30 days, oldest first, except by those whom you have blocked."""
        player = caller(request)
        access.readable(game_id, player, query.code).need_seat(player)
        following.need_reached(game_id, query.after)
        found = [shape_of(message) for message in messages.heard_by(player, game_id, query.after)[: query.limit + 1]]
        listed = found[: query.limit]
        return answer(Page(listed, link(request, "after", listed[-1].id) if found[query.limit :] else None))

    @operation(
        "send_message",
        {201: ChatMessage},
        scope="play",
        quota=MESSAGES,
        headers=receipts.HEADER,
        refusals=refusals.NOT_SEATED | refusals.MUTED | refusals.GAME_OVER | refusals.KEY_REUSED,
    )
    def post(self, request: Request, game_id: str, query: GameQuery, body: NewMessage) -> HttpResponse:
        """Say something at your table, until ten minutes after its game has ended."""
        number = 0

        def say() -> HttpResponse:
            nonlocal number
            message = saying.say(game_id, caller(request), query.code, body.text, body.phrase)
            number = message.number
            return answer(shape_of(message), 201)

        def read_again(kept: bytes) -> bytes:
            return msgspec.json.encode(shape_of(messages.stored(game_id).get(number=int(kept))))

        # The receipt holds no words, so that none outlive a deleted account there.
        return receipts.once(request, body, say, receipts.ShortForm(lambda: b"%d" % number, read_again))


class Phrases(Endpoint):
    tag = "people"

    @operation("list_phrases", {200: Page[PhraseView]}, scope="none", access="anyone")
    def get(self, request: Request) -> HttpResponse:
        """List the ready phrases, in English and Turkish."""
        return answer(Page([PhraseView(id, *phrase) for id, phrase in PHRASES.items()]))
