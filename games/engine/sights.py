"""Cuts the whole state down to what one seat may know."""

from games.engine.match import Match
from games.engine.referees import referee_for
from games.engine.sight import Sight
from games.engine.values import replace


def sight_of(match: Match, seat: int, *, with_moves: bool = True) -> Sight:
    round = match.dealt
    sight = Sight(
        rules=match.rules,
        seat=seat,
        scores=match.scores,
        pot=match.pot,
        round=round.number,
        rounds_scored=match.rounds_scored,
        dealer=round.dealer,
        indicator=round.indicator,
        okey=round.okey,
        hand=round.hands[seat],
        hand_sizes=tuple(map(len, round.hands)),
        pile=len(round.pile),
        discards=round.discards,
        taken=round.taken,
        shown=round.shown,
        has_moved=seat in round.moved,
        history=round.history,
        board=round.board,
        turn=match.turn.seat,
        phase=match.turn.phase,
    )
    if sight.turn != seat or match.pause or not with_moves:
        return sight
    return replace(sight, legal_moves=referee_for(match.rules).legal_moves(sight))
