"""Tells a player's account about their tables: invitations, matches, hosts, starts, turns and ends."""

from typing import Literal, TypeAlias

from games.engine.events import GameEnded, GameStarted, PauseEnded, RoundDealt, TileDiscarded
from games.engine.sides import is_draw
from games.store.changes import Change

Kind: TypeAlias = Literal[
    "invited", "declined", "removed", "host_changed", "matched", "game_started", "your_turn", "game_ended"
]


def tell(change: Change, player_id: str, type: Kind, seat: int | None, **data: object) -> None:
    change.tell(player_id, type, **{"seat": seat, "deadline": None, **data})


def insiders(change: Change) -> dict[str, int | None]:
    """The seat of each person at the table, and None for a creator who has none."""
    creator = {change.game.creator_id: None} if change.game.creator_id else {}
    return {**creator, **{seat.player_id: seat.number for seat in change.seats if seat.player_id}}


def tell_of_play(change: Change) -> None:
    kinds, match = {type(entry.event) for entry in change.entries}, change.match
    people = {seat.number: player_id for seat in change.seats if (player_id := seat.player_id)}
    if GameStarted in kinds:
        for seat, player_id in people.items():
            tell(change, player_id, "game_started", seat, tournament=change.game.tournament_id)
    turn_began = kinds & {RoundDealt, TileDiscarded, PauseEnded} and not (match.pause or match.bot_on_turn)
    if turn_began and match.turn.seat in people:
        tell(change, people[match.turn.seat], "your_turn", match.turn.seat, deadline=match.turn.deadline)
    if isinstance(end := change.entries[-1].event, GameEnded):
        _tell_of_end(change, end)


def _tell_of_end(change: Change, end: GameEnded) -> None:
    invited = {seat.invited_id: seat.number for seat in change.seats if seat.empty and seat.invited_id}
    for player_id, seat in {**invited, **insiders(change)}.items():
        tell(change, player_id, "game_ended", seat, reason=end.reason, winners=end.winners, draw=is_draw(end.winners))
