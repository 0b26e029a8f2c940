"""How near each hand was to a win as a round went on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.engine.classic.solver import Arrangement, solver_for
from games.engine.events import SEATS, Entry
from games.engine.evolve import evolve
from games.engine.match import Match
from games.engine.options import ClassicRules, Rules
from games.engine.tiles import Tile, Tiles, in_order
from games.engine.yuzbir.solver import best_opening, left_over


@dataclass(frozen=True, slots=True)
class HandAtSeq:
    """How near one hand was to a win."""

    seq: int
    """The event after which it stood so."""
    seat: int
    """Whose hand it is."""
    tiles: int
    """How many tiles it has."""
    distance: int
    """The fewest tiles still to get. In 101, the tiles outside its best sets."""
    points: int | None
    """In 101, what those sets are worth."""
    arrangement: Arrangement
    """The hand, laid out in its best sets."""


def hands(round: Iterable[Entry]) -> Iterator[HandAtSeq]:
    """All four at the deal, and then each hand whenever it changes."""
    match = Match()
    before: tuple[Tiles, ...] = ((),) * 4
    for entry in round:
        match = evolve(match, entry)
        now = match.dealt.hands
        for seat in SEATS:
            if now[seat] != before[seat]:
                yield HandAtSeq(entry.seq, seat, len(now[seat]), *_measure(now[seat], match.dealt.okey, match.rules))
        before = now


def _measure(tiles: Tiles, okey: Tile, rules: Rules) -> tuple[int, int | None, Arrangement]:
    if isinstance(rules, ClassicRules):
        solver = solver_for(okey, wrap=rules.wrap, false_jokers_wild=rules.false_jokers_wild, pairs=rules.pairs)
        kind, distance = solver.nearest(tiles)
        return distance, None, solver.arrange(tiles, kind)
    opening = best_opening(tiles, okey)
    rest = in_order(left_over(tiles, opening.melds))
    return len(rest), opening.points, Arrangement(tuple(meld.tiles for meld in opening.melds), rest)
