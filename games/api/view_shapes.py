"""The view: a game as one caller may see it."""

from datetime import datetime
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from games.api.event_shapes import RoundEndedShape
from games.api.move_shapes import MoveShape, shape_of
from games.engine.events import HandKind, Level, Meld, Phase, Scores
from games.engine.match import Match, Status
from games.engine.option import OptionValues
from games.engine.options import options_of
from games.engine.sides import is_draw
from games.engine.sights import sight_of
from games.engine.tiles import Tile, Tiles, in_order
from games.engine.visibility import seen_by
from games.models import Seat
from games.results.ratings import forfeited_seats
from games.store.log.codec import document_of
from games.store.racks import Rack, rack_of
from games.store.states import GameState
from games.tables import access, welcome
from okeyserver.http.answers import plain_number
from okeyserver.infra.timestamps import moment
from players.api.shapes import PlayerName, name_of
from players.models import Player

Visibility = Literal["public", "private"]


class SeatView(Struct):
    """`player` and `bot` are both null while the seat is empty. `opened` and `fines` are for 101."""

    seat: int
    player: PlayerName | None
    bot: Level | None
    reserved_for: str | None
    away: bool
    score: int
    tiles: int = 0
    discards: Tiles = ()
    taken: Tiles = ()
    opened: HandKind | UnsetType | None = UNSET
    fines: int | UnsetType = UNSET


class OpeningNeeded(Struct):
    points: int
    pairs: int


class RoundView(Struct):
    """Once the round has ended, `turn` is null and `deadline` is the next deal. The last three are for 101."""

    number: int
    dealer: int
    indicator: Tile
    okey: Tile
    pile: int
    shown: int | None
    turn: int | None
    phase: Phase
    deadline: datetime | None
    melds: tuple[Meld, ...] | UnsetType = UNSET
    must_use: Tile | UnsetType | None = UNSET
    opening_needed: OpeningNeeded | UnsetType = UNSET


class OwnView(Struct):
    seat: int
    hand: Tiles
    rack: Rack | None
    legal_moves: list[MoveShape]


class GameView(Struct, kw_only=True):
    """A game as the caller may see it. `creator` is true for its creator; `rematch` is the next game's id.

    `may_join` says that the table is waiting, and that the caller would be welcome with the code that they sent.
    While it is `paused`, the round has no `deadline`, and `clock_seconds_left` is what remains of the turn or break.
    """

    id: str
    code: str | None
    watch_code: str | None
    creator: bool
    host: str | None
    may_join: bool
    variant: str
    rules: OptionValues
    status: Status
    seq: int
    rated: bool
    stacked: bool
    imported: bool
    commitment: str
    now: datetime
    created_at: datetime
    visibility: Visibility
    autostart: bool
    first_dealer: int
    turn_seconds: int | None
    bot_delay_ms: int
    break_seconds: float
    hints: bool
    rematch: str | None
    paused: bool
    pause_asked: tuple[int, ...]
    pause_ends_at: datetime | None
    clock_seconds_left: float | None
    rounds_scored: int
    pot: int
    ranks: Scores | None
    winners: tuple[int, ...] | None
    draw: bool
    forfeits: list[int]
    last_round: RoundEndedShape | None
    seats: list[SeatView]
    round: RoundView | None
    you: OwnView | None


def view_of(state: GameState, player: Player | None, code: str | None = None) -> GameView:
    seat = state.seat_of(player)
    rack = None if seat is None else rack_of(state.game, state.match, seat)
    return _view(state, player, state, seat, rack, may_join=welcome.may_join(state, player, code))


def past_view_of(state: GameState, player: Player | None, past: GameState, seat: int | None) -> GameView:
    return _view(state, player, past, seat, None, may_join=False)


def _view(
    state: GameState, player: Player | None, shown: GameState, seat: int | None, rack: Rack | None, *, may_join: bool
) -> GameView:
    game, match, insider = state.game, shown.match, access.is_insider(state, player)
    clock_left = match.pause.clock_left if match.pause else None
    return GameView(
        id=game.id,
        code=game.code if insider else None,
        watch_code=game.watch_code if insider else None,
        creator=player is not None and player.id == game.creator_id,
        host=game.host_id,
        may_join=may_join,
        variant=match.variant,
        rules=options_of(match.rules),
        status=match.status,
        seq=match.seq,
        rated=game.rated,
        stacked=game.stacked,
        imported=game.imported,
        commitment=match.commitment,
        now=moment() + game.ahead,
        created_at=game.created_at,
        visibility="public" if game.visibility == "public" else "private",
        autostart=game.autostart,
        first_dealer=game.first_dealer,
        turn_seconds=game.turn_seconds,
        bot_delay_ms=game.bot_delay_ms,
        break_seconds=plain_number(game.break_seconds),
        hints=game.hints,
        rematch=game.rematch or None,
        paused=match.pause is not None,
        pause_asked=match.pause_asked,
        pause_ends_at=match.pause.ends_at if match.pause else None,
        clock_seconds_left=None if clock_left is None else plain_number(clock_left.total_seconds()),
        rounds_scored=match.rounds_scored,
        pot=match.pot,
        ranks=match.ranks,
        winners=match.winners,
        draw=is_draw(match.winners),
        forfeits=forfeited_seats(game, match),
        last_round=seen_by(document_of(match.last_round), seat) if match.last_round else None,
        seats=[_seat_view(each, match) for each in shown.seats],
        round=_round_view(match),
        you=None if seat is None else _own_view(match, seat, rack),
    )


def _seat_view(seat: Seat, match: Match) -> SeatView:
    number, round, sitter = seat.number, match.round, match.sitters[seat.number]
    view = SeatView(
        seat=number,
        player=name_of(seat.player) if seat.player and sitter and not sitter.bot else None,
        bot=sitter.bot if sitter else None,
        reserved_for=None if sitter else seat.reserved_for_id,
        away=sitter.away if sitter else False,
        score=match.scores[number],
    )
    if round:
        view.tiles, view.discards, view.taken = len(round.hands[number]), round.discards[number], round.taken[number]
    if round and round.board:
        view.opened, view.fines = round.board.opened[number], round.board.fines[number]
    return view


def _round_view(match: Match) -> RoundView | None:
    round, turn = match.round, match.turn
    if round is None:
        return None
    view = RoundView(
        round.number,
        round.dealer,
        round.indicator,
        round.okey,
        len(round.pile),
        round.shown,
        turn.seat,
        turn.phase,
        turn.deadline,
    )
    if board := round.board:
        view.melds, view.must_use = board.melds, board.must_use
        view.opening_needed = OpeningNeeded(board.points_needed, board.pairs_needed)
    return view


def _own_view(match: Match, seat: int, rack: Rack | None) -> OwnView:
    if match.round is None:
        return OwnView(seat, (), rack, [])
    sight = sight_of(match, seat)
    return OwnView(seat, in_order(sight.hand), rack, [shape_of(move) for move in sight.legal_moves])
