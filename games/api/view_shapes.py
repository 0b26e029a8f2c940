"""The view: a game as one caller may see it."""

from datetime import datetime

from msgspec import UNSET, Struct, UnsetType

from games.api.event_shapes import RoundEndedShape
from games.api.move_shapes import MoveShape, shape_of
from games.engine.events import HandKind, Level, Meld, Phase, Scores
from games.engine.match import Match, Status
from games.engine.option import OptionValues
from games.engine.options import VariantId, options_of
from games.engine.sides import is_draw
from games.engine.sights import sight_of
from games.engine.tiles import Tile, Tiles, in_order
from games.engine.visibility import seen_by
from games.models import Seat
from games.models.games import ChatMode
from games.results.forfeits import forfeited_seats
from games.store.log.codec import document_of
from games.store.racks import Rack, rack_of
from games.store.states import GameState
from games.tables import access, welcome
from games.tables.summaries import Visibility
from okeyserver.http.answers import plain_number
from okeyserver.infra.timestamps import moment
from players.api.shapes import PlayerName, name_of
from players.models import Player


class SeatView(Struct):
    """One seat, as everyone sees it."""

    seat: int
    """Its number, from 0 to 3."""
    player: PlayerName | None
    """The person who sits here, or null for a bot or an empty seat."""
    bot: Level | None
    """The bot's level, or null for a person or an empty seat."""
    reserved_for: str | None
    """The id of the player for whom the empty seat is kept."""
    away: bool
    """Whether a bot is playing for its person."""
    score: int
    """Its score in the match."""
    tiles: int = 0
    """How many tiles it holds."""
    discards: Tiles = ()
    """The tiles on its discard pile, with the top one last."""
    taken: Tiles = ()
    """The discards that it has taken in this round."""
    opened: HandKind | UnsetType | None = UNSET
    """In 101, what it has opened with, or null if it has not."""
    fines: int | UnsetType = UNSET
    """In 101, the points of its fines in this round."""


class OpeningNeeded(Struct):
    """What an opening must reach now."""

    points: int
    """The points, for an opening with runs and groups."""
    pairs: int
    """The pairs, for an opening with pairs."""


class RoundView(Struct):
    """The round in play, or the one that has just ended."""

    number: int
    """Its number, from 1."""
    dealer: int
    """The seat that dealt."""
    indicator: Tile
    """The tile that was turned up."""
    okey: Tile
    """The tile that is wild."""
    pile: int
    """How many tiles are in the pile."""
    shown: int | None
    """The seat that showed the indicator's twin, if one did."""
    turn: int | None
    """The seat on turn, or null once the round has ended."""
    phase: Phase
    """Whether that seat is to draw or to discard."""
    deadline: datetime | None
    """When the turn runs out, or once the round has ended, the next deal. It is null with no clock or in a pause."""
    melds: tuple[Meld, ...] | UnsetType = UNSET
    """In 101, the sets on the table."""
    must_use: Tile | UnsetType | None = UNSET
    """In 101, the discard that the seat on turn has taken, and must lay or give back."""
    opening_needed: OpeningNeeded | UnsetType = UNSET
    """In 101, what an opening must reach."""


class OwnView(Struct):
    """What only the player in a seat sees."""

    seat: int
    """Your seat."""
    hand: Tiles
    """Your tiles, in order of colour and number."""
    rack: Rack | None
    """Your tiles as you have arranged them on 30 slots. It is null in a view of the past."""
    legal_moves: list[MoveShape]
    """What you can do now; each can be posted as it stands. In 101, it offers only one of the possible melds."""


class GameView(Struct, kw_only=True):
    """A game as the caller may see it."""

    id: str
    """The game's id."""
    code: str | None
    """The code that lets its holder join. Only the table's own people are told it."""
    watch_code: str | None
    """The code that lets its holder watch. Only the table's own people are told it."""
    creator: bool
    """Whether you created the game."""
    host: str | None
    """The id of the player who runs the waiting table, if anyone does."""
    may_join: bool
    """Whether the table is waiting, and you would be welcome with the code that you sent."""
    variant: VariantId
    """The variant that is played."""
    rules: OptionValues
    """Every option of the variant, as it is played here."""
    status: Status
    """How far the game has come."""
    seq: int
    """The number of the latest event."""
    rated: bool
    """Whether the result changes ratings."""
    stacked: bool
    """Whether its creator chose the decks."""
    imported: bool
    """Whether it came from a file."""
    commitment: str
    """The SHA-256 that fixes the shuffles in advance, in hex."""
    now: datetime
    """The server's time, against which to read the deadlines."""
    created_at: datetime
    """When the game was created."""
    visibility: Visibility
    """Whether anyone may find and watch it."""
    autostart: bool
    """Whether it starts as soon as no seat is open."""
    first_dealer: int
    """The seat that deals first."""
    turn_seconds: int | None
    """The time for a person's whole turn, or null for no clock."""
    bot_delay_ms: int
    """How long a bot waits before each move."""
    break_seconds: float
    """The time between rounds."""
    hints: bool
    """Whether players may ask for hints."""
    chat: ChatMode
    """What the seated may say: any `text`, only ready `phrases`, or nothing when it is `off`."""
    rematch: str | None
    """The id of the next game, once someone has asked for one."""
    paused: bool
    """Whether the game is paused."""
    pause_asked: tuple[int, ...]
    """The seats that ask for a pause."""
    pause_ends_at: datetime | None
    """When the pause ends at the latest."""
    clock_seconds_left: float | None
    """In a pause, what remains of the turn or of the break."""
    rounds_scored: int
    """How many rounds have counted."""
    pot: int
    """The points in the pot, in Çanak."""
    ranks: Scores | None
    """Each seat's place from 1, once the game has ended."""
    winners: tuple[int, ...] | None
    """The seats that won, once the game has ended."""
    draw: bool
    """Whether every side shares first place."""
    forfeits: list[int]
    """The seats that count as last for being absent."""
    tournament: str | None
    """The id of the tournament that it is played in."""
    sealed: bool
    """Other tables are still playing the same deals, so no code lets anyone watch."""
    last_round: RoundEndedShape | None
    """The end of the latest round that has ended."""
    seats: list[SeatView]
    """The four seats, in order."""
    round: RoundView | None
    """The current round, or null before the first deal."""
    you: OwnView | None
    """Your own tiles and moves, or null if you have no seat."""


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
        chat=game.chat_mode,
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
        tournament=game.tournament_id,
        sealed=game.sealed,
        last_round=seen_by(document_of(match.last_round), seat) if match.last_round else None,
        seats=[_seat_view(each, match) for each in shown.seats],
        round=_round_view(match),
        you=None if seat is None else _own_view(match, seat, rack),
    )


def _seat_view(seat: Seat, match: Match) -> SeatView:
    number, player, round, sitter = seat.number, seat.player, match.round, match.sitters[seat.number]
    view = SeatView(
        seat=number,
        player=name_of(player) if player and sitter and not sitter.bot else None,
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
