"""Moves a guest's ticket, seats and games to the account that they have logged in to.

Each game moves in a transaction of its own, with all that it has counted. So the work can stop anywhere, or run twice.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.models import Entrant, FormerSitter, Membership, Seat, TableBan, Ticket
from games.models.games import UNFINISHED
from games.results import crediting
from games.store.changes import Change, changing
from games.tables import lobby, welcome
from players.models import Player

BATCH = 25


def bring_games(guest: Player, account: Player) -> bool:
    """One batch, unfinished games first. True if there may be more."""
    # First, since a match that is being made from the ticket holds its lock until that game is there to be found.
    _bring_ticket(guest, account)
    both_sit = Q(role="seated") & Q(Exists(Seat.objects.filter(game=OuterRef("game"), player=account)))
    # A tournament's games follow the entry, which has moved by now unless the account has one of its own.
    entry_stayed = Exists(Entrant.objects.filter(tournament=OuterRef("game__tournament"), player=guest))
    moving = Membership.objects.filter(~both_sit, ~entry_stayed, player=guest)
    games = moving.alias(unfinished=Q(status__in=UNFINISHED))
    batch = list(games.order_by("-unfinished", "-created_at").values_list("game", flat=True)[:BATCH])
    for game_id in batch:
        with transaction.atomic(), changing(game_id) as change:
            _bring_game(change, guest, account)
    bans = TableBan.objects.filter(player=guest).values_list("game", flat=True)
    TableBan.objects.bulk_create([TableBan(game_id=game, player=account) for game in bans], ignore_conflicts=True)
    FormerSitter.objects.filter(player=guest).update(player=account)
    return len(batch) == BATCH


@transaction.atomic
def _bring_ticket(guest: Player, account: Player) -> None:
    """A search that the account has begun itself goes on instead."""
    both = [guest.id, account.id]
    list(Player.objects.filter(pk__in=both).order_by("pk").select_for_update(no_key=True))
    tickets = Ticket.objects.order_by("pk").select_for_update().in_bulk(both)
    if guest.id in tickets and (account.id not in tickets or tickets[account.id].game_id):
        Ticket.objects.filter(player=account).delete()
        Ticket.objects.filter(player=guest).update(player=account)


def _bring_game(change: Change, guest: Player, account: Player) -> None:
    game, state = change.game, change.state
    if state.seat_of(guest) is not None and state.seat_of(account) is not None:
        return
    if state.match.status == "waiting" and welcome.objection(state, account, game.code):
        lobby.remove(change, guest)
    elif state.seat_of(guest) is not None:
        crediting.transfer(state, guest.id, account.id)
    for seat in change.seats:
        if guest.id in (seat.player_id, seat.reserved_for_id):
            seat.player = account if seat.player_id == guest.id else seat.player
            seat.reserved_for = account if seat.reserved_for_id == guest.id else seat.reserved_for
            change.save_seat(seat)
    theirs = [seat for seat in change.seats if account.id in (seat.player_id, seat.reserved_for_id)]
    for spare in sorted(theirs, key=lambda seat: seat.empty)[1:]:
        spare.reserved_for = None
        change.save_seat(spare)
    game.creator_id = account.id if game.creator_id == guest.id else game.creator_id
    game.host_id = account.id if game.host_id == guest.id else game.host_id
    game.save(update_fields=["creator", "host"])
    change.reseated = True
