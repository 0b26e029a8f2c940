"""Judges the moves of 101."""

from games.engine import turns
from games.engine.events import (
    Event,
    GameReason,
    HandKind,
    MoveEvent,
    Scores,
    TileDiscarded,
    TileReturned,
)
from games.engine.match import Match
from games.engine.moves import Discard, Draw, Finish, Move, Refusal, Return, Show
from games.engine.options import YuzbirRules
from games.engine.referee import Outcome
from games.engine.round import Round
from games.engine.shuffle import LAST_ROUND
from games.engine.sight import Sight
from games.engine.tiles import Tile, Tiles, in_order
from games.engine.yuzbir import legal, scoring
from games.engine.yuzbir.board import Board
from games.engine.yuzbir.fines import fines_for
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.solver import best_pairs, best_sets, left_over
from games.engine.yuzbir.timeout import harmless_move
from okeyserver.sentences import Sentence


def finish_of(round: Round) -> scoring.Finish | None:
    """How a round of 101 was finished, if anyone went out."""
    if () not in round.hands:
        return None
    seat = round.hands.index(())
    return scoring.Finish.of(_board(round), seat, round.discards[seat][-1], round.okey)


class YuzbirReferee:
    dealer_tiles = 22
    other_tiles = 21
    pot_growth = 0
    low_wins = True

    def __init__(self, rules: YuzbirRules) -> None:
        self.rules = rules

    def judge(self, match: Match, seat: int, move: Move) -> tuple[MoveEvent, *tuple[Event, ...]]:
        round = match.dealt
        position = Position(self.rules, seat, round.okey, round.hands[seat], _board(round))
        event = self._move(match, position, move)
        return (event, *fines_for(position, event))

    def _move(self, match: Match, position: Position, move: Move) -> MoveEvent:
        seat, board = position.seat, position.board
        if isinstance(move, Show):
            raise Refusal("invalid", Sentence("101 has no show."))
        if isinstance(move, Finish):
            raise Refusal("invalid", Sentence("101 has no finish move: discarding your last tile finishes."))
        if isinstance(move, Draw):
            if board.gave_back and move.source == "discard":
                raise Refusal("nothing_to_take", Sentence("You gave that tile back; draw from the pile."))
            return turns.draw(match, seat, move.source)
        if isinstance(move, Return):
            if board.must_use is None:
                raise Refusal("wrong_phase", Sentence("Only a discard that you have just taken can be given back."))
            return TileReturned(seat, board.must_use)
        turns.need_phase(match, "discard")
        if not isinstance(move, Discard):
            return position.judge(move)
        position.need_tiles((move.tile,))
        position.need_taken_tile_among(())
        return TileDiscarded(seat, move.tile)

    def outcome(self, match: Match, event: MoveEvent) -> Outcome | None:
        round, board = match.dealt, _board(match.dealt)
        if board.opened.count("pairs") == 4:
            return Outcome("void")
        finish = finish_of(round)
        if not isinstance(event, TileDiscarded) or (finish is None and round.pile):
            return None
        lines = scoring.round_lines(round.hands, round.okey, board, finish, self.rules)
        return Outcome("finish", finish.seat, lines) if finish else Outcome("pile_empty", None, lines)

    def match_end(self, scores: Scores, deals: int, rounds_scored: int) -> GameReason | None:
        if self.rules.score_limit is not None and max(scores) >= self.rules.score_limit:
            return "score"
        return "rounds" if rounds_scored >= self.rules.rounds or deals >= LAST_ROUND else None

    def legal_moves(self, sight: Sight) -> tuple[Move, ...]:
        position = Position.of(sight)
        if sight.phase == "draw":
            return (Draw("pile"),) if position.board.gave_back else turns.draws(sight)
        return (*legal.lays(position), *((Return(),) if position.board.must_use else turns.discards(sight)))

    def timeout_move(self, sight: Sight) -> Move:
        if sight.phase == "draw":
            return Draw("pile")
        return harmless_move(Position.of(sight))

    def arrange(self, hand: Tiles, okey: Tile, kind: HandKind) -> tuple[tuple[Tiles, ...], Tiles]:
        melds = best_pairs(hand, okey) if kind == "pairs" else best_sets(hand, okey)
        return tuple(meld.tiles for meld in melds), in_order(left_over(hand, melds))


def _board(round: Round) -> Board:
    assert round.board is not None
    return round.board
