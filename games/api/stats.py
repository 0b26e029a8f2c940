"""Statistics of a player and of the server."""

from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta
from rest_framework.request import Request

from games.api.fields import VariantName, read_variant
from games.results.stats.player import Opponents, PlayerStats, player_stats
from games.results.stats.server import DAYS, ServerStats, server_stats
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.parsing import Fields
from players.api.shapes import find_player
from players.auth import viewer

MAX_DAYS = 366


class VariantQuery(Fields):
    variant: VariantName | None = None

    @property
    def chosen(self) -> str | None:
        return self.variant and read_variant(self.variant)


class PlayerStatsQuery(VariantQuery):
    opponents: Annotated[Opponents, Meta(description="`people`: games with at least one against you.")] | None = None


class ServerStatsQuery(VariantQuery):
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS, description="How many days `days` lists.")] = DAYS


class OfPlayer(Endpoint):
    tag = "statistics"

    @operation("get_player_stats", {200: PlayerStats}, scope="play", access="anyone")
    def get(self, request: Request, player_id: str, query: PlayerStatsQuery) -> HttpResponse:
        """Read a player's statistics. Stacked and imported games do not count."""
        player = find_player(player_id)
        return answer(player_stats(player, query.chosen, query.opponents, private=player == viewer(request)))


class OfServer(Endpoint):
    tag = "statistics"

    @operation("get_server_stats", {200: ServerStats}, scope="none", access="anyone")
    def get(self, request: Request, query: ServerStatsQuery) -> HttpResponse:
        """Read the whole server's statistics."""
        return answer(server_stats(query.chosen, query.days))
