"""A grant's life: a code, then one refresh token after another, until someone ends it.

Locks are taken on the player, the app, grants by id, and then their tokens.
"""

import secrets
from datetime import timedelta
from typing import Literal

from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from okeyserver.infra import chores
from players import tokens
from players.models import Player
from players.oauth.models import App, Grant
from players.webhooks.models import Delivery

AppScope = Literal["play", "social", "tournaments"]

CODE_LIFE = timedelta(minutes=5)
ACCESS_LIFE = timedelta(hours=1)
MAX_GRANTS = 100
# A refresh leaves earlier access tokens to run out, since requests and streams may be using them.
MAX_ACCESS_TOKENS = 10
_REFRESH_PREFIX = "okeyr_"


def begin(player: Player, app: App, scopes: list[AppScope], challenge: str, redirect_uri: str) -> str:
    """The new code, with the player and the app locked. Past MAX_GRANTS, the grant that has been idle longest ends."""
    code = secrets.token_urlsafe(32)
    Grant.objects.create(
        player=player,
        app=app,
        scopes=scopes,
        code_digest=tokens.digest_of(code),
        code_challenge=challenge,
        redirect_uri=redirect_uri,
        key=secrets.token_hex(32),
        expires_at=timezone.now() + CODE_LIFE,
    )
    end(Grant.objects.filter(pk__in=player.grants.order_by("-used_at").values("pk")[MAX_GRANTS:]))
    return code


def for_code(app: App, code: str) -> Grant | None:
    """Locked. A code that comes a second time has been seen by two parties, and ends its grant."""
    grant = _locked(app.grants.filter(code_digest=tokens.digest_of(code)).first())
    if grant and grant.refresh_digest:
        grant.delete()
        return None
    return grant


def for_refresh_token(app: App, secret: str) -> Grant | None:
    """Locked. As with a code, one that has been used already ends its grant."""
    grant = issuer_of(secret)
    grant = _locked(grant) if grant and grant.app_id == app.client_id else None
    if grant and grant.refresh_digest != tokens.digest_of(secret):
        grant.delete()
        return None
    return grant


def issuer_of(refresh_token: str) -> Grant | None:
    """The grant that once gave out this token."""
    signed = refresh_token.removeprefix(_REFRESH_PREFIX)
    grant = Grant.objects.filter(pk=signed.partition(".")[0]).first()
    try:
        return grant if grant and _signer(grant).unsign(signed) else None
    except signing.BadSignature:
        return None


def new_refresh_token(grant: Grant) -> str:
    return _REFRESH_PREFIX + _signer(grant).sign(f"{grant.id}.{secrets.token_urlsafe(32)}")


def renew(grant: Grant, access_token: str, scopes: list[str], refresh_token: str) -> None:
    """With the grant locked."""
    now = timezone.now()
    grant.refresh_digest, grant.used_at, grant.expires_at = tokens.digest_of(refresh_token), now, now + tokens.IDLE_LIFE
    grant.save(update_fields=["refresh_digest", "used_at", "expires_at"])
    grant.tokens.create(
        player_id=grant.player_id, digest=tokens.digest_of(access_token), scopes=scopes, expires_at=now + ACCESS_LIFE
    )
    grant.tokens.filter(pk__in=grant.tokens.order_by("-created_at").values("pk")[MAX_ACCESS_TOKENS:]).delete()


def revoke(app: App, secret: str) -> None:
    """Either kind of token ends its whole grant, for that is how an app signs out."""
    grant = issuer_of(secret) or Grant.objects.filter(tokens__digest=tokens.digest_of(secret)).first()
    if grant:
        end(app.grants.filter(pk=grant.pk))


def in_force() -> QuerySet[Grant]:
    return Grant.objects.filter(expires_at__gt=timezone.now()).exclude(refresh_digest="")


def end(grants: QuerySet[Grant]) -> None:
    """Their tokens go with them, and so their streams end. The lock keeps a refresh from adding one meanwhile."""
    with transaction.atomic():
        list(grants.order_by("pk").select_for_update().values_list("pk"))
        grants.delete()


def shut_out(player: Player, client_id: str | None = None) -> None:
    """Ends all that the player has granted to one app, or to every app."""
    end(player.grants.filter(app=client_id) if client_id else player.grants.all())
    waiting = Delivery.objects.filter(player=player)
    (waiting.filter(webhook=client_id) if client_id else waiting).delete()


def forget_expired() -> bool:
    return chores.delete_batch(Grant.objects.filter(expires_at__lt=timezone.now()))


def _locked(grant: Grant | None) -> Grant | None:
    """As it is now, unless it has ended or its player has departed."""
    if grant is None or not Player.objects.select_for_update(no_key=True).get(pk=grant.player_id).is_active:
        return None
    return Grant.objects.select_for_update().filter(pk=grant.pk, expires_at__gt=timezone.now()).first()


def _signer(grant: Grant) -> signing.Signer:
    return signing.Signer(key=grant.key, sep=".", salt="refresh", fallback_keys=[])
