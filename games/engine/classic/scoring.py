"""What a finish or a show costs the others."""

from games.engine.events import SEATS, HandKind, Line, Scores
from games.engine.options import ClassicRules
from games.engine.sides import side
from games.engine.tiles import FALSE_JOKER, Tile

SHOW_POINTS = 1


def is_okey(tile: Tile, okey: Tile, rules: ClassicRules) -> bool:
    return tile == okey or (rules.false_jokers_wild and tile == FALSE_JOKER)


def finish_points(kind: HandKind, with_okey: bool) -> int:
    return 2 * (2 if kind == "pairs" else 1) * (2 if with_okey else 1)


def finish_cause(kind: HandKind, with_okey: bool) -> str:
    return f"{kind}_okey" if with_okey else kind


def takes_pot(kind: HandKind, with_okey: bool, rules: ClassicRules) -> bool:
    return with_okey or (rules.pot_on_pairs and kind == "pairs")


def losses(scores: Scores, winner: int, points: int, cause: str, rules: ClassicRules) -> tuple[Line, ...]:
    """A score stops at 0, so a line holds only what was really lost."""
    spared = side(winner, rules.teams)
    return tuple(Line(seat, cause, -min(points, scores[seat])) for seat in SEATS if seat not in spared)
