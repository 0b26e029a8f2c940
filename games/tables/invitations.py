"""Keeping a seat for one player."""

from games.models import FormerSitter, Seat
from games.store.changes import Change
from games.tables import notices, welcome
from okeyserver.http.quotas import Quota
from players.models import Player

INVITATIONS = Quota("invitations", 200, 3600, "invitations that were not accepted", per="player")
# As many as a player may have unfinished games, so a host whose invitations are accepted never meets it.
TO_ONE_PLAYER = Quota(
    "invitations_to_one_player", 20, 3600, "invitations that one player did not accept", per="pair of players"
)


def send(change: Change, seat: Seat, sender: Player) -> None:
    """For a seat that has just been reserved. An invitation is as good as the join code."""
    assert seat.reserved_for is not None
    seat.unheard = not welcome.hears_invitation(change.state, seat.reserved_for, sender)
    TO_ONE_PLAYER.spend(f"{sender.id} {seat.reserved_for_id}")
    INVITATIONS.spend(sender.id)
    change.save_seat(seat)
    if seat.invited_id:
        notices.tell(change, seat.invited_id, "invited", seat.number, **{"from": sender.id})


def accept(change: Change, player: Player) -> None:
    """A seat stays reserved when its player stands up, so sitting down again is not another acceptance."""
    host_id = change.game.host_id
    if host_id and not FormerSitter.objects.filter(game=change.game, player=player).exists():
        TO_ONE_PLAYER.refund(f"{host_id} {player.id}")
        INVITATIONS.refund(host_id)


def decline(change: Change, player: Player) -> None:
    for seat in change.seats:
        if seat.reserved_for_id == player.id:
            seat.reserved_for = None
            change.save_seat(seat)
            if seat.empty:
                change.decline(seat.number)
                for other in notices.insiders(change).keys() - {player.id}:
                    notices.tell(change, other, "declined", seat.number, player=player.id)
