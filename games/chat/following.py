"""Chat on a game's stream. A web process reads each message once, together with who may hear it."""

from collections.abc import Collection
from datetime import datetime
from functools import partial

from django.utils import timezone
from msgspec import json

from games.chat import messages
from games.live.hub import Aside
from games.live.reading import BATCH, Batch, Reader
from games.models import Message
from okeyserver.http.problems import Problem
from okeyserver.infra.database import columns, instance, query
from okeyserver.infra.notifications import Topic
from okeyserver.sentences import Sentence
from players.models import Player

TOPIC = "chat"

# One statement, so a number up to `last` that it lacks is known to have been erased.
_BATCH = f"""
SELECT c.last, ARRAY(
    SELECT s.player_id FROM games_seat s WHERE s.game_id = c.game_id
    AND NOT EXISTS (SELECT FROM players_block b WHERE b.player_id = s.player_id AND b.other_id = m.player_id)
), {columns(Message, "m")}, {columns(Player, "p")}
FROM games_conversation c
LEFT JOIN games_message m ON m.game_id = c.game_id AND m.number > %s AND m.at >= %s
LEFT JOIN players_player p ON p.id = m.player_id
WHERE c.game_id = %s ORDER BY m.number LIMIT %s
"""


def aside(game_id: str, player_id: str, after: int, until: datetime | None) -> Aside:
    need_reached(game_id, after)
    return Aside(Topic(TOPIC, game_id), after, partial(_frames, player_id), until)


def need_reached(game_id: str, number: int) -> None:
    """Whoever waited for what follows a later number would miss all before it."""
    if number and number > (last := _heads([game_id]).get(game_id, 0)):
        raise Problem("stale", Sentence("The chat is only at message {last}.", last=last))


def _heads(game_ids: Collection[str]) -> dict[str, int]:
    return dict(query("SELECT game_id, last FROM games_conversation WHERE game_id = ANY(%s)", [list(game_ids)]))


def _batch(game_id: str, after: int) -> Batch:
    rows = query(_BATCH, [after, timezone.now() - messages.KEPT, game_id, BATCH])
    said = []
    for _, hearers, *row in rows:
        if row[0]:
            message = instance(Message, row, player=instance(Player, row[len(Message._meta.concrete_fields) :]))
            said.append({"hearers": hearers, "json": json.encode(messages.shape_of(message))})
    last = rows[0][0] if rows else 0
    return Batch(said, through=message.number if len(said) == BATCH else last)


def _frames(player_id: str, batch: Batch) -> bytes:
    """They have no `id`, which would replace the game's `seq` as a client's place to resume from."""
    heard = (each["json"] for each in batch.events if player_id in each["hearers"])
    return b"".join(b"event: chat\ndata: %s\n\n" % message for message in heard)


READER = Reader(_heads, _batch)
