"""Tells a player something. Each has a numbered inbox of notices, which `/me/stream` follows."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from okeyserver.infra import chores
from okeyserver.infra.database import defer, query
from okeyserver.infra.notifications import Growth, Topic, notify
from players.api.shapes import name_of
from players.models import Notice, Player

TOPIC = "player"
KEPT = timedelta(hours=24)
# These fields are stored as a player's id and read with their name, so that no notice keeps a deleted account's.
NAMING = ("from", "player")

# Written with a notice whose player has let in an app with a webhook, in the same statement to spare a round trip.
WEBHOOK_JOB = "notice_posted"

_POST = f"""
WITH inbox AS (
    INSERT INTO players_inbox AS i (player_id, seq) VALUES (%s, 1)
    ON CONFLICT (player_id) DO UPDATE SET seq = i.seq + 1 RETURNING player_id, seq
), job AS (
    INSERT INTO okeyserver_job (kind, data, wake_at, attempts)
    SELECT '{WEBHOOK_JOB}', to_jsonb(inbox), %s, 0 FROM inbox WHERE EXISTS (
        SELECT FROM players_grant g JOIN players_webhook w USING (app_id)
        WHERE g.player_id = inbox.player_id AND w.active
    )
)
INSERT INTO players_notice (player_id, seq, at, type, data) SELECT player_id, seq, %s, %s, %s FROM inbox RETURNING seq
"""


class NewNotice(NamedTuple):
    """`type` has up to 32 characters. The inbox adds `seq`, `type` and `at`, so `data` cannot hold those."""

    player_id: str
    type: str
    data: Mapping[str, Any]


def post(notices: Iterable[NewNotice], now: datetime, also: Sequence[Growth] = ()) -> None:
    """After the commit, web processes are notified of these inboxes, and in the same message of `also`.

    Inboxes are the last thing that a transaction locks, and it locks them in one order. So call this once, at its end.
    """
    posted = {
        Topic(TOPIC, player_id): defer(
            _POST, [player_id, timezone.now(), now, type, msgspec.json.encode(data).decode()]
        )
        for player_id, type, data in sorted(notices, key=lambda notice: notice.player_id)
    }

    def committed() -> None:
        notify([*also, *(Growth(topic, statement.rows[0][0]) for topic, statement in posted.items())])

    if posted or also:
        transaction.on_commit(committed, robust=True)


def heads(player_ids: Collection[str]) -> dict[str, int]:
    """The last seq of each inbox that has ever had a notice."""
    return dict(query("SELECT player_id, seq FROM players_inbox WHERE player_id = ANY(%s)", [list(player_ids)]))


def read(player_id: str, after: int, count: int) -> list[dict[str, Any]]:
    rows = Notice.objects.filter(player=player_id, seq__gt=after).order_by("seq")[:count]
    notices = [row.data | {"seq": row.seq, "type": row.type, "at": row.at} for row in rows]
    mentions = [(notice, field) for notice in notices for field in NAMING if field in notice]
    players = Player.objects.in_bulk({notice[field] for notice, field in mentions})
    for notice, field in mentions:
        notice[field] = name_of(players[notice[field]]) if notice[field] in players else None
    return notices


def holds(player_id: str, seq: int) -> bool:
    return Notice.objects.filter(player=player_id, seq=seq).exists()


def forget_old() -> bool:
    # Oldest first, so that a stream which finds its next notice finds all the later ones too.
    return chores.delete_batch(Notice.objects.filter(at__lt=timezone.now() - KEPT).order_by("at"))
