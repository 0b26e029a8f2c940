"""A move's answer is a whole view, but the log has nearly all of it. Its receipt keeps only the rest."""

from dataclasses import replace
from datetime import datetime

import msgspec

from games.api.view_shapes import GameView, past_view_of
from games.store import states
from games.store.racks import Rack
from players.models import Player


class _Kept(msgspec.Struct, array_like=True):
    """A stored format: a new field needs a default."""

    seq: int
    now: datetime
    rack: Rack | None


def keep(view: GameView) -> bytes:
    return msgspec.msgpack.encode(_Kept(view.seq, view.now, view.you.rack if view.you else None))


def expand(game_id: str, player: Player, receipt: bytes) -> bytes:
    """Players have the names that they have now, so that a deleted account's does not live on."""
    kept, state = msgspec.msgpack.decode(receipt, type=_Kept), states.load(game_id)
    past = replace(state, match=states.match_at(game_id, kept.seq))
    view = past_view_of(state, player, past, state.seat_of(player))
    view.now, view.rematch = kept.now, None
    if view.you:
        view.you.rack = kept.rack
    return msgspec.json.encode(view)
