"""A webhook's address, its secret, and when the server gives up on it."""

import base64
import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from okeyserver.http.problems import invalid
from players import inbox
from players.oauth.models import App
from players.webhooks import addresses
from players.webhooks.models import Delivery, Webhook

# By then the first notice that failed has been forgotten.
PATIENCE = inbox.KEPT
_LATELY = timedelta(hours=1)
NOT_FAILING = {"failing_since": None, "failed_at": None, "failure": ""}


def create(app: App, url: str | None) -> None:
    point(Webhook.objects.create(app=app, secret=_new_secret()), url)


def point(hook: Webhook, url: str | None) -> None:
    """Starts afresh at this address, or ends the webhook."""
    url = (url or "").strip()
    if url and (fault := addresses.fault_in(url, loopback=settings.OKEY_WEBHOOKS_TO_LOOPBACK)):
        raise invalid("webhook_url", fault)
    Webhook.objects.filter(pk=hook.pk).update(url=url, active=bool(url), **NOT_FAILING)
    hook.refresh_from_db()
    if url:
        hook.deliveries.filter(failures__gt=0).update(wake_at=timezone.now(), failures=0)
    else:
        hook.deliveries.all().delete()


def replace_secret(hook: Webhook) -> None:
    hook.secret = _new_secret()
    hook.save(update_fields=["secret"])


def stop(hooks: QuerySet[Webhook]) -> None:
    """Until its owner sets its address again."""
    with transaction.atomic():
        ids = list(hooks.order_by("pk").select_for_update().values_list("pk", flat=True))
        Webhook.objects.filter(pk__in=ids).update(active=False)
        Delivery.objects.filter(webhook__in=ids).delete()


def stop_hopeless() -> None:
    now = timezone.now()
    overdue = Webhook.objects.filter(active=True, failing_since__lt=now - PATIENCE)
    stop(overdue.filter(failed_at__gte=now - _LATELY))
    # Nothing has been tried for a while, so the receiver may be well: its notices were withdrawn, or we were down.
    overdue.update(**NOT_FAILING)


def _new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
