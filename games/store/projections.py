"""The caches of a game's log that lists and the scheduler read. All of them can be written again from the log."""

from collections.abc import Sequence
from operator import attrgetter

import msgspec

from games.engine.events import ControlChanged, Entry, Sitter
from games.engine.match import Match
from games.models import Game, Membership
from games.store.deadlines import deadlines
from games.store.states import GameState
from okeyserver.infra.database import defer

SUMMARY = ("seq", "status", "round", "turn", "scores", "ranks", "away", "paused", "updated_at", "ended_at", "deadline")
_JSON = ("scores", "ranks", "away", "racks")
_PLAIN = [column for column in (*SUMMARY, "deserted_at", "due_at", "wake_at", "queue") if column not in _JSON]
_SAVE = f"UPDATE games_game SET {', '.join(f'{column} = %s' for column in (*_PLAIN, *_JSON))} WHERE id = %s"
_plain_values, _json_values = attrgetter(*_PLAIN), attrgetter(*_JSON)


def summarise(game: Game, match: Match, entries: Sequence[Entry]) -> None:
    """Brings the game's cached columns up to `match`, which `entries` led to: the new ones, or the whole log."""
    game.seq, game.status, game.turn = match.seq, match.status, match.turn.seat
    game.round = match.round.number if match.round else None
    game.scores, game.ranks = list(match.scores), match.ranks and list(match.ranks)
    game.away = [seat for seat, sitter in enumerate(match.sitters) if sitter and sitter.away]
    game.paused = match.pause is not None
    game.deadline = None if match.turn.seat is None else match.turn.deadline
    game.updated_at = entries[-1].at
    game.ended_at = entries[-1].at if match.over else None
    people = [sitter for sitter in match.sitters if isinstance(sitter, Sitter) and not sitter.bot]
    if not people or not all(person.away for person in people):
        game.deserted_at = None
    elif left := [entry.at for entry in entries if isinstance(entry.event, ControlChanged)]:
        game.deserted_at = left[-1]
    deadline = min(deadlines(game, match), default=None)
    game.due_at = game.wake_at = deadline.at - game.ahead if deadline else None


def save_summary(game: Game) -> None:
    as_json = [None if value is None else msgspec.json.encode(value).decode() for value in _json_values(game)]
    defer(_SAVE, [*_plain_values(game), *as_json, game.id])


def memberships_of(state: GameState) -> list[Membership]:
    game = state.game
    roles = {seat.invited_id: "invited" for seat in state.seats if game.status == "waiting"}
    roles[game.creator_id] = "left" if game.status == "waiting" and game.host_id is None else "creator"
    roles |= {seat.player_id: "seated" for seat in state.seats}
    shared = {"created_at": game.created_at, "status": game.status, "only_bots": all(seat.bot for seat in state.seats)}
    return [Membership(game=game, player_id=player, role=role, **shared) for player, role in roles.items() if player]


def save_memberships(state: GameState) -> None:
    Membership.objects.filter(game=state.game).delete()
    Membership.objects.bulk_create(memberships_of(state))
