"""What a finish or a show costs the others."""

from dataclasses import replace

from games.engine.events import SEATS, Doubling, Figures, HandKind, Line, Scores
from games.engine.options import ClassicRules
from games.engine.sides import side
from games.engine.tiles import FALSE_JOKER, Tile, colour

SHOW_POINTS = 1
FINISH_POINTS = 2
CAUSES = ("show", "sets", "sets_okey", "pairs", "pairs_okey", "pot")


def is_okey(tile: Tile, okey: Tile, rules: ClassicRules) -> bool:
    return tile == okey or (rules.false_jokers_wild and tile == FALSE_JOKER)


def finish_points(kind: HandKind, with_okey: bool) -> int:
    """Before any doubling for the indicator's colour."""
    return FINISH_POINTS << len(_doublings(kind, with_okey))


def finish_cause(kind: HandKind, with_okey: bool) -> str:
    return f"{kind}_okey" if with_okey else kind


def takes_pot(kind: HandKind, with_okey: bool, rules: ClassicRules) -> bool:
    return with_okey or (rules.pot_on_pairs and kind == "pairs")


def colour_multiplier(indicator: Tile, rules: ClassicRules) -> int:
    return 2 if rules.red_black_double and colour(indicator) in "RK" else 1


def ends_match(scores: Scores, rules: ClassicRules) -> bool:
    return rules.stop_at_zero and 0 in scores


def finish_losses(
    scores: Scores, winner: int, kind: HandKind, with_okey: bool, indicator: Tile, rules: ClassicRules
) -> tuple[Line, ...]:
    doublings = _doublings(kind, with_okey, red_black=colour_multiplier(indicator, rules) > 1)
    due = Figures(-FINISH_POINTS, doublings=doublings)
    return _losses(scores, side(winner, rules.teams), finish_cause(kind, with_okey), due, _floor(rules))


def show_losses(scores: Scores, shower: int, rules: ClassicRules) -> tuple[Line, ...]:
    floor = _floor(rules) if rules.show_can_end else 1
    return _losses(scores, side(shower, rules.teams), "show", Figures(-SHOW_POINTS), floor)


def _doublings(kind: HandKind, with_okey: bool, *, red_black: bool = False) -> tuple[Doubling, ...]:
    earned: dict[Doubling, bool] = {"pairs": kind == "pairs", "okey": with_okey, "red_black": red_black}
    return tuple(name for name, applies in earned.items() if applies)


def _floor(rules: ClassicRules) -> int | None:
    return 0 if rules.stop_at_zero else None


def _losses(scores: Scores, winners: tuple[int, ...], cause: str, due: Figures, floor: int | None) -> tuple[Line, ...]:
    """A line holds only what was really lost. A score that is already under the floor stays where it is."""
    points, lines = -due.total, []
    for seat in SEATS:
        if seat not in winners:
            lost = points if floor is None else min(points, max(0, scores[seat] - floor))
            lines.append(Line(seat, cause, -lost, due if lost == points else replace(due, spared=points - lost)))
    return tuple(lines)
