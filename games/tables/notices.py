"""Tells a player's account of invitations, matches, starts and turns."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from games.engine.events import Entry, GameStarted, RoundDealt, TileDiscarded
from games.models import Notice
from games.store.states import GameState
from okeyserver.infra.database import query

KEPT = timedelta(hours=24)

_POST = """
WITH inbox AS (
    INSERT INTO games_inbox AS i (player_id, seq) VALUES (%s, 1)
    ON CONFLICT (player_id) DO UPDATE SET seq = i.seq + 1 RETURNING player_id, seq
)
INSERT INTO games_notice (player_id, seq, at, type, game_id, seat, deadline)
SELECT player_id, seq, %s, %s, %s, %s, %s FROM inbox RETURNING seq
"""


class News(NamedTuple):
    player_id: str
    type: Literal["invited", "matched", "game_started", "your_turn"]
    seat: int
    deadline: datetime | None = None


def news_in(state: GameState, entries: Sequence[Entry]) -> list[News]:
    kinds, turn = {type(entry.event) for entry in entries}, state.match.turn
    people = {seat.number: seat.player_id for seat in state.seats if seat.player_id}
    news = [News(player, "game_started", seat) for seat, player in people.items() if GameStarted in kinds]
    if kinds & {RoundDealt, TileDiscarded} and turn.seat in people and not state.match.sitter(turn.seat).away:
        news.append(News(people[turn.seat], "your_turn", turn.seat, turn.deadline))
    return news


def post(game_id: str, news: Sequence[News], now: datetime) -> dict[str, int]:
    """Each player's new last seq. Inboxes are locked in one order, so that two games cannot deadlock on them."""
    return {
        each.player_id: query(_POST, [each.player_id, now, each.type, game_id, each.seat, each.deadline])[0][0]
        for each in sorted(news, key=lambda each: each.player_id)
    }


def forget_old(now: datetime) -> None:
    Notice.objects.filter(at__lt=now - KEPT).delete()
