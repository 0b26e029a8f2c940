"""Getting and giving up tokens."""

from typing import Annotated

import msgspec
from django.db import transaction
from django.http import HttpResponse
from rest_framework.request import Request

from okeyserver.http.answers import answer, no_content
from okeyserver.http.clients import address_of
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import invalid
from okeyserver.http.scopes import need_every_scope
from okeyserver.sentences import Sentence
from players import accounts, merging, refusals, tokens
from players.api.shapes import Account, account_of
from players.auth import bearer_of, token_of, viewer
from players.oauth import grants
from players.oauth.models import Grant
from players.passwords import MAX_PASSWORD
from players.recovery import codes

Name = Annotated[str, msgspec.Meta(max_length=200, description="1 to 32 characters.", examples=["Ayla"])]
Username = Annotated[str, msgspec.Meta(max_length=200, description="2 to 32 letters, digits, `.`, `-` or `_`.")]
Password = Annotated[str, msgspec.Meta(max_length=MAX_PASSWORD, description="At least 8 characters.")]
Device = Annotated[str, msgspec.Meta(max_length=64, description="A label for this token in `GET /me/tokens`.")]
RecoveryCode = Annotated[
    str, msgspec.Meta(description="Sets a new password once, at `POST /auth/recover`. It is never shown again.")
]


class NewGuest(Fields):
    name: Name | None = None
    """The name that others see, of 1 to 32 characters. Left out, one is made up."""
    device: Device = ""


class _SigningIn(Fields):
    username: Username
    password: Password
    device: Device = ""


class Credentials(_SigningIn):
    merge: Annotated[bool, msgspec.Meta(description="Bring the games of the guest whose token is sent.")] = False


class Registration(_SigningIn):
    bot: bool = False
    """Whether a program plays this account. It then never meets people in matchmaking."""


class SignedIn(msgspec.Struct):
    token: str
    """Send it as `Authorization: Bearer TOKEN`."""
    player: Account
    """Your account."""


class SignedInWithCode(SignedIn):
    recovery_code: RecoveryCode


class StreamTicket(msgspec.Struct):
    ticket: str
    """Send it as `?ticket=` to open a stream."""
    expires_in: int
    """For how many seconds it can open one."""


def guest_to_merge(request: Request) -> str | None:
    """None for a token that has ended, as in a repeat whose first answer was lost. That must still sign in."""
    if (secret := bearer_of(request)) is None:
        raise invalid("merge", Sentence("To merge, send the guest's token in the Authorization header."))
    if (token := tokens.find(secret)) is None:
        return None
    need_every_scope(token)
    return token.player_id


class Guest(Endpoint):
    tag = "players"
    authentication_classes = ()

    @operation(
        "create_guest",
        {201: SignedIn},
        scope="none",
        access="anyone",
        quota=accounts.SIGN_UPS,
        refusals=refusals.REGISTRATION_CLOSED,
    )
    def post(self, request: Request, body: NewGuest) -> HttpResponse:
        """Get a token with no sign-up."""
        refusals.need_open_registration()
        with transaction.atomic():
            player = accounts.new_guest(body.name)
            return answer(SignedIn(tokens.issue(player, body.device), account_of(player)), 201)


class Register(Endpoint):
    tag = "players"

    @operation(
        "register",
        {201: SignedInWithCode},
        scope="none",
        access="anyone",
        refusals=refusals.USERNAME_TAKEN | refusals.REGISTRATION_CLOSED,
        lane="passwords",
    )
    def post(self, request: Request, body: Registration) -> HttpResponse:
        """Create an account.

        With a guest's token, that guest becomes the account and keeps both their games and the token. If the
        answer is lost, log in and ask for a recovery code at `POST /me/recovery-code`.
        """
        refusals.need_open_registration()
        if request.auth:
            need_every_scope(token_of(request))
        accounts.SIGN_UPS.spend(address_of(request))
        with transaction.atomic():
            player = accounts.register(body.username, body.password, body.bot, viewer(request))
            token = bearer_of(request) or tokens.issue(player, body.device)
            return answer(SignedInWithCode(token, account_of(player), codes.renew(player)), 201)


class Login(Endpoint):
    tag = "players"
    authentication_classes = ()

    @operation("log_in", {200: SignedIn}, scope="none", access="anyone", lane="passwords")
    def post(self, request: Request, body: Credentials) -> HttpResponse:
        """Get a token for this device.

        With `merge` and a guest's token, the guest's seats, games and statistics move to the account, and that token
        ends. A game in which both sit stays behind.
        """
        guest_id = guest_to_merge(request) if body.merge else None
        player = accounts.log_in(body.username, body.password, address_of(request))
        if guest_id:
            merging.merge(guest_id, player)
        return answer(SignedIn(accounts.token_after_login(player, body.device), account_of(player)))


class Logout(Endpoint):
    tag = "players"

    @operation("log_out", {204: None}, scope="none")
    def post(self, request: Request) -> HttpResponse:
        """Revoke this token. An app's token takes its refresh token with it."""
        token = token_of(request)
        if token.grant_id:
            grants.end(Grant.objects.filter(pk=token.grant_id))
        token.delete()
        return no_content()


class StreamTickets(Endpoint):
    tag = "players"

    @operation("create_stream_ticket", {200: StreamTicket}, scope="none")
    def post(self, request: Request) -> HttpResponse:
        """Get a ticket that opens streams as `?ticket=` for 10 minutes."""
        return answer(StreamTicket(tokens.stream_ticket_for(token_of(request)), tokens.STREAM_TICKET_SECONDS))
