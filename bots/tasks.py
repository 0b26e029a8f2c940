"""The Celery task that keeps a game going."""

import logging
from random import Random
from traceback import extract_tb

from django.utils import timezone

from bots.brain import choose
from games.engine.events import Level
from games.engine.moves import Move, Refusal
from games.engine.referees import referee_for
from games.engine.sight import Sight
from games.engine.sights import sight_of
from games.store import states
from games.store.changes import ADVANCE, changing
from games.store.deadlines import bot_on_turn, next_deadline
from games.timing import clocks
from okeyserver.celery import app
from okeyserver.infra import health, metrics
from okeyserver.infra.database import DOWN

log = logging.getLogger(__name__)


@app.task(name=ADVANCE, throws=DOWN)
def advance(game_id: str, seq: int) -> None:
    """Does what is due in the game as it stood at `seq`. A late or repeated task finds it moved on, and stops."""
    state = states.load(game_id)
    deadline = next_deadline(state.game, state.match)
    if deadline is None or state.game.seq != seq:
        return
    level, seat = bot_on_turn(state.match), state.match.turn.seat
    if deadline.kind != "bot" or deadline.at > timezone.now() or level is None or seat is None:
        clocks.settle(game_id)
        return
    # Thinking holds no lock, so the turn is checked again under it.
    sight = sight_of(state.match, seat)
    move = _think(sight, level, game_id, seq)
    with changing(game_id) as change:
        if change.match.moved_seq != state.match.moved_seq or not bot_on_turn(change.match):
            return
        auto = change.match.sitter(seat).away
        try:
            change.play(seat, move, auto=auto)
        except Refusal as refusal:
            change.play(seat, _plain_move(sight, refusal, game_id, seq), auto=auto)
    lag = (timezone.now() - deadline.at).total_seconds()
    metrics.BOT_LAG.observe(lag)
    health.note_bot_lag(lag)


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
