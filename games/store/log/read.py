"""Reads a game's log."""

import msgspec
from django.db.models import JSONField, OuterRef, Subquery

from games.engine.events import Entry
from games.models import EventRow
from games.store.log.codec import entry_of
from okeyserver.infra.database import query

END = 2**31 - 1

_SELECT = "SELECT seq, type, version, at, data FROM games_event WHERE game_id = %s"
_LAST = "SELECT seq FROM games_event WHERE game_id = %s AND type = '{}' AND seq <= {} ORDER BY seq DESC LIMIT 1"
_ROUND_END_BEFORE_DEAL = _LAST.format("round_ended", f"({_LAST.format('round_dealt', '%s')})")


def entries(game_id: str, after: int = 0, upto: int = END) -> list[Entry]:
    return _read(f"{_SELECT} AND seq > %s AND seq <= %s", game_id, after, upto)


def entries_for_state(game_id: str, seq: int) -> list[Entry]:
    """The least that gives the state at `seq`: from the end of the round before. See `evolve.resume`."""
    sql = f"{_SELECT} AND seq >= coalesce(({_ROUND_END_BEFORE_DEAL}), 1) AND seq <= %s"
    return _read(sql, game_id, game_id, game_id, seq, seq)


def deals(game_id: str) -> list[Entry]:
    return _read(f"{_SELECT} AND type = 'round_dealt'", game_id)


def round_ends(game_id: str) -> list[Entry]:
    return _read(f"{_SELECT} AND type = 'round_ended'", game_id)


def seatings(game_id: str) -> list[Entry]:
    return _read(f"{_SELECT} AND type IN ('seat_taken', 'seat_left')", game_id)


def recorded_options(game_column: str) -> Subquery:
    """For a query's rows, the options that each one's `game_created` names."""
    return Subquery(EventRow.objects.filter(game=OuterRef(game_column), seq=1).values("data__rules"), JSONField())


def _read(sql: str, *values: str | int) -> list[Entry]:
    rows = query(f"{sql} ORDER BY seq", values)
    return [entry_of(seq, type, version, at, msgspec.json.decode(data)) for seq, type, version, at, data in rows]
