"""Making a move."""

from functools import partial
from typing import Annotated

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from games.api import move_receipts, refusals
from games.api.fields import GameQuery
from games.api.move_shapes import MoveShape, read_move
from games.api.view_shapes import GameView, view_of
from games.engine.events import Fined, FineReason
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
    """Always true, since an illegal move is refused."""
    fine: int
    """What you would pay. An opening that fines your neighbour costs you nothing."""
    why: FineReason | None
    """The reason for the first of `fines`, or null."""
    melds: tuple[int, ...]
    """The melds of the first of `fines`."""
    fines: list[Fined]
    """The fines that any seat would get."""

    @classmethod
    def of(cls, seat: int, fines: list[Fined]) -> "Verdict":
        why, melds = (fines[0].why, fines[0].melds) if fines else (None, None)
        return cls(True, sum(fine.points for fine in fines if fine.seat == seat), why, melds or (), fines)


class Moves(Endpoint):
    tag = "play"

    @operation(
        "make_move",
        {200: OneOf(GameView, Verdict)},
        scope="play",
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
            return answer(Verdict.of(*play.try_move(game_id, player, query.code, move, body.expected_seq)))

        view: GameView

        def work() -> HttpResponse:
            nonlocal view
            view = view_of(play.move(game_id, player, query.code, move, body.expected_seq, body.slot), player)
            return answer(view)

        short = receipts.ShortForm(lambda: move_receipts.keep(view), partial(move_receipts.expand, game_id, player))
        return receipts.once(request, [move.TYPE, move, body.expected_seq, body.slot], work, short)
