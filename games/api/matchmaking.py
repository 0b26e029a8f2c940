"""Asking to be seated."""

from datetime import datetime
from typing import Annotated

from django.http import HttpResponse
from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import VariantName, read_variant
from games.api.games import NEW_GAMES
from games.models import Ticket
from games.store import receipts
from games.tables import matchmaking
from okeyserver.http.answers import answer, no_content, plain_number
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.auth import caller

DEFAULT_BOTS_AFTER_SECONDS = 30


class NewTicket(Fields):
    """Left out, `bots_after_seconds` is 30, or never (null) for a rated ticket. A game with bots is not rated."""

    variant: VariantName = "classic"
    rated: bool = False
    bots_after_seconds: Annotated[float, Meta(ge=0, le=3600)] | UnsetType | None = UNSET


class TicketView(Struct):
    """`game` is null until the player is seated. A ticket that finds no game is dropped after an hour."""

    variant: str
    rated: bool
    bots_after_seconds: float | None
    created_at: datetime
    game: str | None


def _view(ticket: Ticket) -> TicketView:
    wait = ticket.bots_after_seconds
    return TicketView(
        ticket.variant, ticket.rated, None if wait is None else plain_number(wait), ticket.created_at, ticket.game_id
    )


class Matchmaking(Endpoint):
    tag = "tables"

    @operation(
        "find_match",
        {200: TicketView, 201: TicketView},
        quota=NEW_GAMES,
        headers=receipts.HEADER,
        refusals=refusals.KEY_REUSED,
    )
    def post(self, request: Request, body: NewTicket) -> HttpResponse:
        """Ask for a game.

        Other wishes replace your ticket (201). The same wishes keep it (200), also while you are playing the game
        that it found; delete the ticket to look for a second game like that one.
        """
        default = None if body.rated else DEFAULT_BOTS_AFTER_SECONDS
        wait = default if body.bots_after_seconds is UNSET else body.bots_after_seconds

        def work() -> HttpResponse:
            ticket, new = matchmaking.ask(caller(request), read_variant(body.variant), body.rated, wait)
            return answer(_view(ticket), 201 if new else 200)

        return receipts.once(request, body, work)

    @operation("get_ticket", {200: TicketView})
    def get(self, request: Request) -> HttpResponse:
        """Read your ticket."""
        ticket = Ticket.objects.filter(player=caller(request)).first()
        if ticket is None:
            raise Problem("not_found", Sentence("You have no ticket."))
        return answer(_view(ticket))

    @operation("withdraw_ticket", {200: TicketView, 204: None})
    def delete(self, request: Request) -> HttpResponse:
        """Withdraw your ticket.

        If it has already seated you, that game goes on, and the answer is 200 with the ticket.
        """
        too_late = matchmaking.withdraw(caller(request))
        return answer(_view(too_late)) if too_late else no_content()
