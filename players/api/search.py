"""Looking for a player."""

from typing import Annotated

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page, PageQuery, page
from players import finding
from players.api.shapes import Profile, profile_of


class SearchQuery(PageQuery, kw_only=True):
    q: Annotated[str, msgspec.Meta(min_length=1, max_length=200, description="The start of a username.")]


class Players(Endpoint):
    tag = "players"

    @operation("find_players", {200: Page[Profile]}, scope="none", access="anyone")
    def get(self, request: Request, query: SearchQuery) -> HttpResponse:
        """Find registered players by the start of their username.

        Letter case and marks do not matter: `isil` finds `Işıl`.
        """
        found = finding.starting_with(query.q, query.after(tuple[str, str]), query.limit + 1)
        return answer(page(request, found, query.limit, lambda one: (vars(one)["search_key"], one.id), profile_of))
