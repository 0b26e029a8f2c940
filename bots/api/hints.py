"""Asking the hard bot what it would do."""

from random import Random

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from bots.brain import choose
from bots.brain.choice import Facts
from games.api import refusals
from games.api.fields import GameQuery
from games.api.move_shapes import MoveShape, shape_of
from games.engine.sights import sight_of
from games.engine.table import Table
from games.store.decks import StoredDecks
from games.tables import access
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence
from players.auth import caller

HINTS = Quota("hints", 3_000, 60, "hints", per="player")


class HintView(msgspec.Struct):
    """The hard bot's advice."""

    seq: int
    """The `seq` of the position that it is for."""
    move: MoveShape
    """Its move, which can be posted as it stands."""
    reason: str
    """Why, in English."""
    code: str
    """A stable name for that reason."""
    facts: Facts
    """The values in the reason, by name."""


class Hint(Endpoint):
    tag = "play"

    @operation("get_hint", {200: HintView}, scope="play", quota=HINTS, refusals=refusals.NOT_ON_TURN)
    def get(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """Get the hard bot's move for your own turn, from what your seat can see.

        It is `403 forbidden` in a game whose `hints` is false.
        """
        player = caller(request)
        state = access.readable(game_id, player, query.code)
        seat = state.need_seat(player)
        table = Table(state.match, state.game.updated_at, StoredDecks(game_id))
        table.need_playing()
        if not state.game.hints:
            raise Problem("forbidden", Sentence("Hints are off in this game."))
        table.need_turn(seat)
        best = choose(sight_of(state.match, seat), "hard", Random())
        return answer(HintView(state.match.seq, shape_of(best.move), best.reason, best.code, best.facts))
