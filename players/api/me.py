"""The caller's own account, and anyone's public profile."""

from django.http import HttpResponse
from rest_framework.request import Request

from okeyserver.http.answers import answer, no_content
from okeyserver.http.clients import address_of
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.parsing import Fields
from players import accounts, passwords
from players.api.auth import Name, Password
from players.api.shapes import Account, Profile, account_of, find_player, profile_of
from players.auth import caller, token_of


class AccountChange(Fields):
    name: Name | None = None


class PasswordChange(Fields):
    current_password: Password
    new_password: Password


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


class PlayerProfile(Endpoint):
    tag = "players"

    @operation("get_player", {200: Profile}, scope="none", access="anyone")
    def get(self, request: Request, player_id: str) -> HttpResponse:
        """Read a player's profile."""
        return answer(profile_of(find_player(player_id)))
