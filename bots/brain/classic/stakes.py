"""What a finish or a show is worth at this score."""

from bots.brain.classic.hand import Hand
from games.engine import sides
from games.engine.classic import scoring
from games.engine.events import HandKind, Line

# Against the average opponent a plain finish gains 2 points, and another seat's finish loses a third of that.
LOST_ROUND = 2 / 3
PLAIN_FINISH = 2 + LOST_ROUND
_WON_MATCH = 20


def finish_worth(hand: Hand, kind: HandKind, with_okey: bool) -> float:
    """In plain finishes."""
    return _gain(hand, kind, with_okey) / _gain(hand, "sets", False)


def should_show(hand: Hand) -> bool:
    """Always, unless it would end a match that somebody else leads."""
    over, first = _standing(hand, _losses(hand, scoring.SHOW_POINTS), last_round=False)
    return first or not over


def _gain(hand: Hand, kind: HandKind, with_okey: bool) -> float:
    sight, rules = hand.sight, hand.rules
    losses = _losses(hand, scoring.finish_points(kind, with_okey))
    pot = sight.pot if scoring.takes_pot(kind, with_okey, rules) else 0
    winnings = tuple(Line(seat, "pot", pot) for seat in sides.side(sight.seat, rules.teams))
    over, first = _standing(hand, losses + winnings, last_round=sight.round >= rules.max_rounds)
    return LOST_ROUND - sum(line.delta for line in losses) / len(losses) + pot + _WON_MATCH * (over and first)


def _losses(hand: Hand, points: int) -> tuple[Line, ...]:
    return scoring.losses(hand.sight.scores, hand.sight.seat, points, "", hand.rules)


def _standing(hand: Hand, lines: tuple[Line, ...], *, last_round: bool) -> tuple[bool, bool]:
    """Whether the match is over after `lines`, and whether the seat then ranks first."""
    scores = sides.scored(hand.sight.scores, lines)
    return last_round or 0 in scores, sides.ranks(scores, teams=hand.rules.teams, low_wins=False)[hand.sight.seat] == 1
