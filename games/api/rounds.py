"""A game's ended rounds."""

from datetime import datetime

import msgspec
from django.http import HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control, set_response_etag
from rest_framework.request import Request

from games.api import refusals
from games.api.event_shapes import EventShape
from games.api.fields import GameQuery
from games.engine.events import Line, RoundDealt, RoundEnded, RoundReason, Scores
from games.engine.tiles import Tile
from games.engine.visibility import revealed
from games.store.log import read
from games.store.log.codec import document_of
from games.tables import access
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.auth import viewer

IF_NONE_MATCH = {"If-None-Match": "The `ETag` of an earlier answer. If that still holds, the answer is 304."}


class RoundSummary(msgspec.Struct):
    """An ended round."""

    number: int
    """Its number, from 1."""
    first_seq: int
    """The `seq` of its deal."""
    last_seq: int
    """The `seq` of its `round_ended`."""
    started_at: datetime
    """When it was dealt."""
    ended_at: datetime
    """When it ended."""
    dealer: int
    """The seat that dealt."""
    indicator: Tile
    """The tile that was turned up."""
    okey: Tile
    """The tile that was wild."""
    reason: RoundReason
    """Why it ended."""
    winner: int | None
    """The seat that finished, if one did."""
    scores: Scores
    """Each seat's score afterwards."""
    lines: tuple[Line, ...]
    """Every change of score in it."""
    seed: str | None
    """The seed of its shuffle, or null for a stacked deck."""


class WholeRound(RoundSummary):
    events: list[EventShape]
    """Its events, with nothing hidden."""


class Rounds(Endpoint):
    tag = "replays"

    @operation(
        "list_rounds", {200: Page[RoundSummary], 304: None}, scope="play", access="anyone", headers=IF_NONE_MATCH
    )
    def get(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """List a game's ended rounds, first to last, all on one page."""
        access.readable(game_id, viewer(request), query.code)
        return tagged(request, answer(Page(_ended_rounds(game_id))))


class OneRound(Endpoint):
    tag = "replays"

    @operation(
        "get_round",
        {200: WholeRound, 304: None},
        scope="play",
        access="anyone",
        headers=IF_NONE_MATCH,
        refusals=refusals.NOT_ENDED,
    )
    def get(self, request: Request, game_id: str, number: int, query: GameQuery) -> HttpResponse:
        """Read an ended round with nothing hidden, from its deal to its end."""
        latest = access.readable(game_id, viewer(request), query.code).match.round
        if latest is None or not 1 <= number <= latest.number:
            raise Problem("not_found", Sentence("This game has no such round."))
        summary = next((round for round in _ended_rounds(game_id) if round.number == number), None)
        if summary is None:
            raise Problem("not_ended", Sentence("Round {round} is still in play.", round=number))
        entries = read.entries(game_id, summary.first_seq - 1, summary.last_seq)
        events = [revealed(document_of(entry)) for entry in entries]
        return tagged(request, answer(WholeRound(**msgspec.structs.asdict(summary), events=events)))


def tagged(request: Request, response: HttpResponse) -> HttpResponse:
    """The response with an ETag, or 304. No shared cache may keep it: the game could be private."""
    set_response_etag(response)
    patch_cache_control(response, private=True, no_cache=True)
    return get_conditional_response(request, response["ETag"], response=response) or response


def _ended_rounds(game_id: str) -> list[RoundSummary]:
    ends, summaries = read.round_ends(game_id), []
    for number, (first, last) in enumerate(zip(read.deals(game_id), ends, strict=False), 1):
        deal, end = first.event, last.event
        assert isinstance(deal, RoundDealt)
        assert isinstance(end, RoundEnded)
        dealt = number, first.seq, last.seq, first.at, last.at, deal.dealer, deal.indicator, deal.okey
        summaries.append(RoundSummary(*dealt, end.reason, end.winner, end.scores, end.lines, end.seed))
    return summaries
