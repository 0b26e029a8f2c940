"""What an app asks of a player at /oauth/authorize, and the player's answer."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.db import transaction
from django.http import HttpRequest
from oauthlib import oauth2

from okeyserver.http.problems import invalid
from okeyserver.http.scopes import need_scope
from okeyserver.sentences import Sentence
from players.locking import lock_signed_in
from players.models import Token
from players.oauth import grants, parameters, protocol, registry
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
    """A request from a known app, to be answered at one of its own addresses."""

    app: App
    scopes: list[grants.AppScope]
    redirect_uri: str
    state: str | None
    error: oauth2.OAuth2Error | None = None

    @property
    def mistake(self) -> str | None:
        return ": ".join(filter(None, (self.error.error, self.error.description))) if self.error else None

    def refusal(self, issuer: str) -> str:
        """Tells the app that it got nothing: because of its mistake, or else because the player said no."""
        return self.way_back(issuer, dict((self.error or oauth2.AccessDeniedError()).twotuples))

    def way_back(self, issuer: str, answer: dict[str, str]) -> str:
        """oauthlib would respell the address, as `a.b:/c` for `a.b:///c`. `iss` is from RFC 9207."""
        query = urlencode(answer | ({"state": self.state} if self.state else {}) | {"iss": issuer})
        return f"{self.redirect_uri}{'&' if '?' in self.redirect_uri else '?'}{query}"


def issuer_for(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").removesuffix("/")


def read(query: str) -> Asking:
    """It raises a problem if the app or its address is unknown, since nobody may be sent there."""
    return _judged(parameters.read(query, _PARAMETERS))


def give(token: Token, query: str, issuer: str) -> str:
    """The app's address, with a new code."""
    given = parameters.read(query, _PARAMETERS)
    with transaction.atomic():
        lock_signed_in(token)
        # Deleting the app, or banning its owner, then either is seen here or finds the new grant.
        list(App.objects.select_for_update(no_key=True).filter(pk=given.get("client_id")))
        asking = _judged(given)
        if asking.mistake:
            raise invalid("request", Sentence("The app's request is wrong: {mistake}", mistake=asking.mistake))
        for scope in asking.scopes:
            need_scope(token, scope)
        code = grants.begin(token.player, asking.app, asking.scopes, given["code_challenge"], asking.redirect_uri)
    return asking.way_back(issuer, {"code": code})


def _judged(given: dict[str, str]) -> Asking:
    app = registry.find(given.get("client_id"))
    if app is None:
        raise invalid("request", Sentence("This link names an app that the server does not know."))
    try:
        scopes, about = protocol.authorization.validate_authorization_request(f"?{urlencode(given)}")
    except oauth2.FatalClientError:
        detail = Sentence("This link does not lead back to an address that the app has registered.")
        raise invalid("request", detail) from None
    except oauth2.OAuth2Error as error:
        return Asking(app, [], error.redirect_uri, given.get("state"), error)
    return Asking(app, [scope for scope in protocol.SCOPES if scope in scopes], about["redirect_uri"], about["state"])
