"""Idempotency-Key: a repeated request gets its first answer again and changes nothing."""

from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.utils import timezone
from rest_framework.request import Request

from games.engine.moves import Refusal
from games.models import Receipt
from games.store.receipt_names import with_names, without_names
from okeyserver.http.problems import Problem, invalid
from okeyserver.infra import chores
from okeyserver.infra.database import defer
from okeyserver.sentences import Sentence
from players.auth import caller

KEPT = timedelta(hours=24)
MAX_KEY = 255
HEADER = {"Idempotency-Key": "Any text of your own. For 24 hours a repeat gets the first answer and changes nothing."}

# A key that is still in use must stop the COMMIT that travels with this, and so fails as a null.
# PostgreSQL may log the failed row, so the null is its body, which holds tiles.
_FILE = """
INSERT INTO games_receipt AS r (id, fingerprint, created_at, status, short, body) VALUES (%s, %s, %s, %s, %s, %s)
ON CONFLICT (id) DO UPDATE SET status = excluded.status, short = excluded.short, created_at = excluded.created_at,
    fingerprint = excluded.fingerprint, body = CASE WHEN r.created_at < %s THEN excluded.body END
"""


class ShortForm(NamedTuple):
    """For an answer that can be built again: what to keep of the one just made, and its body from that."""

    keep: Callable[[], bytes]
    expand: Callable[[bytes], bytes]


def once(
    request: Request, asked: object, work: Callable[[], HttpResponse], short: ShortForm | None = None
) -> HttpResponse:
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
    id, now = UUID(bytes=sha256(f"{caller(request).id} {key}".encode()).digest()[:16]), timezone.now()
    digest = sha256(msgspec.json.encode([request.path_info, asked], order="deterministic")).digest()
    fingerprint = int.from_bytes(digest[:8], signed=True)
    try:
        with transaction.atomic():
            answer = work()
            body = short.keep() if short else without_names(answer.content)
            defer(_FILE, [id, fingerprint, now, answer.status_code, bool(short), body, now - KEPT])
            return answer
    except (Problem, Refusal, IntegrityError):
        receipt = Receipt.objects.filter(pk=id, created_at__gte=now - KEPT).first()
        if receipt is None:
            raise
    if receipt.fingerprint != fingerprint:
        raise Problem("key_reused", Sentence("This Idempotency-Key was used for a different request."))
    body = short.expand(bytes(receipt.body)) if short and receipt.short else with_names(bytes(receipt.body))
    return HttpResponse(body, "application/json", receipt.status, headers={"Idempotent-Replayed": "true"})


def forget_old() -> bool:
    return chores.delete_batch(Receipt.objects.filter(created_at__lt=timezone.now() - KEPT))
