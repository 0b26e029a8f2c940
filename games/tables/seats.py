"""A waiting table's seats: which are free, who sat in them when, and who hosts."""

from copy import copy

from games.engine.events import SeatLeft
from games.engine.match import Match
from games.models import FormerSitter, Seat
from games.store.changes import Change
from games.store.log import read
from games.store.states import GameState
from games.tables import notices
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player


def free_seat(seats: list[Seat], player: Player, number: int | None) -> Seat:
    """A player's own reserved seat comes first, and binds them: nobody else could fill it."""
    own = [seat for seat in seats if seat.empty and seat.reserved_for_id == player.id]
    free = own or [seat for seat in seats if seat.empty and seat.reserved_for_id is None]
    if number is not None and seats[number] not in free:
        if own:
            raise Problem("seat_taken", Sentence("Another seat is kept for you.", seat=own[0].number))
        raise Problem("seat_taken", Sentence("That seat is taken or kept for someone else.", seat=number))
    if not free:
        raise Problem("game_full", Sentence("No seat is open."))
    return free[0] if number is None else seats[number]


def take(change: Change, seat: Seat, player: Player, entropy: str) -> None:
    change.sit(seat.number)
    seat.player, seat.entropy = player, entropy
    change.save_seat(seat)
    if change.game.host_id is None:
        _make_host(change, player.id)


def give_entropy(change: Change, number: int, entropy: str) -> None:
    change.seats[number].entropy = entropy
    change.save_seat(change.seats[number])


def vacate(change: Change, seat: Seat) -> None:
    leaver = seat.player_id
    if not seat.empty:
        change.stand(seat.number)
    seat.player, seat.bot, seat.entropy = None, "", ""
    change.save_seat(seat)
    if leaver:
        FormerSitter.objects.create(game=change.game, seq=change.match.seq, player_id=leaver)
        hand_over(change, leaver)


def hand_over(change: Change, leaver: str) -> None:
    """If the host has gone, the person who has sat longest takes over, or else `take` picks the next to sit."""
    if change.game.host_id == leaver:
        since = {getattr(entry.event, "seat", None): entry.seq for entry in read.seatings(change.game.id)}
        people = sorted((since[seat.number], seat.player_id) for seat in change.seats if seat.player_id)
        _make_host(change, people[0][1] if people else None)


def as_it_was(state: GameState, past: Match) -> GameState:
    """The game with the people who sat there at an earlier seq. A former sitter who is not on record is nobody."""
    if past.status != "waiting":
        return GameState(state.game, state.seats, past)
    later = (entry for entry in reversed(read.seatings(state.game.id)) if entry.seq > past.seq)
    next_left = {entry.event.seat: entry.seq for entry in later if isinstance(entry.event, SeatLeft)}
    rows = FormerSitter.objects.filter(game=state.game, seq__in=next_left.values()).select_related("player")
    former, seats = {row.seq: row.player for row in rows}, [copy(seat) for seat in state.seats]
    for seat in seats:
        if past.sitters[seat.number] is None:
            seat.player = None
        elif seat.number in next_left:
            seat.player = former.get(next_left[seat.number])
    return GameState(state.game, seats, past)


def _make_host(change: Change, player_id: str | None) -> None:
    change.game.host_id, change.reseated = player_id, True
    change.game.save(update_fields=["host"])
    for other, seat in notices.insiders(change).items():
        notices.tell(change, other, "host_changed", seat, host=player_id)
