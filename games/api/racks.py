"""Arranging the rack."""

from typing import Annotated, Literal

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import GameQuery, TileText, reading_tiles
from games.engine.notation import read_tile
from games.store.racks import SLOTS, Rack
from games.tables import play
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.parsing import Fields
from players.auth import caller


class NewRack(Fields):
    rack: Annotated[list[TileText | None], msgspec.Meta(min_length=SLOTS, max_length=SLOTS)]
    """All your tiles on two rows of 15 slots, with null for an empty one."""


class Sorting(Fields):
    by: Literal["runs", "pairs"]
    """Whether to sort for runs and groups, or for pairs."""


class RackView(msgspec.Struct):
    rack: Rack
    """Your tiles on two rows of 15 slots, with null for an empty one."""


class OwnRack(Endpoint):
    tag = "play"

    @operation("set_rack", {200: RackView}, scope="play", refusals=refusals.WRONG_RACK, lane="urgent")
    def put(self, request: Request, game_id: str, query: GameQuery, body: NewRack) -> HttpResponse:
        """Lay your hand out on the 30 slots, with null for an empty one."""
        with reading_tiles("rack"):
            rack = [None if typed is None else read_tile(typed) for typed in body.rack]
        return answer(RackView(play.arrange(game_id, caller(request), query.code, rack)))


class SortedRack(Endpoint):
    tag = "play"

    @operation("sort_rack", {200: RackView}, scope="play", refusals=refusals.WRONG_RACK)
    def post(self, request: Request, game_id: str, query: GameQuery, body: Sorting) -> HttpResponse:
        """Lay your hand out as its best runs and groups, or as its pairs."""
        rack = play.arrange(game_id, caller(request), query.code, "sets" if body.by == "runs" else "pairs")
        return answer(RackView(rack))
