"""What a new block does to the tables that are still waiting. A game in play goes on."""

from django.db import transaction

from games.models import Membership, Ticket
from games.store.changes import Change, changing
from games.tables import access, hosting, invitations
from players.models import Player


def part(blocker: Player, blocked: Player) -> None:
    with transaction.atomic():
        # A match that is being made from the ticket holds this lock. So none is made once the block has been answered.
        list(Ticket.objects.select_for_update().filter(player=blocker))
    waiting = Membership.objects.filter(status="waiting")
    shared = waiting.filter(player=blocker, game__in=waiting.filter(player=blocked).values("game"))
    for game_id in shared.values_list("game", flat=True):
        with transaction.atomic(), changing(game_id) as change:
            if change.match.status == "waiting":
                _part_at(change, blocker, blocked)


def _part_at(change: Change, blocker: Player, blocked: Player) -> None:
    """The blocked player sees an ordinary kick, or an ordinary refusal of their invitation."""
    game = change.game
    if game.host_id == blocker.id:
        for seat in change.seats:
            if blocked.id in (seat.player_id, seat.reserved_for_id):
                hosting.open_seat(change, seat, blocker, ban=False)
    elif blocked.id in (game.host_id, game.creator_id) and access.is_invited(change.state, blocker):
        invitations.decline(change, blocker)
