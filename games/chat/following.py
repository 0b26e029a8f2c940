"""Chat on a game's stream. A web process reads each message once, together with who may hear it."""

from collections.abc import Collection
from datetime import datetime
from functools import partial

import msgspec
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Exists, OuterRef

from games.chat import messages
from games.live.hub import Aside
from games.live.reading import BATCH, Batch, Reader
from games.models import Seat
from okeyserver.http.problems import Problem
from okeyserver.infra.database import query
from okeyserver.infra.notifications import Topic
from okeyserver.sentences import Sentence
from players.models import Block

TOPIC = "chat"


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
    # First, so that a number up to it which the next query lacks is known to have been erased.
    head = _heads([game_id]).get(game_id, 0)
    blocking = Block.objects.filter(player=OuterRef("player"), other=OuterRef(OuterRef("player")))
    hearers = ArraySubquery(Seat.objects.filter(~Exists(blocking), game=game_id).values("player"))
    rows = list(messages.after(game_id, after).filter(number__lte=head).annotate(hearers=hearers)[:BATCH])
    said = [{"hearers": row.hearers, "json": msgspec.json.encode(messages.shape_of(row))} for row in rows]
    return Batch(said, through=rows[-1].number if len(rows) == BATCH else head)


def _frames(player_id: str, batch: Batch) -> bytes:
    """They have no `id`, which would replace the game's `seq` as a client's place to resume from."""
    heard = (each["json"] for each in batch.events if player_id in each["hearers"])
    return b"".join(b"event: chat\ndata: %s\n\n" % message for message in heard)


READER = Reader(_heads, _batch)
