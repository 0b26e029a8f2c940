"""Ranks the throws of a hand, from the hand and the tiles that its player has seen."""

from dataclasses import dataclass

from games.engine.classic.scoring import finish_points
from games.engine.classic.solver import Kind, Solver
from games.engine.tiles import Tile, Tiles, in_order, without


@dataclass(frozen=True, slots=True)
class Distances:
    """The fewest tiles still to get."""

    sets: int
    """For a win with runs and groups."""
    pairs: int | None
    """For a win with pairs, or null where pairs do not count."""


@dataclass(frozen=True, slots=True)
class FinishingTile:
    """A throw that wins."""

    tile: Tile
    """The tile to throw."""
    kind: Kind
    """The kind of win."""
    points: int
    """What each opponent loses."""


@dataclass(frozen=True, slots=True)
class HelpingTile:
    tile: Tile
    """A tile that would bring the hand nearer to a win."""
    unseen: int
    """How many copies of it may still be had."""


@dataclass(frozen=True, slots=True)
class RankedDiscard:
    """The hand without one tile."""

    tile: Tile
    """The tile to throw."""
    distance: Distances
    """How far the rest is from a win."""
    helping: list[HelpingTile]
    """The tiles that would lower the nearer distance."""
    unseen: int
    """The sum of their unseen copies."""


def distances(solver: Solver, tiles: Tiles) -> Distances:
    return Distances(solver.sets_distance(tiles), solver.pairs_distance(tiles))


def finishing_tiles(solver: Solver, tiles: Tiles, multiplier: int = 1) -> list[FinishingTile]:
    """The most points first."""
    finishes = solver.finishes(tiles).items()
    found = [
        FinishingTile(tile, kind, multiplier * finish_points(kind, solver.is_wild(tile))) for tile, kind in finishes
    ]
    return sorted(found, key=lambda finish: -finish.points)


def ranked_discards(solver: Solver, tiles: Tiles, seen: Tiles) -> list[RankedDiscard]:
    """The best finish first, then the nearest hand, then the one that the most unseen tiles would help.

    `seen` are the tiles outside the hand that cannot be drawn, the indicator among them.
    """
    points = {finish.tile: finish.points for finish in finishing_tiles(solver, tiles)}
    ranked = []
    for tile in in_order(set(tiles)):
        kept = without(tiles, tile)
        away = distances(solver, kept)
        _, nearest = solver.nearest(kept)
        kinds: dict[Kind, int | None] = {"sets": away.sets, "pairs": away.pairs}
        unseen: dict[Tile, int] = {}
        for kind in (kind for kind, distance in kinds.items() if distance == nearest):
            unseen |= solver.outlook(kept, kind, (*seen, tile)).helping
        helping = [HelpingTile(each, unseen[each]) for each in in_order(unseen)]
        discard = RankedDiscard(tile, away, helping, sum(unseen.values()))
        ranked.append(((-points.get(tile, 0), nearest, solver.is_wild(tile), -discard.unseen, away.sets), discard))
    return [discard for _, discard in sorted(ranked, key=lambda pair: pair[0])]
