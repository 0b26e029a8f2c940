"""The routes that OAuth itself defines. They read forms and answer in its words, so they are no operations."""

import base64
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from oauthlib import oauth2

from okeyserver.http.answers import answer
from okeyserver.http.clients import address_of
from okeyserver.http.endpoints import in_lane
from okeyserver.http.parsing import read_bytes
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import Quota
from okeyserver.pages import page
from players.oauth import consent, parameters, protocol

# An app's server refreshes all its players' tokens from one address.
OAUTH_REQUESTS = Quota("oauth_requests", 3000, 60, "OAuth requests", per="address")
_PARAMETERS = ("client_id", "code", "code_verifier", "grant_type", "redirect_uri", "refresh_token", "scope", "token")


@in_lane("ordinary")
@require_safe
def metadata(request: HttpRequest) -> HttpResponse:
    """RFC 8414."""
    OAUTH_REQUESTS.spend(address_of(request))
    issuer = consent.issuer_for(request)
    return answer(
        {
            "issuer": issuer,
            "authorization_endpoint": f"{issuer}/oauth/authorize",
            "token_endpoint": f"{issuer}/oauth/token",
            "revocation_endpoint": f"{issuer}/oauth/revoke",
            "scopes_supported": protocol.SCOPES,
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": protocol.GRANT_TYPES,
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
            "revocation_endpoint_auth_methods_supported": ["none"],
            "authorization_response_iss_parameter_supported": True,
            "service_documentation": f"{issuer}/api/docs",
            "ui_locales_supported": ["en", "tr"],
        }
    )


@in_lane("ordinary")
@require_safe
@never_cache
def authorize(request: HttpRequest) -> HttpResponse:
    """The consent page. It never redirects by itself: anyone can register an app, and would have an open redirect."""
    OAUTH_REQUESTS.spend(address_of(request))
    response = page(request, "consent")
    # An app in a browser may open this as a popup, and must still know it when it has come back.
    response["Cross-Origin-Opener-Policy"] = "unsafe-none"
    with suppress(Problem):
        if not consent.read(request.META.get("QUERY_STRING", "")).mistake:
            return response
    response.status_code = 400
    return response


def _form_view(endpoint: Callable[..., tuple[dict[str, str], str, int]]) -> Callable[[HttpRequest], HttpResponse]:
    @in_lane("ordinary")
    @csrf_exempt
    @require_POST
    @never_cache
    def view(request: HttpRequest) -> HttpResponse:
        OAUTH_REQUESTS.spend(address_of(request))
        try:
            form = _form_of(request)
            # oauthlib returns a grant's refusal and does not raise it, so the grant's end is committed.
            with transaction.atomic():
                headers, body, status = endpoint(request.path, "POST", urlencode(form))
        except oauth2.OAuth2Error as error:
            return HttpResponse(error.json, "application/json", error.status_code)
        return HttpResponse(body, status=status, headers=headers)

    return view


def _form_of(request: HttpRequest) -> dict[str, str]:
    if request.content_type != "application/x-www-form-urlencoded" or request.META.get("QUERY_STRING"):
        raise oauth2.InvalidRequestError("Send the parameters in the body, as application/x-www-form-urlencoded.")
    try:
        form = parameters.read(read_bytes(request).decode(errors="replace"), _PARAMETERS)
    except Problem as problem:
        raise oauth2.InvalidRequestError(problem.detail) from None
    return _client_in_header(request) | form


def _client_in_header(request: HttpRequest) -> dict[str, str]:
    """Many libraries send the id as a Basic username, even with no secret to go with it."""
    scheme, _, credentials = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    with suppress(ValueError):
        if scheme.lower() == "basic" and (name := base64.b64decode(credentials).partition(b":")[0]).isalnum():
            return {"client_id": name.decode()}
    return {}


urlpatterns = [
    path(".well-known/oauth-authorization-server", metadata),
    path("oauth/authorize", authorize),
    path("oauth/token", _form_view(protocol.token.create_token_response)),
    path("oauth/revoke", _form_view(protocol.revocation.create_revocation_response)),
]
