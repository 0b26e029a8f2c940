"""Makes a bot's move in a stored game."""

import logging
from random import Random
from traceback import extract_tb

from bots.brain import choose
from games.engine.events import Level
from games.engine.moves import Move, Refusal
from games.engine.referees import referee_for
from games.engine.sight import Sight
from games.engine.sights import sight_of
from games.store.changes import changing
from games.store.states import GameState
from okeyserver.infra import metrics

log = logging.getLogger(__name__)


def make_move(state: GameState) -> bool:
    """For the bot on turn. False if the game moved on, or the seat's player came back, while it was thinking."""
    match, game_id = state.match, state.game.id
    seat, level = match.turn.seat, match.bot_on_turn
    assert seat is not None
    assert level is not None
    # Thinking holds no lock, so the turn is checked again under it.
    sight = sight_of(match, seat)
    move = _think(sight, level, game_id, match.seq)
    with changing(game_id) as change:
        if change.match.moved_seq != match.moved_seq or not change.match.bot_on_turn:
            return False
        auto = change.match.sitter(seat).away
        try:
            change.play(seat, move, auto=auto)
        except Refusal as refusal:
            change.play(seat, _plain_move(sight, refusal, game_id, match.seq), auto=auto)
    return True


def _think(sight: Sight, level: Level, game_id: str, seq: int) -> Move:
    try:
        return choose(sight, level, Random(f"{game_id}:{seq}")).move
    except Exception as error:
        return _plain_move(sight, error, game_id, seq)


def _plain_move(sight: Sight, error: Exception, game_id: str, seq: int) -> Move:
    """Only the error's type and place are logged: its message could name a tile."""
    frames = " < ".join(f"{frame.name}:{frame.lineno}" for frame in reversed(extract_tb(error.__traceback__)))
    log.error("A bot failed with %s in %s", type(error).__name__, frames, extra={"game": game_id, "seq": seq})
    metrics.BOT_ERRORS.inc()
    return referee_for(sight.rules).timeout_move(sight)
