"""What a finish or a show is worth at this score."""

from bots.brain.classic.hand import Hand
from games.engine import sides
from games.engine.classic import scoring
from games.engine.events import HandKind, Line

# Against the average opponent a plain finish gains 2 points, and another seat's finish loses a third of that.
LOST_ROUND = 2 / 3
_PLAIN_FINISH = 2 + LOST_ROUND
_WON_MATCH = 20


def finish_worth(hand: Hand, kind: HandKind, with_okey: bool) -> float:
    """In plain finishes."""
    return _gain(hand, kind, with_okey) / _gain(hand, "sets", False)


def plain_finish(hand: Hand) -> float:
    """In points."""
    return _PLAIN_FINISH * scoring.colour_multiplier(hand.sight.indicator, hand.rules)


def show_worth(hand: Hand) -> float:
    """What the average opponent would lose."""
    return _mean_loss(scoring.show_losses(hand.sight.scores, hand.sight.seat, hand.rules))


def should_show(hand: Hand) -> bool:
    """Always, unless it would cost nobody anything, or end a match that somebody else leads."""
    losses = scoring.show_losses(hand.sight.scores, hand.sight.seat, hand.rules)
    over, first = _standing(hand, losses, last_round=False)
    return _mean_loss(losses) > 0 and (first or not over)


def _gain(hand: Hand, kind: HandKind, with_okey: bool) -> float:
    sight, rules = hand.sight, hand.rules
    losses = scoring.finish_losses(sight.scores, sight.seat, kind, with_okey, sight.indicator, rules)
    pot = sight.pot if scoring.takes_pot(kind, with_okey, rules) else 0
    winnings = tuple(Line(seat, "pot", pot) for seat in sides.side(sight.seat, rules.teams))
    over, first = _standing(hand, losses + winnings, last_round=sight.round >= rules.max_rounds)
    lost_round = LOST_ROUND * scoring.colour_multiplier(sight.indicator, rules)
    return lost_round + _mean_loss(losses) + pot + _WON_MATCH * (over and first)


def _mean_loss(losses: tuple[Line, ...]) -> float:
    return -sum(line.delta for line in losses) / len(losses)


def _standing(hand: Hand, lines: tuple[Line, ...], *, last_round: bool) -> tuple[bool, bool]:
    """Whether the match is over after `lines`, and whether the seat then ranks first."""
    scores = sides.scored(hand.sight.scores, lines)
    first = sides.ranks(scores, teams=hand.rules.teams, low_wins=False)[hand.sight.seat] == 1
    return last_round or scoring.ends_match(scores, hand.rules), first
