"""A player is online for a while after a request, and for as long as they follow a stream."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from okeyserver.infra.database import query
from players.models import Token

ONLINE = timedelta(minutes=5)
STREAMS_NOTED_EVERY = timedelta(minutes=2)

# A locked token is being used or revoked, and waiting for several could deadlock with whoever does that.
_NOTE = """
UPDATE players_token SET used_at = %s WHERE id IN (
    SELECT id FROM players_token WHERE id = ANY(%s) AND used_at < %s FOR NO KEY UPDATE SKIP LOCKED
)
"""


def online(player_ids: Collection[str]) -> set[str]:
    used = Token.objects.filter(player__in=player_ids, used_at__gt=timezone.now() - ONLINE)
    return set(used.values_list("player", flat=True))


def note_streams(token_ids: Collection[str]) -> None:
    """An open stream counts as a use of its token."""
    now = timezone.now()
    query(_NOTE, [now, list(token_ids), now - STREAMS_NOTED_EVERY])
