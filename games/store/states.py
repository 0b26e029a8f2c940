"""Loads a game: its row, its seats, and the state that its log replays to."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from threading import Lock

from cachetools import LRUCache
from django.db import transaction

from games.engine.evolve import replay, resume
from games.engine.match import Match
from games.models import Game, Seat
from games.store.log import read
from okeyserver.http.problems import Problem
from okeyserver.infra.database import columns, defer, instance, query
from okeyserver.sentences import Sentence
from players.models import Player

CACHED_GAMES = 2000
# Further behind than this, replaying the current round is the shorter way.
_CATCH_UP = 60

_PLAYER = ("id", "name", "username", "is_bot", "banned", "deleted")
_GAME = f"SELECT {columns(Game, 'g')} FROM games_game g WHERE g.id = %s"
# Given a plain join, PostgreSQL reads all the players to find four, until there are over a thousand.
_SEATS = f"""
SELECT {columns(Seat, "s")}, p.* FROM games_seat s
LEFT JOIN LATERAL (SELECT {", ".join(_PLAYER)} FROM players_player WHERE id = s.player_id LIMIT 1) p ON true
WHERE s.game_id = %s ORDER BY s.number
"""

_cache: LRUCache[str, tuple[Match, datetime]] = LRUCache(CACHED_GAMES)
_cache_lock = Lock()


@dataclass
class GameState:
    game: Game
    seats: list[Seat]
    match: Match

    def seat_of(self, player: Player | None) -> int | None:
        for seat in self.seats:
            if player and seat.player_id == player.id:
                return seat.number
        return None

    def need_seat(self, player: Player) -> int:
        seat = self.seat_of(player)
        if seat is None:
            raise Problem("not_seated", Sentence("You have no seat in this game."))
        return seat

    def need_reached(self, seq: int) -> None:
        if seq > self.match.seq:
            raise Problem("stale", Sentence("The game is only at seq {seq}.", seq=self.match.seq))


def no_such_game() -> Problem:
    return Problem("not_found", Sentence("There is no such game, or it is private and needs its code."))


def load(game_id: str, *, lock: bool = False) -> GameState:
    found = defer(f"{_GAME} FOR NO KEY UPDATE" if lock else _GAME, [game_id])
    # A statement of its own: one that waited for the lock would see the seats as they were before the wait.
    seats = seats_of(game_id)
    if not found.rows:
        raise no_such_game()
    game = instance(Game, found.rows[0])
    return GameState(game, seats, _current_match(game))


def seats_of(game_id: str) -> list[Seat]:
    """Their players come with only what a view shows of them, and whether they have departed."""
    start = -len(_PLAYER)
    return [
        instance(Seat, row, player=instance(Player, row[start:], _PLAYER)) if row[start] else instance(Seat, row)
        for row in query(_SEATS, [game_id])
    ]


def match_at(game_id: str, seq: int) -> Match:
    return resume(read.entries_for_state(game_id, seq))


def remember(game: Game, match: Match) -> None:
    """Only once it is committed, or a write that was rolled back would live on here."""
    transaction.on_commit(partial(_keep, game.id, match, game.updated_at))


def _keep(game_id: str, match: Match, at: datetime) -> None:
    with _cache_lock:
        _cache[game_id] = (match, at)


def _current_match(game: Game) -> Match:
    """A cached state is trusted only if the log has its last event at the same time: a failover can lose a commit."""
    with _cache_lock:
        cached, at = _cache.get(game.id, (None, None))
    if cached and (cached.seq, at) == (game.seq, game.updated_at):
        return cached
    near = cached is not None and 0 < game.seq - cached.seq <= _CATCH_UP
    tail = read.entries(game.id, cached.seq - 1, game.seq) if cached and near else []
    match = replay(tail[1:], cached) if tail and tail[0].at == at else match_at(game.id, game.seq)
    remember(game, match)
    return match
