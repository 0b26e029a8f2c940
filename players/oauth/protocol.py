"""OAuth's three endpoints. oauthlib speaks the protocol, and asks `_Validator` about apps and grants."""

import re
from typing import Any, get_args

from oauthlib import oauth2
from oauthlib.common import Request

from players import tokens
from players.oauth import grants, redirects, registry
from players.oauth.models import App

SCOPES: tuple[grants.AppScope, ...] = get_args(grants.AppScope)
GRANT_TYPES = ("authorization_code", "refresh_token")
_S256 = re.compile(r"[\w-]{43}", re.ASCII)


class _Validator(oauth2.RequestValidator):  # type: ignore[misc]
    """oauthlib hands every call the same `request`, which carries `client` and `grant` from one to the next."""

    def client_authentication_required(self, request: Request) -> bool:
        return False

    def validate_client_id(self, client_id: str | None, request: Request) -> bool:
        request.client = registry.find(client_id)
        return request.client is not None

    def authenticate_client_id(self, client_id: str | None, request: Request) -> bool:
        # RFC 6749 lets a public client leave its id out of a refresh.
        if client_id is None and (grant := grants.issuer_of(request.refresh_token or "")):
            client_id = grant.app_id
        return self.validate_client_id(client_id, request)

    def validate_redirect_uri(self, client_id: str, redirect_uri: str, request: Request) -> bool:
        return redirects.is_registered(redirect_uri, request.client.redirect_uris)

    def get_default_redirect_uri(self, client_id: str, request: Request) -> str | None:
        first, *others = request.client.redirect_uris
        return None if others else str(first)

    def validate_response_type(self, client_id: str, response_type: str, client: App, request: Request) -> bool:
        if response_type != "code":
            raise oauth2.UnsupportedResponseTypeError(request=request)
        return True

    def is_pkce_required(self, client_id: str, request: Request) -> bool:
        return True

    def get_default_scopes(self, client_id: str, request: Request) -> list[str]:
        return []

    def validate_scopes(self, client_id: str, scopes: list[str], client: App, request: Request) -> bool:
        if not set(scopes) <= set(SCOPES):
            raise oauth2.InvalidScopeError(f"An app can ask for these scopes: {' '.join(SCOPES)}.", request=request)
        return True

    def validate_grant_type(self, client_id: str, grant_type: str, client: App, request: Request) -> bool:
        return grant_type in GRANT_TYPES

    def validate_code(self, client_id: str, code: str, client: App, request: Request) -> bool:
        request.grant = grants.for_code(client, code)
        request.scopes = request.grant and request.grant.scopes
        return request.grant is not None

    def get_code_challenge(self, code: str, request: Request) -> str:
        return str(request.grant.code_challenge)

    def get_code_challenge_method(self, code: str, request: Request) -> str:
        return "S256"

    def confirm_redirect_uri(self, client_id: str, code: str, redirect_uri: str, client: App, request: Request) -> bool:
        # oauthlib would say invalid_request, where RFC 6749 has invalid_grant.
        if redirect_uri != request.grant.redirect_uri:
            raise oauth2.InvalidGrantError("The code was sent to another redirect_uri.", request=request)
        return True

    def validate_refresh_token(self, refresh_token: str, client: App, request: Request) -> bool:
        request.grant = grants.for_refresh_token(client, refresh_token)
        return request.grant is not None

    def get_original_scopes(self, refresh_token: str, request: Request) -> list[str]:
        return list(request.grant.scopes)

    def save_bearer_token(self, token: dict[str, Any], request: Request) -> None:
        grants.renew(request.grant, token["access_token"], request.scopes, token["refresh_token"])

    def invalidate_authorization_code(self, client_id: str, code: str, request: Request) -> None:
        """A grant that has a refresh token has spent its code."""

    def revoke_token(self, token: str, token_type_hint: str | None, request: Request) -> None:
        grants.revoke(request.client, token)


def _need_s256(request: Request) -> dict[str, str]:
    if request.code_challenge_method != "S256" or not _S256.fullmatch(request.code_challenge):
        about = "code_challenge_method must be S256, and code_challenge 43 characters of base64url."
        raise oauth2.InvalidRequestError(about, request=request)
    return {}


_validator = _Validator()
_code = oauth2.AuthorizationCodeGrant(_validator, post_auth=[_need_s256])
_bearer = oauth2.BearerToken(
    _validator,
    token_generator=lambda request: tokens.new_secret(),
    expires_in=int(grants.ACCESS_LIFE.total_seconds()),
    refresh_token_generator=lambda request: grants.new_refresh_token(request.grant),
)

authorization = oauth2.AuthorizationEndpoint("code", _bearer, {"code": _code})
token = oauth2.TokenEndpoint(
    "authorization_code", _bearer, {"authorization_code": _code, "refresh_token": oauth2.RefreshTokenGrant(_validator)}
)
revocation = oauth2.RevocationEndpoint(_validator)
