"""The caller's own account and devices, and anyone's public profile."""

from datetime import datetime

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from okeyserver.http.answers import answer, no_content
from okeyserver.http.clients import address_of
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players import accounts, passwords
from players.api.auth import Name, Password
from players.api.shapes import Account, Profile, account_of, find_player, profile_of
from players.auth import caller, token_of


class AccountChange(Fields):
    name: Name | None = None


class PasswordChange(Fields):
    current_password: Password
    new_password: Password


class DeviceToken(msgspec.Struct):
    id: str
    """The token's id, by which it can be revoked."""
    device: str
    """The label that it was given."""
    current: bool
    """Whether this request was made with it."""
    created_at: datetime
    """When it was issued."""
    used_at: datetime
    """About when it was last used."""


class Me(Endpoint):
    tag = "players"

    @operation("get_me", {200: Account}, scope="none")
    def get(self, request: Request) -> HttpResponse:
        """Read your account."""
        return answer(account_of(caller(request)))

    @operation("change_me", {200: Account}, scope="account")
    def patch(self, request: Request, body: AccountChange) -> HttpResponse:
        """Change your name."""
        if body.name is not None:
            accounts.rename(caller(request), body.name)
        return answer(account_of(caller(request)))

    @operation("delete_me", {204: None}, scope="account")
    def delete(self, request: Request) -> HttpResponse:
        """Delete your account.

        You leave every game, and your name goes from all of them. Replays stay whole.
        """
        accounts.delete(caller(request))
        return no_content()


class MyPassword(Endpoint):
    tag = "players"

    @operation("change_password", {204: None}, scope="account", lane="passwords")
    def post(self, request: Request, body: PasswordChange) -> HttpResponse:
        """Change your password, and sign every other device out."""
        address = address_of(request)
        passwords.change(caller(request), body.current_password, body.new_password, address, keep=token_of(request))
        return no_content()


class MyTokens(Endpoint):
    tag = "players"

    @operation("list_tokens", {200: Page[DeviceToken]}, scope="account")
    def get(self, request: Request) -> HttpResponse:
        """List your devices."""
        current = token_of(request)
        devices = [
            DeviceToken(token.id, token.device, token == current, token.created_at, token.used_at)
            for token in caller(request).tokens.order_by("-created_at")
        ]
        return answer(Page(devices))

    @operation("revoke_other_tokens", {204: None}, scope="account")
    def delete(self, request: Request) -> HttpResponse:
        """Sign out every device but this one."""
        caller(request).tokens.exclude(pk=token_of(request).pk).delete()
        return no_content()


class MyToken(Endpoint):
    tag = "players"

    @operation("revoke_token", {204: None}, scope="account")
    def delete(self, request: Request, token_id: str) -> HttpResponse:
        """Sign one device out."""
        if not caller(request).tokens.filter(pk=token_id).delete()[0]:
            raise Problem("not_found", Sentence("You have no such token."))
        return no_content()


class PlayerProfile(Endpoint):
    tag = "players"

    @operation("get_player", {200: Profile}, scope="none", access="anyone")
    def get(self, request: Request, player_id: str) -> HttpResponse:
        """Read a player's profile."""
        return answer(profile_of(find_player(player_id)))
