"""A tournament's stream. Each event is the whole standings, so a follower needs only the latest."""

from collections.abc import Collection
from functools import partial
from threading import Lock

import msgspec
from cachetools import TTLCache, cached

from games.live.reading import Batch, Reader
from games.tournaments import pairs, shapes, showing
from okeyserver.infra.database import query

# Between two events a follower rests for this long, or longer if they are large.
LEAST_REST_SECONDS = 0.25
BYTES_A_SECOND = 50_000


def _heads(tournament_ids: Collection[str]) -> dict[str, int]:
    return dict(query("SELECT id, seq FROM games_tournament WHERE id = ANY(%s)", [list(tournament_ids)]))


def _batch(tournament_id: str, after: int) -> Batch:
    seq = _heads([tournament_id])[tournament_id]
    return _latest(tournament_id, seq) if seq > after else Batch([])


# Followers that rest are at different seqs, and so do not share the hub's read.
@cached(TTLCache(200, ttl=2), lock=Lock())
def _latest(tournament_id: str, seq: int) -> Batch:
    standings = showing.standings_of(tournament_id)
    seq = standings.tournament.seq
    data = _encoded(standings)
    # Made only for those who follow, since there can be many and each is large.
    own = {
        player_id: partial(_encoded, standings, askers) for player_id, askers in pairs.unheard(tournament_id).items()
    }
    over = standings.status in ("finished", "cancelled")
    rest = None if over else max(LEAST_REST_SECONDS, len(data) / BYTES_A_SECOND)
    return Batch([{"seq": seq, "data": data, "own": own, "rest": rest}])


def _encoded(standings: shapes.Standings, unheard: Collection[str] = ()) -> bytes:
    shown = showing.standings_without(standings, unheard)
    return msgspec.json.encode(shapes.StandingsEvent(seq=shown.tournament.seq, **msgspec.structs.asdict(shown)))


READER = Reader(_heads, _batch)
