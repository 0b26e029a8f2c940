"""What the server must do next in a game, and when, if no player moves first."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from games.engine.events import Level
from games.engine.match import Match
from games.models import Game

WAITING_LIFE = timedelta(hours=24)
IDLE_LIFE = timedelta(days=7)
DESERTED_LIFE = timedelta(minutes=10)
STAND_IN: Level = "medium"


class Duty(NamedTuple):
    at: datetime
    what: Literal["abandon", "bot", "deal", "time_out"]


def next_duty(game: Game, match: Match) -> Duty | None:
    if match.over:
        return None
    if match.moved_at is None:
        return Duty(game.created_at + WAITING_LIFE, "abandon")
    duties = [Duty(match.moved_at + IDLE_LIFE, "abandon")]
    if game.deserted_at and not game.rated:
        duties.append(Duty(game.deserted_at + DESERTED_LIFE, "abandon"))
    if bot_on_turn(match):
        paced = match.moved_at + timedelta(milliseconds=game.bot_delay_ms)
        duties.append(Duty(min(paced, match.turn.deadline or paced), "bot"))
    elif match.turn.deadline:
        duties.append(Duty(match.turn.deadline, "deal" if match.turn.seat is None else "time_out"))
    return min(duties)


def bot_on_turn(match: Match) -> Level | None:
    if match.turn.seat is None:
        return None
    sitter = match.sitter(match.turn.seat)
    return sitter.bot or (STAND_IN if sitter.away else None)
