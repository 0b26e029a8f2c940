"""What the server must do next in a game, and when, if no player moves first."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from games.engine.match import Match
from games.models import Game

WAITING_LIFE = timedelta(hours=24)
IDLE_LIFE = timedelta(days=7)
DESERTED_LIFE = timedelta(minutes=10)


class Deadline(NamedTuple):
    at: datetime
    kind: Literal["abandon", "bot", "deal", "time_out"]


def next_deadline(game: Game, match: Match) -> Deadline | None:
    if match.over:
        return None
    if match.moved_at is None:
        return Deadline(game.created_at + WAITING_LIFE, "abandon")
    deadlines = [Deadline(match.moved_at + IDLE_LIFE, "abandon")]
    if game.deserted_at and not game.rated:
        deadlines.append(Deadline(game.deserted_at + DESERTED_LIFE, "abandon"))
    if match.bot_on_turn:
        paced = match.moved_at + timedelta(milliseconds=game.bot_delay_ms)
        deadlines.append(Deadline(min(paced, match.turn.deadline or paced), "bot"))
    elif match.turn.deadline:
        deadlines.append(Deadline(match.turn.deadline, "deal" if match.turn.seat is None else "time_out"))
    return min(deadlines)
