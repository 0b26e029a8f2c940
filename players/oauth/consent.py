"""What an app asks of a player at /oauth/authorize, and the player's answer."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.db import transaction
from django.http import HttpRequest
from oauthlib import oauth2
from oauthlib.common import add_params_to_uri

from okeyserver.http.problems import Problem, invalid
from okeyserver.http.scopes import need_scope
from okeyserver.sentences import Sentence
from players.locking import lock_signed_in
from players.models import Token
from players.oauth import parameters, protocol, registry
from players.oauth.grants import AppScope
from players.oauth.models import App

_PARAMETERS = (
    "client_id",
    "code_challenge",
    "code_challenge_method",
    "redirect_uri",
    "response_type",
    "scope",
    "state",
)


@dataclass(frozen=True)
class Asking:
    """`way_back` tells the app that it got nothing: because of `mistake`, or else because the player said no."""

    app: App
    scopes: list[AppScope]
    way_back: str
    mistake: str | None = None


def issuer_for(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").removesuffix("/")


def read(query: str, issuer: str) -> Asking:
    """It raises a problem if the app or its address is unknown, since nobody may be sent there."""
    given = parameters.read(query, _PARAMETERS)
    app = registry.available().select_related("owner", "webhook").filter(pk=given.get("client_id")).first()
    if app is None:
        raise _no_such_app()
    try:
        scopes, about = protocol.authorization.validate_authorization_request(f"?{urlencode(given)}")
    except oauth2.FatalClientError:
        detail = Sentence("This link does not lead back to an address that the app has registered.")
        raise invalid("request", detail) from None
    except oauth2.OAuth2Error as error:
        mistake = f"{error.error}: {error.description}" if error.description else error.error
        return Asking(app, [], _from(issuer, error.in_uri(error.redirect_uri)), mistake)
    denied = oauth2.AccessDeniedError(request=about["request"]).in_uri(about["redirect_uri"])
    return Asking(app, [scope for scope in protocol.SCOPES if scope in scopes], _from(issuer, denied))


def give(token: Token, query: str, issuer: str) -> str:
    """The app's address, with a new code."""
    with transaction.atomic():
        lock_signed_in(token)
        asking = read(query, issuer)
        if asking.mistake:
            raise invalid("request", Sentence("The app's request is wrong: {mistake}", mistake=asking.mistake))
        for scope in asking.scopes:
            need_scope(token, scope)
        # Deleting the app, or banning its owner, then either is seen here or finds the new grant.
        list(App.objects.select_for_update(no_key=True).filter(pk=asking.app.pk))
        try:
            headers, _, _ = protocol.authorization.create_authorization_response(
                f"?{urlencode(parameters.read(query, _PARAMETERS))}", credentials={"user": token.player}
            )
        except oauth2.FatalClientError:
            raise _no_such_app() from None
    return _from(issuer, headers["Location"])


def _from(issuer: str, address: str) -> str:
    """RFC 9207: an app that speaks to several servers must know which of them has answered."""
    return str(add_params_to_uri(address, {"iss": issuer}))


def _no_such_app() -> Problem:
    return invalid("request", Sentence("This link names an app that the server does not know."))
