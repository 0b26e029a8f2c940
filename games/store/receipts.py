"""Idempotency-Key: a repeated request gets its first answer again and changes nothing."""

from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

import msgspec
from django.db import transaction
from django.http import HttpResponse
from django.utils import timezone
from rest_framework.request import Request

from games.engine.moves import Refusal
from games.models import Receipt
from okeyserver.http.problems import Problem, invalid
from okeyserver.infra import chores
from okeyserver.infra.database import query
from okeyserver.sentences import Sentence
from players.auth import caller

KEPT = timedelta(hours=24)
MAX_KEY = 255
HEADER = {"Idempotency-Key": "Any text of your own. For 24 hours a repeat gets the first answer and changes nothing."}

_FILE = """
INSERT INTO games_receipt AS r (player_id, key, fingerprint, status, body, created_at) VALUES (%s, %s, %s, %s, %s, %s)
ON CONFLICT (player_id, key) DO UPDATE
SET fingerprint = excluded.fingerprint, status = excluded.status, body = excluded.body, created_at = excluded.created_at
WHERE r.created_at < %s RETURNING 1
"""


def once(request: Request, asked: object, work: Callable[[], HttpResponse]) -> HttpResponse:
    """Runs `work` in a transaction that also files its answer. `asked` is the parsed body.

    A repeat is the rare case, so it is not looked for first. It runs again, and is then either refused or cannot file
    its receipt. Both roll it back, also when the two requests race.
    """
    key = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        with transaction.atomic():
            return work()
    if not 0 < len(key) <= MAX_KEY or "\0" in key:
        raise invalid("Idempotency-Key", Sentence("An Idempotency-Key is 1 to {limit} bytes long.", limit=MAX_KEY))
    player, now = caller(request), timezone.now()
    fingerprint = sha256(msgspec.json.encode([request.path_info, asked], order="deterministic")).hexdigest()
    try:
        with transaction.atomic():
            answer = work()
            if not query(_FILE, [player.id, key, fingerprint, answer.status_code, answer.content, now, now - KEPT]):
                raise _reused()
            return answer
    except (Problem, Refusal):
        receipt = Receipt.objects.filter(player=player, key=key, created_at__gte=now - KEPT).first()
        if receipt is None:
            raise
    if receipt.fingerprint != fingerprint:
        raise _reused()
    replayed = {"Idempotent-Replayed": "true"}
    return HttpResponse(bytes(receipt.body), "application/json", receipt.status, headers=replayed)


def forget_old() -> bool:
    return chores.delete_batch(Receipt.objects.filter(created_at__lt=timezone.now() - KEPT))


def _reused() -> Problem:
    return Problem("key_reused", Sentence("This Idempotency-Key was used for a different request."))
