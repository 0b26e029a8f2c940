"""The Celery task that keeps a game going."""

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from games.store import states
from games.timing import clocks
from okeyserver.celery import app
from okeyserver.infra import health, metrics
from okeyserver.infra.database import DOWN


@app.task(name="games.advance", throws=DOWN)
def advance(game_id: str, seq: int) -> None:
    """Does what is due in the game as it stood at `seq`. A late or repeated task finds it moved on, and stops."""
    state = states.load(game_id)
    deadline = clocks.next_deadline(state.game, state.match, timezone.now())
    if deadline is None or state.game.seq != seq:
        return
    if deadline.kind != "bot" or deadline.at > timezone.now():
        clocks.settle(game_id)
    elif import_string(settings.OKEY_BOT_MOVE)(state):
        lag = (timezone.now() - deadline.at).total_seconds()
        metrics.BOT_LAG.observe(lag)
        health.note_bot_lag(lag)
