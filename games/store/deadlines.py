"""What the server must do next in a game, and when, if no player moves first. It follows from the log alone."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from games.engine.match import Match
from games.models import Game

WAITING_LIFE = timedelta(hours=24)
IDLE_LIFE = timedelta(days=7)
DESERTED_LIFE = timedelta(minutes=10)
LONGEST_PAUSE = timedelta(hours=24)
COMPETITIVE_PAUSES_IN_ALL = timedelta(minutes=5)
# Once everyone at a tournament's table has been away this long, its bots hurry, since other tables wait for it.
HURRY_AFTER = timedelta(minutes=1)
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Deadline(NamedTuple):
    """`since` is when the wait for it began."""

    at: datetime
    kind: Literal["abandon", "bot", "deal", "time_out", "unpause"]
    since: datetime


def deadlines(game: Game, match: Match) -> list[Deadline]:
    """By the game's own clock. The earliest is the one to act on."""
    if match.over:
        return []
    if match.moved_at is None:
        return [_abandonment(game.created_at, WAITING_LIFE)]
    if match.pause:
        return [Deadline(match.pause.ends_at, "unpause", match.pause.since)]
    # No wait reaches back into a pause.
    unpaused_at, turn = match.unpaused_at or _LONG_AGO, match.turn
    since = max(match.moved_at, unpaused_at)
    found = [_abandonment(since, IDLE_LIFE)]
    if game.deserted_at and not game.competitive:
        found.append(_abandonment(max(game.deserted_at, unpaused_at), DESERTED_LIFE))
    if match.bot_on_turn:
        paced = since + timedelta(milliseconds=game.bot_delay_ms)
        if game.tournament_id and game.deserted_at:
            paced = min(paced, max(since, game.deserted_at + HURRY_AFTER))
        found.append(Deadline(min(paced, turn.deadline or paced), "bot", since))
    elif turn.deadline and turn.seat is None:
        found.append(Deadline(turn.deadline, "deal", since))
    elif turn.deadline:
        began = turn.deadline - timedelta(seconds=match.turn_seconds or 0)
        found.append(Deadline(turn.deadline, "time_out", max(began, unpaused_at)))
    return found


def pause_allowed(game: Game, match: Match) -> timedelta:
    """How long the next pause may last."""
    if not game.competitive:
        return LONGEST_PAUSE
    return max(COMPETITIVE_PAUSES_IN_ALL - timedelta(milliseconds=match.paused_ms), timedelta(0))


def _abandonment(since: datetime, life: timedelta) -> Deadline:
    return Deadline(since + life, "abandon", since)
