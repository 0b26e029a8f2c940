"""The caller's devices and personal tokens. Apps' tokens are not among them."""

from datetime import datetime
from typing import Annotated, get_args

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from rest_framework.request import Request

from okeyserver.http.answers import answer, no_content
from okeyserver.http.components import name_literal
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import Problem
from okeyserver.http.scopes import TokenScope, need_scope
from okeyserver.sentences import Sentence
from players import accounts, names, tokens
from players.api.auth import Name
from players.auth import caller, token_of
from players.locking import lock_signed_in
from players.models import Token
from players.oauth.grants import AppScope

MAX_NAME = 64

name_literal("Scope", "Something that a token may do, beyond reading `GET /me` and what is public.", TokenScope)
name_literal("AppScope", "A scope that an app can be granted.", AppScope)


class NewToken(Fields):
    name: Name
    """A label for it in `GET /me/tokens`, in up to 64 characters."""
    scopes: Annotated[list[TokenScope], msgspec.Meta(max_length=20)]
    """What it may do. Your own token must have each of them."""


class DeviceToken(msgspec.Struct):
    id: str
    """The token's id, by which it can be revoked."""
    device: str
    """The label that it was given."""
    current: bool
    """Whether this request was made with it."""
    personal: bool
    """Whether it came from `POST /me/tokens`, and not from signing in."""
    scopes: list[TokenScope]
    """What it may do."""
    created_at: datetime
    """When it was issued."""
    used_at: datetime
    """About when it was last used."""


class PersonalToken(DeviceToken):
    token: str
    """Send it as `Authorization: Bearer TOKEN`. It is shown only this once."""


class MyTokens(Endpoint):
    tag = "players"

    @operation("list_tokens", {200: Page[DeviceToken]}, scope="account")
    def get(self, request: Request) -> HttpResponse:
        """List your devices and personal tokens."""
        return answer(Page([_view_of(token, token_of(request)) for token in _own(request).order_by("-created_at")]))

    @operation("create_token", {201: PersonalToken}, scope="account")
    def post(self, request: Request, body: NewToken) -> HttpResponse:
        """Make a personal token, for a script or a bot of your own. It never has staff rights."""
        with accounts.checking("name"):
            name = names.clean_name(body.name, longest=MAX_NAME)
        for scope in body.scopes:
            need_scope(token_of(request), scope)
        with transaction.atomic():
            lock_signed_in(token_of(request))
            secret = tokens.issue_personal(caller(request), name, sorted(set(body.scopes)), token_of(request))
            made = _view_of(_own(request).get(digest=tokens.digest_of(secret)), token_of(request))
        return answer(PersonalToken(**msgspec.structs.asdict(made), token=secret), 201)

    @operation("revoke_other_tokens", {204: None}, scope="account")
    def delete(self, request: Request) -> HttpResponse:
        """Sign out every device but this one, and end your other personal tokens."""
        _own(request).exclude(pk=token_of(request).pk).delete()
        return no_content()


class MyToken(Endpoint):
    tag = "players"

    @operation("revoke_token", {204: None}, scope="account")
    def delete(self, request: Request, token_id: str) -> HttpResponse:
        """Sign one device out, or end a personal token."""
        if not _own(request).filter(pk=token_id).delete()[0]:
            raise Problem("not_found", Sentence("You have no such token."))
        return no_content()


def _own(request: Request) -> QuerySet[Token]:
    return caller(request).tokens.filter(grant=None)


def _view_of(token: Token, current: Token) -> DeviceToken:
    return DeviceToken(
        id=token.id,
        device=token.device,
        current=token == current,
        personal=token.scopes is not None,
        scopes=[scope for scope in get_args(TokenScope) if token.allows(scope)],
        created_at=token.created_at,
        used_at=token.used_at,
    )
