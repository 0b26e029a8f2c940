"""Registering, changing and deleting an app."""

from django.db import transaction

from okeyserver.http.problems import Problem, invalid, too_many
from okeyserver.sentences import Sentence
from players import accounts
from players.locking import lock_players
from players.models import Player
from players.oauth import grants, redirects
from players.oauth.models import App
from players.webhooks import hooks
from players.webhooks.models import Delivery, Webhook

MAX_APPS = 20
MAX_NAME = 48
MAX_REDIRECT_URIS = 10
MAX_ADDRESS = 500


def find(client_id: str | None) -> App | None:
    """An app is shut for as long as its owner is banned."""
    return App.objects.select_related("owner").filter(pk=client_id, owner__banned=False, owner__deleted=False).first()


def register(owner: Player, name: str, redirect_uris: list[str], webhook_url: str | None) -> App:
    if owner.is_guest:
        raise Problem("forbidden", Sentence("A guest cannot own an app. Register first."))
    app = App(owner=owner, name=_clean_name(name, owner), redirect_uris=_clean_uris(redirect_uris))
    with transaction.atomic():
        lock_players(owner)
        if owner.own_apps.count() >= MAX_APPS:
            detail = Sentence("You have {limit} apps. Delete one first.", name="apps_per_player", limit=MAX_APPS)
            raise too_many(detail)
        app.save(force_insert=True)
        hooks.create(app, webhook_url)
    return app


def lock_own(owner: Player, client_id: str) -> App:
    app = owner.own_apps.select_for_update(no_key=True).filter(pk=client_id).first()
    if app is None:
        raise Problem("not_found", Sentence("You have no such app."))
    return app


def change(app: App, owner: Player, name: str | None, redirect_uris: list[str] | None) -> None:
    if name is not None:
        app.name = _clean_name(name, owner)
    if redirect_uris is not None:
        app.redirect_uris = _clean_uris(redirect_uris)
    app.save(update_fields=["name", "redirect_uris"])


def delete(app: App) -> None:
    """With the app locked."""
    grants.end(app.grants.all())
    hooks.stop(Webhook.objects.filter(app=app))
    app.delete()


def let_go(player: Player) -> None:
    """A banned player's own grants stay, as their tokens do, and are of no use until the ban is lifted."""
    if player.deleted:
        grants.shut_out(player)
    Delivery.objects.filter(player=player).delete()
    for client_id in player.own_apps.values_list("pk", flat=True):
        with transaction.atomic():
            for app in App.objects.select_for_update(no_key=True).filter(pk=client_id):
                if player.deleted:
                    delete(app)
                else:
                    grants.end(app.grants.all())


def _clean_name(typed: str, owner: Player) -> str:
    return accounts.chosen_name(typed, staff=owner.is_staff, longest=MAX_NAME)


def _clean_uris(typed: list[str]) -> list[str]:
    uris = list(dict.fromkeys(filter(None, map(str.strip, typed))))
    if not uris:
        raise invalid("redirect_uris", Sentence("An app needs at least one address to send players back to."))
    for uri in uris:
        if fault := redirects.fault_in(uri):
            raise invalid("redirect_uris", fault)
    return uris
