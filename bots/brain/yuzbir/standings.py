"""Whose points matter, by the match score: those of the rivals likeliest to stand between a seat and the win."""

from math import exp, sqrt

from bots.brain.yuzbir.plan.planner import BySeat, even_stakes
from games.engine.sight import Sight
from games.engine.yuzbir.position import Position

# With one round to play, a rival who is this many points further behind is e times less likely to win.
SPREAD = 90


def stakes(sight: Sight) -> BySeat:
    """What a point of each seat's score costs this one, from its own seat on."""
    position = Position.of(sight)
    rules = position.rules
    if rules.teams:
        return even_stakes(teams=True)
    rivals = [(sight.seat + step) % 4 for step in (1, 2, 3)]
    totals = [sight.scores[seat] + position.board.fines[seat] for seat in rivals]
    spread = SPREAD * sqrt(max(1, rules.rounds - sight.rounds_scored))
    right, across, left = (exp((min(totals) - total) / spread) for total in totals)
    whole = right + across + left
    return 1.0, -right / whole, -across / whole, -left / whole
