"""The apps that a player has registered."""

from datetime import datetime
from typing import Annotated, Literal

import msgspec
from django.db import transaction
from django.http import HttpResponse
from msgspec import UNSET, UnsetType
from rest_framework.request import Request

from okeyserver.http.answers import answer, no_content
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page
from okeyserver.http.parsing import Fields
from okeyserver.http.quotas import Quota
from players.api.auth import Name
from players.auth import caller
from players.oauth import grants, registry
from players.oauth.models import App
from players.webhooks import hooks
from players.webhooks.models import Webhook

APP_CHANGES = Quota("app_changes", 200, 3600, "new and changed apps", per="player")

Address = Annotated[str, msgspec.Meta(max_length=registry.MAX_ADDRESS)]
Addresses = Annotated[list[Address], msgspec.Meta(max_length=registry.MAX_REDIRECT_URIS)]


class NewApp(Fields):
    name: Name
    """What players are shown, in up to 48 characters."""
    redirect_uris: Addresses
    """Where a player may be sent back to: HTTPS, loopback, or a scheme of the app's own."""
    webhook_url: Address | None = None
    """Where to post the notices of players who grant `play`. It must be HTTPS, at a public address."""


class AppChange(Fields):
    name: Name | None = None
    """A new name."""
    redirect_uris: Addresses | None = None
    """These take the place of the old ones."""
    webhook_url: Address | UnsetType | None = UNSET
    """Null ends the webhook. Any address, the same one too, starts it again and retries what waits."""


class WebhookState(msgspec.Struct):
    """How an app's deliveries are going."""

    status: Literal["working", "failing", "stopped"]
    """It is `failing` from a try that fails until one succeeds."""
    waiting: int
    """How many notices have not been delivered yet."""
    delivered_at: datetime | None
    """When a try last succeeded."""
    failed_at: datetime | None
    """When a try last failed, if none has succeeded since."""
    failure: str | None
    """Why: the answer's status, such as `500`, or `timeout`, `unreachable`, `unknown_host` or `not_public`."""
    stops_at: datetime | None
    """While it is `failing`, when the server will give up."""


class AppView(msgspec.Struct):
    """An app, as its owner sees it."""

    client_id: str
    """Its id in OAuth. It is no secret."""
    name: str
    """What players are shown."""
    redirect_uris: list[str]
    """Where a player may be sent back to."""
    webhook_url: str | None
    """Where notices are posted."""
    webhook: WebhookState | None
    """Null with no `webhook_url`."""
    players: int
    """How many players have let it in."""
    created_at: datetime
    """When it was registered."""


class AppWithSecret(AppView):
    webhook_secret: str
    """Verifies a webhook's signature. It is shown only this once."""


class Apps(Endpoint):
    tag = "apps"

    @operation("list_apps", {200: Page[AppView]}, scope="account")
    def get(self, request: Request) -> HttpResponse:
        """List the apps that you have registered."""
        own = caller(request).own_apps.select_related("webhook").order_by("-created_at")
        return answer(Page([_view_of(app) for app in own]))

    @operation("create_app", {201: AppWithSecret}, scope="account", quota=APP_CHANGES)
    def post(self, request: Request, body: NewApp) -> HttpResponse:
        """Register an app, which players can then let in through OAuth."""
        app = registry.register(caller(request), body.name, body.redirect_uris, body.webhook_url)
        return answer(_with_secret(app), 201)


class OneApp(Endpoint):
    tag = "apps"

    @operation("change_app", {200: AppView}, scope="account", quota=APP_CHANGES)
    def patch(self, request: Request, client_id: str, body: AppChange) -> HttpResponse:
        """Change your app. What you leave out stays."""
        with transaction.atomic():
            app = registry.lock_own(caller(request), client_id)
            registry.change(app, caller(request), body.name, body.redirect_uris)
            if body.webhook_url is not UNSET:
                hooks.point(app.webhook, body.webhook_url)
            return answer(_view_of(app))

    @operation("delete_app", {204: None}, scope="account")
    def delete(self, request: Request, client_id: str) -> HttpResponse:
        """Delete your app. Every player's tokens, streams and webhooks for it end."""
        with transaction.atomic():
            registry.delete(registry.lock_own(caller(request), client_id))
        return no_content()


class WebhookSecret(Endpoint):
    tag = "apps"

    @operation("replace_webhook_secret", {200: AppWithSecret}, scope="account", quota=APP_CHANGES)
    def post(self, request: Request, client_id: str) -> HttpResponse:
        """Get a new webhook secret. It signs every try from now on."""
        with transaction.atomic():
            app = registry.lock_own(caller(request), client_id)
            hooks.replace_secret(app.webhook)
            return answer(_with_secret(app))


def _view_of(app: App) -> AppView:
    return AppView(
        client_id=app.client_id,
        name=app.name,
        redirect_uris=app.redirect_uris,
        webhook_url=app.webhook.url or None,
        webhook=_state_of(app.webhook) if app.webhook.url else None,
        players=grants.in_force().filter(app=app).values("player").distinct().count(),
        created_at=app.created_at,
    )


def _with_secret(app: App) -> AppWithSecret:
    return AppWithSecret(**msgspec.structs.asdict(_view_of(app)), webhook_secret=app.webhook.secret)


def _state_of(hook: Webhook) -> WebhookState:
    stops_at = hook.failing_since + hooks.PATIENCE if hook.active and hook.failing_since else None
    return WebhookState(
        status="failing" if stops_at else "working" if hook.active else "stopped",
        waiting=hook.deliveries.count(),
        delivered_at=hook.delivered_at,
        failed_at=hook.failed_at,
        failure=hook.failure or None,
        stops_at=stops_at,
    )
