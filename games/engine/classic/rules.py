"""Judges the moves of Classic and its presets."""

from games.engine import turns
from games.engine.classic import scoring
from games.engine.classic.solver import Solver, solver_for
from games.engine.events import (
    GameReason,
    HandFinished,
    HandKind,
    IndicatorShown,
    Line,
    MoveEvent,
    Scores,
    TileDiscarded,
)
from games.engine.match import Match
from games.engine.moves import Discard, Draw, Finish, Move, Refusal, Show
from games.engine.options import ClassicRules
from games.engine.referee import Outcome
from games.engine.round import Round
from games.engine.sides import scored, side
from games.engine.sight import Sight
from games.engine.tiles import Tile, Tiles, in_order, without
from okeyserver.sentences import Sentence

# Everybody's first draw and throw are among so many acts.
_FIRST_LAP = 8


class ClassicReferee:
    other_tiles = 14
    low_wins = False

    def __init__(self, rules: ClassicRules) -> None:
        self.rules = rules
        self.dealer_tiles = 15 if rules.dealer_extra_tile else 14
        self.pot_growth = rules.pot_growth

    def judge(self, match: Match, seat: int, move: Move) -> tuple[MoveEvent]:
        if isinstance(move, Draw):
            return (turns.draw(match, seat, move.source),)
        if isinstance(move, Show):
            return (self._show(match, seat),)
        if not isinstance(move, Discard | Finish):
            raise Refusal(
                "invalid", Sentence("{move} is a move of 101, not of {variant}.", move=move.TYPE, variant=match.variant)
            )
        turns.need_phase(match, "discard")
        turns.need_tile(match, seat, move.tile)
        if isinstance(move, Finish):
            return (self._finish(match.dealt, seat, move.tile),)
        return (TileDiscarded(seat, move.tile),)

    def outcome(self, match: Match, event: MoveEvent) -> Outcome | None:
        if isinstance(event, HandFinished):
            return self._won(match, event)
        if isinstance(event, IndicatorShown) and scoring.ends_match(match.scores, self.rules):
            return Outcome("match_over")
        if isinstance(event, TileDiscarded):
            if match.dealt.throws >= self.rules.turn_limit:
                return Outcome("turn_limit")
            if not match.dealt.pile and not self.rules.reshuffle:
                return Outcome("pile_empty")
        return None

    def match_end(self, scores: Scores, deals: int, rounds_scored: int) -> GameReason | None:
        if scoring.ends_match(scores, self.rules):
            return "score"
        return "rounds" if deals >= self.rules.max_rounds else None

    def legal_moves(self, sight: Sight) -> tuple[Move, ...]:
        may_show = sight.indicator in sight.hand and not self._bars_show(sight, sight.seat, sight.hand)
        show = (Show(),) if may_show else ()
        if sight.phase == "draw":
            return (*turns.draws(sight), *show)
        finishes = self._solver(sight.okey).finishes(sight.hand)
        return (*turns.discards(sight), *map(Finish, in_order(finishes)), *show)

    def timeout_move(self, sight: Sight) -> Move:
        if sight.phase == "draw":
            return Draw("pile")
        solver = self._solver(sight.okey)

        def harm(tile: Tile) -> tuple[int, int]:
            kept = without(sight.hand, tile)
            sets, pairs = solver.sets_distance(kept), solver.pairs_distance(kept)
            return (sets if pairs is None else min(sets, pairs), sets)

        # Newest first: where it costs nothing, the hand stays as its owner left it.
        plain = [tile for tile in reversed(sight.hand) if not scoring.is_okey(tile, sight.okey, self.rules)]
        return Discard(min(plain, key=harm))

    def arrange(self, hand: Tiles, okey: Tile, kind: HandKind) -> tuple[tuple[Tiles, ...], Tiles]:
        arrangement = self._solver(okey).arrange(hand, kind)
        return arrangement.sets, arrangement.rest

    def _solver(self, okey: Tile) -> Solver:
        rules = self.rules
        return solver_for(okey, wrap=rules.wrap, false_jokers_wild=rules.false_jokers_wild, pairs=rules.pairs)

    def _show(self, match: Match, seat: int) -> IndicatorShown:
        round = match.dealt
        if why := self._bars_show(round, seat, round.hands[seat]):
            raise Refusal("cannot_show", why)
        if round.indicator not in round.hands[seat]:
            raise Refusal(
                "cannot_show", Sentence("You do not hold the indicator's twin, {tile}.", tile=round.indicator)
            )
        lines = scoring.show_losses(match.scores, seat, self.rules)
        return IndicatorShown(seat, round.indicator, scored(match.scores, lines), lines)

    def _bars_show(self, round: Round | Sight, seat: int, hand: Tiles) -> Sentence | None:
        """Why the seat could not show the twin now, even if it held it."""
        if not self.rules.show:
            return Sentence("The indicator is not shown at this table.")
        done = {act.did for act in round.history[:_FIRST_LAP] if act.seat == seat}
        if not self.rules.late_show and (done or round.shown == seat):
            return Sentence("The indicator can be shown only as your first move of the round.")
        if round.shown == seat:
            return Sentence("You have already shown the indicator.")
        if "threw" in done:
            return Sentence("The indicator can be shown only before your first throw of the round.")
        # There is only one twin, and a tile just received is the last of the hand.
        if done and hand[-1] == round.indicator:
            return Sentence("{tile} was not dealt to you, so you cannot show it.", tile=round.indicator)
        return None

    def _finish(self, round: Round, seat: int, tile: Tile) -> HandFinished:
        solver, kept = self._solver(round.okey), without(round.hands[seat], tile)
        kind = solver.win(kept)
        if kind is None:
            if self.rules.pairs:
                detail = Sentence(
                    "Without {tile}, your 14 tiles are not all in runs and groups, nor seven pairs.", tile=tile
                )
            else:
                detail = Sentence("Without {tile}, your 14 tiles are not all in runs and groups.", tile=tile)
            raise Refusal("not_a_winning_hand", detail)
        return HandFinished(seat, tile, kind, solver.arrange(kept, kind).sets)

    def _won(self, match: Match, finish: HandFinished) -> Outcome:
        with_okey = scoring.is_okey(finish.tile, match.dealt.okey, self.rules)
        indicator = match.dealt.indicator
        lines = scoring.finish_losses(match.scores, finish.seat, finish.kind, with_okey, indicator, self.rules)
        pot_taken = match.pot > 0 and scoring.takes_pot(finish.kind, with_okey, self.rules)
        if pot_taken:
            lines += tuple(Line(seat, "pot", match.pot) for seat in side(finish.seat, self.rules.teams))
        return Outcome("finish", finish.seat, lines, pot_taken)
