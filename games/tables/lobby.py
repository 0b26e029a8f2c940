"""Coming to a table and leaving it."""

from contextlib import suppress

from django.db import transaction

from games.engine.moves import Refusal
from games.models import Game, Seat
from games.store import states
from games.store.changes import Change, changing
from games.store.states import GameState
from games.tables import access, allowances, matchmaking, setup
from games.tables.codes import plain_code
from games.tables.setup import Place
from games.tables.visiting import need_short_log, visiting
from okeyserver.http.problems import Problem, invalid
from okeyserver.sentences import Sentence
from players.models import Player

_KEPT_FOR_REMATCH = (
    "variant",
    "visibility",
    "bot_delay_ms",
    "break_seconds",
    "turn_seconds",
    "turn_seconds_chosen",
    "hints",
    "hints_chosen",
)


def join(game_id: str, player: Player, code: str | None, number: int | None = None, entropy: str = "") -> GameState:
    with visiting(game_id, player, code) as change:
        seated = change.state.seat_of(player)
        if seated is None:
            _need_welcome(change, player, code)
            change.need_waiting()
            seat = _free_seat(change.seats, player, number)
            allowances.need_room(player, besides=game_id)
            change.sit(seat.number)
            seat.player, seat.entropy = player, entropy
            change.save_seat(seat)
            setup.start_if_full(change)
        elif entropy and change.match.status == "waiting":
            _give_entropy(change, seated, entropy)
    return change.state


def start(game_id: str, player: Player, code: str | None, entropy: str) -> GameState:
    with visiting(game_id, player, code) as change:
        _need_host(change, player)
        if entropy:
            seat = change.state.seat_of(player)
            if seat is None:
                raise invalid("entropy", Sentence("Only a seated player can add entropy."))
            _give_entropy(change, seat, entropy)
        if not any(seat.player_id for seat in change.seats):
            allowances.need_room(player, only_bots=True, besides=game_id)
        setup.start(change)
    return change.state


def kick(game_id: str, player: Player, code: str | None, number: int) -> GameState:
    """Opens the seat, whether a person, a bot or a reservation holds it."""
    with visiting(game_id, player, code) as change:
        _need_host(change, player)
        need_short_log(change)
        seat = change.seats[number]
        if seat.empty and seat.reserved_for_id is None:
            raise invalid("seat", Sentence("Seat {seat} is already open.", seat=number))
        seat.reserved_for = None
        _vacate(change, seat)
    return change.state


def cancel(game_id: str, player: Player, code: str | None) -> None:
    with visiting(game_id, player, code) as change:
        _need_host(change, player)
        change.abandon("abandoned")


def leave(game_id: str, player: Player, code: str | None) -> GameState:
    with visiting(game_id, player, code) as change:
        need_short_log(change)
        invited = change.match.status == "waiting" and access.is_invited(change.state, player)
        if invited and change.state.seat_of(player) is None:
            _decline(change, player)
        else:
            _leave(change, change.state.need_seat(player))
    return change.state


def resume(game_id: str, player: Player, code: str | None) -> GameState:
    with visiting(game_id, player, code) as change:
        change.set_away(change.state.need_seat(player), False)
    return change.state


def rematch(game_id: str, player: Player, code: str | None) -> tuple[GameState, bool]:
    """The new game, and whether this call created it."""
    # Seats are final once a game has started, so they can be read before its lock.
    people = [seat.player_id for seat in states.seats_of(game_id) if seat.player_id]
    with visiting(game_id, player, code, people) as change:
        old = change.game
        change.state.need_seat(player)
        if not change.match.over:
            raise Problem("not_ended", Sentence("A rematch follows the end of the game."))
        # One that was called off before it started does not use the rematch up.
        offered = Game.objects.filter(pk=old.rematch).exclude(status="abandoned", round=None).first()
        if offered:
            return join(offered.id, player, offered.code), False
        allowances.need_room(player)
        settings = {name: getattr(old, name) for name in _KEPT_FOR_REMATCH}
        game = Game(creator=player, first_dealer=setup.random_dealer(), **settings)
        old.rematch = game.id
        old.save(update_fields=["rematch"])
        return setup.create(game, change.match.rules, _same_places(change.state, player)), True


def remove_departed(player: Player) -> None:
    """Takes a deleted or banned player out of every unfinished game, and frees the seats kept for them."""
    # First, since a match that is being made from their ticket holds its lock until that game is there to be found.
    matchmaking.withdraw(player)
    for game_id in allowances.unfinished(player).values_list("game", flat=True):
        # A game that has ended since it was listed needs nothing.
        with suppress(Refusal), transaction.atomic(), changing(game_id) as change:
            change.need_unfinished()
            waiting = change.match.status == "waiting"
            if waiting:
                _decline(change, player)
            if (seat := change.state.seat_of(player)) is not None:
                _leave(change, seat)
            if waiting and change.game.creator_id == player.id:
                change.abandon("abandoned")


def _need_host(change: Change, player: Player) -> None:
    if change.game.creator_id != player.id:
        raise Problem("forbidden", Sentence("Only the game's creator may do this."))
    change.need_waiting()


def _need_welcome(change: Change, player: Player, code: str | None) -> None:
    game = change.game
    known = access.is_insider(change.state, player) or access.is_invited(change.state, player)
    if not (game.visibility == "public" or known or plain_code(code) == game.code):
        raise Problem(
            "forbidden", Sentence("Sitting at a private table takes its join code; a watch code only shows it.")
        )


def _free_seat(seats: list[Seat], player: Player, number: int | None) -> Seat:
    """A player's own reserved seat comes first, and binds them: nobody else could fill it."""
    own = [seat for seat in seats if seat.empty and seat.reserved_for_id == player.id]
    free = own or [seat for seat in seats if seat.empty and seat.reserved_for_id is None]
    if number is not None and seats[number] not in free:
        if own:
            raise Problem("seat_taken", Sentence("Seat {seat} is kept for you.", seat=own[0].number))
        raise Problem("seat_taken", Sentence("Seat {seat} is taken or kept for someone else.", seat=number))
    if not free:
        raise Problem("game_full", Sentence("No seat is open."))
    return free[0] if number is None else seats[number]


def _give_entropy(change: Change, number: int, entropy: str) -> None:
    change.seats[number].entropy = entropy
    change.save_seat(change.seats[number])


def _leave(change: Change, number: int) -> None:
    if change.match.status == "waiting":
        _vacate(change, change.seats[number])
    else:
        change.set_away(number, True)


def _decline(change: Change, player: Player) -> None:
    for seat in change.seats:
        if seat.reserved_for_id == player.id:
            seat.reserved_for = None
            change.save_seat(seat)


def _vacate(change: Change, seat: Seat) -> None:
    if not seat.empty:
        change.stand(seat.number)
    seat.player, seat.bot, seat.entropy = None, "", ""
    change.save_seat(seat)


def _same_places(state: GameState, caller: Player) -> list[Place]:
    people = Player.objects.filter(banned=False, deleted=False).in_bulk([seat.player_id for seat in state.seats])
    places = []
    for seat, sitter in zip(state.seats, state.match.sitters, strict=True):
        person = people.get(seat.player_id)
        places.append(Place(person if person == caller else None, person, sitter.bot if sitter else None))
    return places
