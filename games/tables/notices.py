"""Tells a player's account about their seats: invitations, matches, starts and turns."""

from datetime import datetime
from typing import Literal

from games.engine.events import GameStarted, PauseEnded, RoundDealt, TileDiscarded
from games.store.changes import Change


def tell(
    change: Change,
    player_id: str,
    type: Literal["invited", "matched", "game_started", "your_turn"],
    seat: int,
    deadline: datetime | None = None,
) -> None:
    change.tell(player_id, type, seat=seat, deadline=deadline)


def tell_of_play(change: Change) -> None:
    kinds, turn = {type(entry.event) for entry in change.entries}, change.match.turn
    people = {seat.number: seat.player_id for seat in change.seats if seat.player_id}
    if GameStarted in kinds:
        for seat, player_id in people.items():
            tell(change, player_id, "game_started", seat)
    can_move = turn.seat in people and not (change.match.bot_on_turn or change.match.pause)
    if kinds & {RoundDealt, TileDiscarded, PauseEnded} and turn.seat is not None and can_move:
        tell(change, people[turn.seat], "your_turn", turn.seat, turn.deadline)
