"""How one game's result changes what is known of its four players."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from games.engine.events import Sitter

PROVISIONAL_GAMES = 10
# Below every rank that a match can give.
_LAST = 5


class Skill(NamedTuple):
    rating: float
    deviation: float
    games: int


class Placing(NamedTuple):
    side: int
    rank: int
    forfeited: bool


NEW_PLAYER = Skill(1500.0, 150.0, 0)
# This beta gives Elo's scale: between well-known players, 400 points more is ten to one.
_MODEL = BradleyTerryFull(mu=NEW_PLAYER.rating, sigma=NEW_PLAYER.deviation, beta=123.0, tau=3.0)


def forfeits(sitter: Sitter) -> bool:
    return sitter.away or 4 * sitter.auto_turns > sitter.turns


def rate(before: Sequence[Skill], placings: Sequence[Placing]) -> list[Skill]:
    """Each seat that forfeited is rated as if it alone came last, so that players who all leave still all lose."""
    stayed = {placing.side for placing in placings if not placing.forfeited}
    ranks = {placing.side: placing.rank if placing.side in stayed else _LAST for placing in placings}
    after = _rated(before, placings, ranks)
    for seat, placing in enumerate(placings):
        if placing.forfeited:
            after[seat] = _rated(before, placings, ranks | {placing.side: _LAST + 1})[seat]
    return after


def _rated(before: Sequence[Skill], placings: Sequence[Placing], ranks: dict[int, int]) -> list[Skill]:
    sides = [[seat for seat, placing in enumerate(placings) if placing.side == side] for side in ranks]
    teams = [[_MODEL.rating(before[seat].rating, before[seat].deviation) for seat in side] for side in sides]
    after = list(before)
    for side, team in zip(sides, _MODEL.rate(teams, ranks=list(ranks.values())), strict=True):
        for seat, new in zip(side, team, strict=True):
            # Rounded, so that a rebuild on a machine whose exp() differs in the last bit agrees.
            after[seat] = Skill(round(new.mu, 4), round(new.sigma, 4), before[seat].games + 1)
    return after
