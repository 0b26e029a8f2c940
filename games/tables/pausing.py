"""Asking for a pause, and ending one. The write path starts it, since it can also follow from someone's going away."""

from games.store.deadlines import COMPETITIVE_PAUSES_IN_ALL, pause_allowed
from games.store.states import GameState
from games.tables.visiting import need_short_log, visiting
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player


def ask(game_id: str, player: Player, code: str | None) -> GameState:
    """Like a move, it takes the seat back from the bot."""
    with visiting(game_id, player, code) as change:
        seat = change.state.need_seat(player)
        change.need_playing()
        if not change.match.pause:
            need_short_log(change)
            if not pause_allowed(change.game, change.match):
                seconds = COMPETITIVE_PAUSES_IN_ALL.seconds
                detail = Sentence("This game has used up its {seconds} seconds of pauses.", seconds=seconds)
                raise Problem("no_pause_left", detail)
            change.set_away(seat, False)
            change.ask_pause(seat)
    return change.state


def call_off(game_id: str, player: Player, code: str | None) -> GameState:
    with visiting(game_id, player, code) as change:
        seat = change.state.need_seat(player)
        if change.match.pause:
            change.unpause(seat)
        else:
            change.withdraw_pause(seat)
    return change.state
