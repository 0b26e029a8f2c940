"""What the server must do next in a game, and when, if no player moves first. It follows from the log alone."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from games.engine.match import Match
from games.models import Game

WAITING_LIFE = timedelta(hours=24)
IDLE_LIFE = timedelta(days=7)
DESERTED_LIFE = timedelta(minutes=10)


class Deadline(NamedTuple):
    """`since` is when the wait for it began."""

    at: datetime
    kind: Literal["abandon", "bot", "deal", "time_out"]
    since: datetime


def deadlines(game: Game, match: Match) -> list[Deadline]:
    """By the game's own clock. The earliest is the one to act on."""
    if match.over:
        return []
    if match.moved_at is None:
        return [_abandonment(game.created_at, WAITING_LIFE)]
    found, turn = [_abandonment(match.moved_at, IDLE_LIFE)], match.turn
    if game.deserted_at and not game.rated:
        found.append(_abandonment(game.deserted_at, DESERTED_LIFE))
    if match.bot_on_turn:
        paced = match.moved_at + timedelta(milliseconds=game.bot_delay_ms)
        found.append(Deadline(min(paced, turn.deadline or paced), "bot", match.moved_at))
    elif turn.deadline and turn.seat is None:
        found.append(Deadline(turn.deadline, "deal", match.moved_at))
    elif turn.deadline:
        found.append(Deadline(turn.deadline, "time_out", turn.deadline - timedelta(seconds=match.turn_seconds or 0)))
    return found


def _abandonment(since: datetime, life: timedelta) -> Deadline:
    return Deadline(since + life, "abandon", since)
