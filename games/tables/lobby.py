"""Coming to a table and leaving it."""

from contextlib import suppress

from django.db import transaction

from games.engine.moves import Refusal
from games.models import Seat
from games.store.changes import Change, changing
from games.store.states import GameState
from games.tables import access, allowances, hosting, invitations, matchmaking, seats, setup, welcome
from games.tables.visiting import need_short_log, visiting
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player


def join(game_id: str, player: Player, code: str | None, number: int | None = None, entropy: str = "") -> GameState:
    with visiting(game_id, player, code) as change:
        seated = change.state.seat_of(player)
        if seated is None:
            welcome.need_welcome(change.state, player, code)
            change.need_waiting()
            seat = seats.free_seat(change.seats, player, number)
            allowances.need_room(player, besides=game_id)
            if seat.reserved_for_id:
                invitations.accept(change, player)
            seats.take(change, seat, player, entropy)
            setup.start_if_full(change)
        elif entropy and change.match.status == "waiting":
            seats.give_entropy(change, seated, entropy)
    return change.state


def leave(game_id: str, player: Player, code: str | None) -> GameState:
    with visiting(game_id, player, code) as change:
        need_short_log(change)
        invited = change.match.status == "waiting" and access.is_invited(change.state, player)
        if invited and change.state.seat_of(player) is None:
            invitations.decline(change, player)
        else:
            _leave(change, change.state.need_seat(player))
    return change.state


def resume(game_id: str, player: Player, code: str | None) -> GameState:
    with visiting(game_id, player, code) as change:
        change.set_away(change.state.need_seat(player), False)
    return change.state


def abandon(game_id: str, player: Player, code: str | None) -> GameState:
    """For the only person in a game, or the creator of one that has none."""
    with visiting(game_id, player, code) as change:
        if player.id != change.game.creator_id:
            change.state.need_seat(player)
        change.need_unfinished()
        if change.game.tournament_id:
            raise Problem("forbidden", Sentence("A tournament's game is played to its end."))
        if change.game.rated or any(seat.player_id not in (None, player.id) for seat in change.seats):
            raise Problem("forbidden", Sentence("You can end only an unrated game in which no other person sits."))
        if change.match.status == "waiting":
            hosting.need_host(change, player)
        change.abandon("abandoned")
    return change.state


def remove_departed(player: Player) -> None:
    """Takes a deleted or banned player out of every unfinished game, and frees the seats kept for them."""
    # First, since a match that is being made from their ticket holds its lock until that game is there to be found.
    matchmaking.withdraw(player)
    unheard = Seat.objects.filter(reserved_for=player, unheard=True, game__status="waiting").values_list("game")
    for (game_id,) in allowances.unfinished(player).values_list("game").union(unheard):
        # A game that has ended since it was listed needs nothing.
        with suppress(Refusal), transaction.atomic(), changing(game_id) as change:
            change.need_unfinished()
            remove(change, player)


def remove(change: Change, player: Player) -> None:
    waiting = change.match.status == "waiting"
    if waiting:
        invitations.decline(change, player)
    if (seat := change.state.seat_of(player)) is not None:
        _leave(change, seat)
    elif waiting:
        seats.hand_over(change, player.id)


def _leave(change: Change, number: int) -> None:
    if change.match.status == "waiting":
        seats.vacate(change, change.seats[number])
    else:
        change.set_away(number, True)
