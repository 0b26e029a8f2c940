"""Looking back on an ended round."""

from typing import Literal

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from bots.review.cache import cached_or_asked, ended_round
from bots.review.hands import HandAtSeq, hands
from bots.review.report import RoundReview
from games.api import refusals
from games.api.fields import GameQuery
from games.tables import access
from okeyserver.http.answers import answer
from okeyserver.http.clients import client_of
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.quotas import Quota
from players.auth import viewer

DISTANCES = Quota("distances", 300, 60, "rounds' distances")


class Computing(msgspec.Struct):
    """Ask again after `Retry-After` seconds."""

    status: Literal["computing"]
    """Always `computing`."""


class RoundDistances(msgspec.Struct):
    """Always one page."""

    results: list[HandAtSeq]
    """All four hands at the deal, and then each as it changes."""
    next: None = None
    """Always null."""


class Review(Endpoint):
    tag = "analysis"

    @operation("review_round", {200: RoundReview, 202: Computing}, scope="play", refusals=refusals.NOT_ENDED)
    def get(self, request: Request, game_id: str, number: int, query: GameQuery) -> HttpResponse:
        """See each decision of an ended round beside the hard bot's, judged on what that seat could see."""
        game = access.readable(game_id, viewer(request), query.code).game
        if review := cached_or_asked(game_id, number, game.round or 0, client_of(request)):
            return answer(review)
        response = answer(Computing("computing"), 202)
        response["Retry-After"] = "1"
        return response


class Distances(Endpoint):
    tag = "analysis"

    @operation(
        "list_distances",
        {200: RoundDistances},
        scope="play",
        access="anyone",
        quota=DISTANCES,
        refusals=refusals.NOT_ENDED,
        lane="bulk",
    )
    def get(self, request: Request, game_id: str, number: int, query: GameQuery) -> HttpResponse:
        """See how near each hand of an ended round was to a win: all four at the deal, then each as it changes."""
        game = access.readable(game_id, viewer(request), query.code).game
        return answer(RoundDistances(list(hands(ended_round(game_id, number, game.round or 0)))))
