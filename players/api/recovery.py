"""Recovery codes, the e-mail address, and getting an account back with either."""

from datetime import datetime
from typing import Annotated

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from okeyserver.http.answers import answer, no_content
from okeyserver.http.clients import address_of
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.parsing import Fields
from players import passwords
from players.api.auth import Device, Password, RecoveryCode, SignedInWithCode, Username, guest_to_merge
from players.api.shapes import account_of
from players.auth import caller
from players.models import Player, Recovery
from players.recovery import codes, emails, letters, resets

Email = Annotated[
    str, msgspec.Meta(max_length=300, description="An e-mail address, in any case.", examples=["ayla@example.com"])
]
LinkToken = Annotated[str, msgspec.Meta(max_length=200, description="What follows the last `/` of the e-mailed link.")]


class _NewPassword(Fields, kw_only=True):
    password: Password
    """The new password."""
    device: Device = ""
    merge: bool = False
    """Move the games of the guest whose token is sent to the account, as a login can."""


class RecoveryByCode(_NewPassword, kw_only=True):
    username: Username
    code: Annotated[str, msgspec.Meta(max_length=200)]
    """The recovery code. Case, spaces and dashes do not matter."""


class RecoveryByLink(_NewPassword, kw_only=True):
    token: LinkToken


class PasswordProof(Fields):
    password: Password
    """Your current password."""


class EmailChange(PasswordProof):
    email: Email


class EmailConfirmation(Fields):
    token: LinkToken


class ForgottenPassword(Fields):
    email: Email


class NewRecoveryCode(msgspec.Struct):
    recovery_code: RecoveryCode


class RecoveryView(msgspec.Struct):
    """The ways back into your account."""

    code_made_at: datetime | None
    """When your recovery code was made. Null if you have none."""
    email: str | None
    """Your confirmed address, to which a link for a new password can be sent."""
    unconfirmed_email: str | None
    """An address that takes the place of `email` once the link sent to it is opened."""


def _view(player: Player) -> HttpResponse:
    row = Recovery.objects.filter(player=player).first() or Recovery()
    return answer(RecoveryView(row.code_made_at, row.email or None, row.unconfirmed_email or None))


def _reset(request: Request, body: _NewPassword, proof: resets.Proof) -> HttpResponse:
    token, code = resets.reset(proof, body.password, body.device, guest_to_merge(request) if body.merge else None)
    return answer(SignedInWithCode(token, account_of(proof.player), code))


def _language(request: Request) -> str:
    return str(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))


class _Own(Endpoint):
    tag = "players"


class _LockedOut(_Own):
    """The caller may well hold a token that has ended."""

    authentication_classes = ()


class MyRecovery(_Own):
    @operation("get_recovery", {200: RecoveryView}, scope="account")
    def get(self, request: Request) -> HttpResponse:
        """Read whether you have a recovery code, and your e-mail address."""
        return _view(caller(request))


class MyRecoveryCode(_Own):
    @operation("replace_recovery_code", {200: NewRecoveryCode}, scope="account", lane="passwords")
    def post(self, request: Request, body: PasswordProof) -> HttpResponse:
        """Get a new recovery code. The old one ends."""
        with passwords.proven(caller(request), body.password, "password", address_of(request)):
            return answer(NewRecoveryCode(codes.renew(caller(request))))


class MyEmail(_Own):
    @operation("set_email", {200: RecoveryView}, scope="account", lane="passwords")
    def put(self, request: Request, body: EmailChange) -> HttpResponse:
        """Give an e-mail address, or have its link sent again.

        It counts once the link sent to it is opened. This is 404 unless `GET /server` lists the feature `email`.
        """
        emails.need_mail()
        player, email = caller(request), emails.clean_email(body.email)
        with passwords.proven(player, body.password, "password", address_of(request)):
            if emails.propose(player, email):
                letters.ADDRESS_CHANGES.spend(player.id)
                letters.ASKED_FROM_ADDRESS.spend(address_of(request))
                letters.ask(email, _language(request), confirming=player)
            return _view(player)

    @operation("remove_email", {204: None}, scope="account")
    def delete(self, request: Request) -> HttpResponse:
        """Remove your e-mail address, and an unconfirmed one too. Links that were sent to them end."""
        emails.remove(caller(request))
        return no_content()


class ConfirmEmail(_LockedOut):
    @operation("confirm_email", {204: None}, scope="none", access="anyone")
    def post(self, request: Request, body: EmailConfirmation) -> HttpResponse:
        """Confirm an e-mail address, with the token from the link that was sent to it."""
        emails.need_mail()
        emails.confirm(body.token)
        return no_content()


class Recover(_LockedOut):
    @operation("recover_account", {200: SignedInWithCode}, scope="none", access="anyone", lane="passwords")
    def post(self, request: Request, body: RecoveryByCode) -> HttpResponse:
        """Set a new password with the recovery code.

        Every other device is signed out, and the code is replaced. A wrong code counts as a wrong password. If the
        answer is lost, log in with the new password and ask for a code at `POST /me/recovery-code`.
        """
        return _reset(request, body, resets.by_code(body.username, body.code, address_of(request)))


class Forgot(_LockedOut):
    @operation("forgot_password", {204: None}, scope="none", access="anyone", quota=letters.ASKED_FROM_ADDRESS)
    def post(self, request: Request, body: ForgottenPassword) -> HttpResponse:
        """Have a link for a new password sent to a confirmed e-mail address.

        The answer is the same whether or not an account has that address. This is 404 unless `GET /server` lists the
        feature `email`.
        """
        emails.need_mail()
        letters.ask(emails.clean_email(body.email), _language(request))
        return no_content()


class Reset(_LockedOut):
    @operation("reset_password", {200: SignedInWithCode}, scope="none", access="anyone", lane="passwords")
    def post(self, request: Request, body: RecoveryByLink) -> HttpResponse:
        """Set a new password with the token from an e-mailed link.

        Every other device is signed out, and the recovery code is replaced.
        """
        emails.need_mail()
        return _reset(request, body, resets.by_link(body.token))
