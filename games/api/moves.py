"""Making a move."""

from typing import Annotated

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import GameQuery
from games.api.move_shapes import MoveShape, read_move
from games.api.view_shapes import GameView, view_of
from games.store import receipts
from games.tables import play
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, OneOf, operation
from players.auth import caller


class MoveQuery(GameQuery):
    dry_run: Annotated[bool, msgspec.Meta(description="Judge the move, but do not make it.")] = False


class Verdict(msgspec.Struct):
    """The answer to a dry run."""

    legal: bool
    fine: int


class Moves(Endpoint):
    tag = "play"

    @operation(
        "make_move",
        {200: OneOf(GameView, Verdict)},
        headers=receipts.HEADER,
        refusals=refusals.NOT_ON_TURN | refusals.ILLEGAL_MOVE | refusals.STALE | refusals.KEY_REUSED,
        lane="urgent",
    )
    def post(self, request: Request, game_id: str, query: MoveQuery, body: MoveShape) -> HttpResponse:
        """Make a move.

        Each entry of the view's `legal_moves` can be posted as it stands. With `expected_seq`, the answer is
        `409 stale` if a move or a deal came after it. `slot` is where on the rack the tile goes to or comes from.
        """
        player, move = caller(request), read_move(body)
        if query.dry_run:
            return answer(Verdict(True, play.try_move(game_id, player, query.code, move, body.expected_seq)))

        def work() -> HttpResponse:
            return answer(view_of(play.move(game_id, player, query.code, move, body.expected_seq, body.slot), player))

        return receipts.once(request, [move.TYPE, move, body.expected_seq, body.slot], work)
