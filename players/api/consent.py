"""What the consent page calls, and the apps that a player has let in."""

from datetime import datetime
from typing import Annotated

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from okeyserver.http.answers import answer, no_content
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence
from players.api.shapes import PlayerName, name_of
from players.auth import caller, token_of
from players.oauth import consent, grants, parameters, protocol
from players.oauth.grants import AppScope
from players.oauth.models import Grant

CONSENTS = Quota("consents", 100, 3600, "consents to apps", per="player")


class ConsentRequest(Fields):
    request: Annotated[str, msgspec.Meta(max_length=parameters.MAX_BYTES)] = ""
    """The query string that the app sent to `/oauth/authorize`."""


class Consent(msgspec.Struct):
    """What an app asks of a player."""

    name: str
    """The app's name, which its owner chose."""
    owner: PlayerName
    """Who registered it."""
    scopes: list[AppScope]
    """What it wants to do."""
    mistake: str | None
    """What is wrong with the request, for the app's author. With one, the player cannot say yes."""
    refuse_url: str
    """Where to send a player who does not say yes."""


class ConsentGiven(msgspec.Struct):
    redirect_url: str
    """Where to send the player. It holds the app's code."""


class AllowedApp(msgspec.Struct):
    """An app that you have let in, on however many devices."""

    client_id: str
    """The app's id."""
    name: str
    """Its name."""
    owner: PlayerName
    """Who registered it."""
    scopes: list[AppScope]
    """What it may do."""
    created_at: datetime
    """When you let it in."""
    used_at: datetime
    """When it last got a token."""


class Consents(Endpoint):
    tag = "apps"

    @operation("read_consent", {200: Consent}, scope="none", access="anyone")
    def get(self, request: Request, query: ConsentRequest) -> HttpResponse:
        """Read what an app asks for.

        This is for the consent page. An app sends its player to `/oauth/authorize`.
        """
        asking = consent.read(query.request)
        app, refusal = asking.app, asking.refusal(consent.issuer_for(request))
        return answer(Consent(app.name, name_of(app.owner), asking.scopes, asking.mistake, refusal))

    @operation("give_consent", {200: ConsentGiven}, scope="account", quota=CONSENTS)
    def post(self, request: Request, body: ConsentRequest) -> HttpResponse:
        """Let an app in.

        This is for the consent page. Your token needs every scope that the app asks for.
        """
        return answer(ConsentGiven(consent.give(token_of(request), body.request, consent.issuer_for(request))))


class MyApps(Endpoint):
    tag = "apps"

    @operation("list_allowed_apps", {200: Page[AllowedApp]}, scope="account")
    def get(self, request: Request) -> HttpResponse:
        """List the apps that you have let in."""
        by_app: dict[str, list[Grant]] = {}
        for grant in grants.in_force().filter(player=caller(request)).select_related("app__owner").order_by("-used_at"):
            by_app.setdefault(grant.app_id, []).append(grant)
        return answer(Page([_allowed(each) for each in by_app.values()]))


class MyApp(Endpoint):
    tag = "apps"

    @operation("remove_allowed_app", {204: None}, scope="account")
    def delete(self, request: Request, client_id: str) -> HttpResponse:
        """Shut an app out. Its tokens, streams and webhooks for you end."""
        if not caller(request).grants.filter(app=client_id).exists():
            raise Problem("not_found", Sentence("You have not let that app in."))
        grants.shut_out(caller(request), client_id)
        return no_content()


def _allowed(given: list[Grant]) -> AllowedApp:
    app = given[0].app
    return AllowedApp(
        client_id=app.client_id,
        name=app.name,
        owner=name_of(app.owner),
        scopes=[scope for scope in protocol.SCOPES if any(scope in grant.scopes for grant in given)],
        created_at=min(grant.created_at for grant in given),
        used_at=max(grant.used_at for grant in given),
    )
