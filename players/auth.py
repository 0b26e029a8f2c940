"""Tells who is calling."""

from typing import cast

from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players import tokens
from players.models import Player, Token
from players.refusals import need_active


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        secret = bearer_of(request)
        if secret is None:
            return None
        token = signed_in(secret)
        return token.player, token


class StreamTicketAuthentication(BaseAuthentication):
    """For streams alone: a browser's EventSource cannot send a header."""

    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        ticket = request.GET.get("ticket")
        if not ticket:
            return None
        token = _admitted(
            tokens.find_by_stream_ticket(ticket), Sentence("The stream ticket is unknown or has expired.")
        )
        return token.player, token


def bearer_of(request: HttpRequest) -> str | None:
    words: list[str] = request.META.get("HTTP_AUTHORIZATION", "").split()
    if words and (len(words) != 2 or words[0].lower() != "bearer"):
        raise Problem("unauthenticated", Sentence("The Authorization header must read `Bearer <token>`."))
    return words[1] if words else None


def signed_in(secret: str) -> Token:
    return _admitted(tokens.find(secret), Sentence("The token is unknown, revoked or has expired."))


def caller(request: Request) -> Player:
    """The player, on a route that needs a token."""
    return cast("Player", request.user)


def viewer(request: Request) -> Player | None:
    """The player, unless no token was sent or it lacks the operation's scope."""
    return cast("Player | None", request.user)


def token_of(request: Request) -> Token:
    return cast("Token", request.auth)


def _admitted(token: Token | None, otherwise: Sentence) -> Token:
    if token is None:
        raise Problem("unauthenticated", otherwise)
    need_active(token.player)
    # Dropped here, so that nothing that asks `is_staff` has to think of scopes.
    token.player.is_staff &= token.allows("staff")
    return token
