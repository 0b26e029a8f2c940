"""Pausing a game."""

from django.http import HttpResponse
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import GameQuery
from games.api.view_shapes import GameView, view_of
from games.tables import pausing
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.quotas import Quota
from players.auth import caller

PAUSES = Quota("pauses", 600, 3600, "requests for a pause", per="player")


class Pause(Endpoint):
    tag = "tables"

    @operation(
        "ask_for_pause",
        {200: GameView},
        scope="play",
        quota=PAUSES,
        refusals=refusals.NOT_PLAYING | refusals.NO_PAUSE_LEFT,
        lane="urgent",
    )
    def post(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """Ask for a pause.

        The game pauses once every person who is not away has asked. A pause ends by itself after 24 hours, or in a
        rated or tournament game after 5 minutes in all.
        """
        player = caller(request)
        return answer(view_of(pausing.ask(game_id, player, query.code), player))

    @operation("end_pause", {200: GameView}, scope="play", refusals=refusals.NOT_PLAYING, lane="urgent")
    def delete(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """Withdraw your wish for a pause, or end the pause. The clock goes on from where it stopped."""
        player = caller(request)
        return answer(view_of(pausing.call_off(game_id, player, query.code), player))
