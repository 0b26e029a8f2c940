"""The players whom the caller keeps away."""

from datetime import datetime
from typing import Annotated

from django.db.models import Q
from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

from okeyserver.http.answers import answer, no_content
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page, PageQuery, page
from okeyserver.http.quotas import Quota
from players.api.shapes import Profile, profile_of
from players.auth import caller
from players.models import Block
from players.social import blocks

BLOCKING = Quota("blocking", 300, 3600, "blocks", per="player")


class BlocksQuery(PageQuery):
    player: Annotated[str, Meta(max_length=32, description="Keeps only the entry of this player's id.")] | None = None


class BlockEntry(Struct):
    """A player whom you have blocked."""

    player: Profile
    """Who is blocked."""
    at: datetime
    """When you blocked them."""


def _entry(block: Block) -> BlockEntry:
    return BlockEntry(profile_of(block.other), block.at)


class MyBlocks(Endpoint):
    tag = "people"

    @operation("list_blocks", {200: Page[BlockEntry]}, scope="social")
    def get(self, request: Request, query: BlocksQuery) -> HttpResponse:
        """List the players whom you have blocked, the latest first."""
        rows = Block.objects.filter(player=caller(request)).select_related("other").order_by("-at", "other")
        if query.player:
            rows = rows.filter(other=query.player)
        if after := query.after(tuple[Annotated[datetime, Meta(tz=True)], str]):
            rows = rows.filter(Q(at__lt=after[0]) | Q(at=after[0], other__gt=after[1]))
        found = list(rows[: query.limit + 1])
        return answer(page(request, found, query.limit, lambda block: (block.at, block.other_id), _entry))


class MyBlock(Endpoint):
    tag = "people"

    @operation("block_player", {200: BlockEntry}, scope="social", quota=BLOCKING)
    def put(self, request: Request, player_id: str) -> HttpResponse:
        """Block a player.

        They cannot invite or befriend you, sit at a table that you host, be matched with you or be heard by you. They
        are not told.
        """
        return answer(_entry(blocks.block(caller(request), player_id)))

    @operation("unblock_player", {204: None}, scope="social")
    def delete(self, request: Request, player_id: str) -> HttpResponse:
        """Lift a block. If there is none, nothing changes."""
        blocks.unblock(caller(request), player_id)
        return no_content()
