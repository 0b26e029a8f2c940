"""What the host and the creator may do with a waiting table."""

from games.models import Seat, TableBan
from games.store.changes import Change
from games.store.states import GameState
from games.tables import allowances, invitations, notices, seats, setup, welcome
from games.tables.visiting import need_short_log, visiting
from okeyserver.http.problems import Problem, invalid
from okeyserver.sentences import Sentence
from players.models import Player


def start(game_id: str, player: Player, code: str | None, entropy: str) -> GameState:
    with visiting(game_id, player, code) as change:
        need_host(change, player)
        if entropy:
            seat = change.state.seat_of(player)
            if seat is None:
                raise invalid("entropy", Sentence("Only a seated player can add entropy."))
            seats.give_entropy(change, seat, entropy)
        if not any(seat.player_id for seat in change.seats):
            allowances.need_room(player, only_bots=True, besides=game_id)
        setup.start(change)
    return change.state


def invite(game_id: str, player: Player, code: str | None, invited_id: str, number: int | None) -> GameState:
    """Someone who already has the seat, or its reservation, is not told again."""
    with visiting(game_id, player, code, [invited_id]) as change:
        need_host(change, player)
        need_short_log(change)
        invited = Player.objects.filter(pk=invited_id, banned=False, deleted=False).first()
        if invited is None:
            raise invalid("player", Sentence("There is no such player."))
        held = next((seat.number for seat in change.seats if _holder(seat) == invited.id), None)
        if held is None:
            seat = seats.free_seat(change.seats, invited, number)
            seat.reserved_for = invited
            invitations.send(change, seat, player)
        elif number not in (None, held):
            raise Problem("seat_taken", Sentence("That player already has another seat.", seat=held))
        elif _never_told(kept := change.seats[held]) and welcome.hears_invitation(change.state, invited, player):
            invitations.send(change, kept, player)
    return change.state


def kick(game_id: str, player: Player, code: str | None, number: int, *, ban: bool, expected: str | None) -> GameState:
    """Opens the seat, whether a person, a bot or a reservation holds it."""
    with visiting(game_id, player, code) as change:
        need_host(change, player)
        need_short_log(change)
        seat = change.seats[number]
        holder = _holder(seat)
        if expected not in (None, holder):
            raise Problem("stale", Sentence("That player no longer has that seat.", seat=number))
        if seat.empty and holder is None:
            raise invalid("seat", Sentence("Seat {seat} is already open.", seat=number))
        if ban and holder:
            if holder in (player.id, change.game.creator_id):
                raise invalid("ban", Sentence("You can ban neither yourself nor the table's creator."))
            TableBan.objects.get_or_create(game=change.game, player_id=holder)
        open_seat(change, seat, player, ban=ban)
    return change.state


def open_seat(change: Change, seat: Seat, by: Player, *, ban: bool) -> None:
    told = seat.player_id or seat.invited_id
    if told and told != by.id:
        notices.tell(change, told, "removed", seat.number, ban=ban)
    seat.reserved_for = None
    seats.vacate(change, seat)


def cancel(game_id: str, player: Player, code: str | None) -> None:
    with visiting(game_id, player, code) as change:
        need_host(change, player)
        change.abandon("abandoned")


def need_host(change: Change, player: Player) -> None:
    if player.id not in (change.game.host_id, change.game.creator_id):
        raise Problem("forbidden", Sentence("Only the table's host or its creator may do this."))
    change.need_waiting()


def _never_told(seat: Seat) -> bool:
    return seat.empty and seat.unheard


def _holder(seat: Seat) -> str | None:
    return seat.player_id or seat.reserved_for_id
