"""The notices that apps have yet to take: queued by an outbox job, leased to a sender, and retried."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from okeyserver.infra.database import query
from players import inbox
from players.notice_shapes import AnyNotice, NoticeType
from players.oauth import grants
from players.oauth.models import Grant
from players.webhooks import hooks, posting
from players.webhooks.models import Delivery, Webhook

# The most that one app is sent at a time.
BATCH = 10
LEASE = timedelta(seconds=posting.TIMEOUT_SECONDS + 5)
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 600
# A receiver that is down gets one batch in this time, however many notices wait for it.
_REST = timedelta(seconds=1)
# By Standard Webhooks, this answer asks for no more.
_GONE = "410"


class WebhookMessage(msgspec.Struct):
    """What a webhook posts."""

    type: NoticeType
    """The notice's `type`."""
    timestamp: datetime
    """The notice's `at`."""
    player: str
    """The id of the player whose notice it is."""
    data: AnyNotice
    """The notice, just as their `/me/stream` has it."""


class Batch(NamedTuple):
    """The bodies to post to one webhook."""

    hook: Webhook
    bodies: dict[Delivery, bytes]


def queue(player_id: str, seq: int) -> None:
    """The outbox's job for a notice. It calls no receiver, so none can hold up that worker."""
    apps, now = set(_listening().filter(player=player_id).values_list("app", flat=True)), timezone.now()
    rows = [Delivery(webhook_id=app, player_id=player_id, seq=seq, wake_at=now) for app in apps]
    Delivery.objects.bulk_create(rows, ignore_conflicts=True)


def any_waiting() -> bool:
    """Far cheaper to ask than `due`."""
    return bool(query("SELECT 1 FROM players_delivery LIMIT 1"))


def due(besides: Collection[str]) -> QuerySet[Webhook]:
    """Those that have something to be sent: those that answer before those that fail, and the longest waiting first."""
    now = timezone.now()
    soonest = Delivery.objects.filter(webhook=OuterRef("pk")).order_by("wake_at").values("wake_at")[:1]
    rested = Webhook.objects.filter(Q(failed_at=None) | Q(failed_at__lt=now - _REST), active=True)
    waiting = rested.exclude(pk__in=besides).alias(due=Subquery(soonest), failing=~Q(failure=""))
    return waiting.filter(due__lte=now).order_by("failing", "due")


def lease(hook: Webhook) -> Batch:
    """It takes one notice for each player, so that a receiver which is well gets a player's notices in order."""
    now = timezone.now()
    with transaction.atomic():
        rows = hook.deliveries.filter(wake_at__lte=now).order_by("wake_at").select_for_update(skip_locked=True)
        first = {row.player_id: row for row in sorted(rows[: BATCH * 4], key=lambda row: row.seq, reverse=True)}
        taken = sorted(first.values(), key=lambda row: row.wake_at)[:BATCH]
        wanted = set(_listening().filter(app=hook.pk, player__in=first).values_list("player", flat=True))
        bodies = {row: body for row in taken if row.player_id in wanted and (body := _body_of(row))}
        _rows(bodies).update(wake_at=now + LEASE)
        _rows(set(taken) - set(bodies)).delete()
    return Batch(hook, bodies)


def record(hook: Webhook, failures: Mapping[Delivery, str | None]) -> None:
    """None stands for a success. What an address answered does not count against one that has replaced it."""
    now, same = timezone.now(), Webhook.objects.filter(pk=hook.pk, url=hook.url, active=True)
    failed = {row: failure for row, failure in failures.items() if failure}
    _rows(failures.keys() - failed.keys()).delete()
    for row in failed:
        seconds = min(FIRST_RETRY_SECONDS * 2 ** min(row.failures, 20), LONGEST_RETRY_SECONDS)
        _rows([row]).update(wake_at=now + timedelta(seconds=seconds), failures=row.failures + 1)
    if len(failed) < len(failures):
        same.update(delivered_at=now, **hooks.NOT_FAILING)
    else:
        same.update(failing_since=Coalesce("failing_since", now), failed_at=now, failure=next(iter(failed.values())))
    if _GONE in failed.values():
        same.update(failed_at=now, failure=_GONE)
        hooks.stop(same)


def _listening() -> QuerySet[Grant]:
    live = {"player__banned": False, "player__deleted": False, "app__owner__banned": False}
    return grants.in_force().filter(scopes__contains=["play"], app__webhook__active=True, **live)


def _body_of(row: Delivery) -> bytes | None:
    """None once the inbox has forgotten the notice."""
    found: list[dict[str, Any]] = inbox.read(row.player_id, row.seq - 1, 1)
    if not found or (notice := found[0])["seq"] != row.seq:
        return None
    return msgspec.json.encode(WebhookMessage(notice["type"], notice["at"], row.player_id, notice))


def _rows(rows: Collection[Delivery]) -> QuerySet[Delivery]:
    return Delivery.objects.filter(pk__in=[row.pk for row in rows])
