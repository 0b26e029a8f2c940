"""A seat's moves, and its rack."""

from django.db import transaction

from games.engine.events import Fined, HandKind
from games.engine.moves import Move
from games.engine.table import Table
from games.store import racks, states
from games.store.changes import changing
from games.store.decks import StoredDecks
from games.store.racks import Rack
from games.store.states import GameState
from games.tables import access
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player
from players.refusals import need_active


def move(
    game_id: str, player: Player, code: str | None, move: Move, expected_seq: int | None, slot: int | None
) -> GameState:
    with changing(game_id) as change:
        _judge(change, _seat(change.state, player, code), move, expected_seq)
        change.rack_slot = slot
    return change.state


def try_move(
    game_id: str, player: Player, code: str | None, move: Move, expected_seq: int | None
) -> tuple[int, list[Fined]]:
    """The player's seat, and the fines that the move would bring. Nothing else gets out: it could be a hidden tile."""
    state = states.load(game_id)
    table = Table(state.match, state.game.updated_at, StoredDecks(game_id))
    seat = _seat(state, player, code)
    _judge(table, seat, move, expected_seq)
    return seat, [entry.event for entry in table.entries if isinstance(entry.event, Fined)]


def arrange(game_id: str, player: Player, code: str | None, layout: Rack | HandKind) -> Rack:
    """Stores the player's own layout, or sorts their hand."""
    with transaction.atomic(), changing(game_id) as change:
        seat = _seat(change.state, player, code)
        if change.match.round is None:
            raise Problem("not_started", Sentence("You have no tiles until the game starts."))
        rack = racks.sorted_rack(change.match, seat, layout) if isinstance(layout, str) else layout
        racks.check(rack, change.match.round.hands[seat])
        change.game.racks[str(seat)] = rack
        change.game.save(update_fields=["racks"])
    return rack


def _seat(state: GameState, player: Player, code: str | None) -> int:
    access.need_access(state, player, code)
    seat = state.need_seat(player)
    # As read under the game's lock: a move that a ban has overtaken must not take the seat back from its stand-in.
    need_active(state.seats[seat].player or player)
    return seat


def _judge(table: Table, seat: int, move: Move, expected_seq: int | None) -> None:
    match = table.match
    if expected_seq is not None and not match.moved_seq <= expected_seq <= match.seq:
        raise Problem(
            "stale",
            Sentence("The table moved on before that arrived. Look again.", expected_seq=expected_seq, seq=match.seq),
        )
    table.play(seat, move)
