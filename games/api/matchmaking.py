"""Asking to be seated."""

from datetime import datetime
from typing import Annotated

from django.http import HttpResponse
from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import VariantName, read_rules, read_variant
from games.api.games import NEW_GAMES
from games.engine.option import OptionValues
from games.engine.options import VARIANTS, VariantId, resolve
from games.models import Ticket
from games.store import receipts
from games.tables import matchmaking
from okeyserver.http.answers import answer, no_content, plain_number
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import Problem, invalid
from okeyserver.sentences import Sentence
from players.auth import caller

DEFAULT_BOTS_AFTER_SECONDS = 30
# Each option that a ticket can choose divides those who wait, so there are few.
CHOICES = {"101": ("teams", "escalating")}


class NewTicket(Fields):
    """A wish for a game with strangers."""

    variant: VariantName = "classic"
    rated: bool = False
    """Whether to play for ratings. A game with the server's bots is not rated."""
    bots_after_seconds: Annotated[float, Meta(ge=0, le=3600)] | UnsetType | None = UNSET
    """The wait before bots fill the table, or null for never. Left out, it is 30, or never if `rated`."""
    # Unset fields are no part of a request's fingerprint, so receipts from before these existed still match.
    rules: OptionValues | UnsetType = UNSET
    """For 101, `teams` and `escalating`. No other option can be chosen."""
    lapse_seconds: Annotated[float, Meta(ge=1, le=3600)] | UnsetType | None = UNSET
    """The ticket is dropped unless you read it or ask again at least this often."""


class TicketView(Struct):
    """A matchmaking ticket. One that finds no game is dropped after an hour."""

    variant: VariantId
    """The variant that you asked for."""
    rated: bool
    """Whether you asked for a rated game."""
    bots_after_seconds: float | None
    """The wait before bots fill the table, or null for never."""
    created_at: datetime
    """When you asked."""
    game: str | None
    """The id of your game, or null until you are seated."""
    rules: OptionValues
    """For 101, `teams` and `escalating`."""
    lapse_seconds: float | None
    """How often the ticket must be renewed, or null if it need not be."""


def _view(ticket: Ticket) -> TicketView:
    wait, lapse = (
        None if each is None else plain_number(each) for each in (ticket.bots_after_seconds, ticket.lapse_seconds)
    )
    rules = resolve(ticket.variant, ticket.rules)
    chosen = {name: getattr(rules, name) for name in CHOICES.get(ticket.variant, ())}
    return TicketView(ticket.variant, ticket.rated, wait, ticket.created_at, ticket.game_id, chosen, lapse)


def _read_wish(body: NewTicket) -> matchmaking.Wish:
    variant, typed = read_variant(body.variant), body.rules or {}
    if typed.keys() - CHOICES.get(variant, ()):
        raise invalid("rules", Sentence("Only a ticket for 101 takes rules, and only `teams` and `escalating`."))
    rules, usual = read_rules(variant, typed), VARIANTS[variant].rules
    changes = {name: getattr(rules, name) for name in typed if getattr(rules, name) != getattr(usual, name)}
    default = None if body.rated else DEFAULT_BOTS_AFTER_SECONDS
    wait = default if body.bots_after_seconds is UNSET else body.bots_after_seconds
    return matchmaking.Wish(variant, changes, body.rated, wait)


class Matchmaking(Endpoint):
    tag = "tables"

    @operation(
        "find_match",
        {200: TicketView, 201: TicketView},
        scope="play",
        quota=NEW_GAMES,
        headers=receipts.HEADER,
        refusals=refusals.KEY_REUSED,
    )
    def post(self, request: Request, body: NewTicket) -> HttpResponse:
        """Ask for a game.

        Other wishes replace your ticket (201). The same wishes keep it (200), also while you are playing the game
        that it found; delete the ticket to look for a second game like that one.
        """

        def work() -> HttpResponse:
            ticket, new = matchmaking.ask(caller(request), _read_wish(body), body.lapse_seconds or None)
            return answer(_view(ticket), 201 if new else 200)

        return receipts.once(request, body, work)

    @operation("get_ticket", {200: TicketView}, scope="play")
    def get(self, request: Request) -> HttpResponse:
        """Read your ticket. This renews one that has `lapse_seconds`."""
        ticket = matchmaking.look(caller(request))
        if ticket is None:
            raise Problem("not_found", Sentence("You have no ticket."))
        return answer(_view(ticket))

    @operation("withdraw_ticket", {200: TicketView, 204: None}, scope="play")
    def delete(self, request: Request) -> HttpResponse:
        """Withdraw your ticket.

        If it has already seated you, that game goes on, and the answer is 200 with the ticket.
        """
        too_late = matchmaking.withdraw(caller(request))
        return answer(_view(too_late)) if too_late else no_content()
