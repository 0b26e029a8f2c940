"""The best runs and groups, and the most pairs, that a hand of 101 can make."""

from collections import Counter
from dataclasses import dataclass, replace

from games.engine.moves import NewMeld
from games.engine.tiles import Tile, Tiles, colour, face_of, in_order, number, without
from games.engine.yuzbir.melds import numbers, points, tile_for, tiles_of
from games.engine.yuzbir.search import Leave, Search, pack

MOST_TILES = 22


@dataclass(frozen=True, slots=True)
class Opening:
    """The best that a hand of 101 can lay."""

    points: int
    """The most points that its runs and groups can make."""
    melds: tuple[NewMeld, ...]
    """The runs and groups that make them."""
    pairs: int
    """The most pairs that it could make instead."""


def best_opening(tiles: Tiles, okey: Tile) -> Opening:
    """For up to 22 tiles. It asks only what the tiles can make, so it keeps none back to throw."""
    melds = best_sets(tiles, okey)
    return Opening(points(melds, okey), melds, len(best_pairs(tiles, okey)))


def best_sets(
    tiles: Tiles, okey: Tile, leave: Leave = Leave.ANY, *, using: Tile | None = None, pairs: bool = False
) -> tuple[NewMeld, ...]:
    """The runs and groups worth most, with the tile `using` in one of them; none if that cannot be done.

    With `pairs`, pairs may lie among them.
    """
    keep = pack((tile for tile in tiles if tile == using != okey), okey)
    shapes = Search(pairs=pairs, keep=keep or None).shapes(pack(tiles, okey) + leave)
    melds = [
        NewMeld(shape.kind, tuple(tile_for(face, okey) if face else okey for face in shape.faces)) for shape in shapes
    ]
    if melds and using == okey and okey not in tiles_of(melds):
        # It can take any tile's place for the same points; the lowest is the cheapest to be left with.
        melds[-1] = replace(melds[-1], tiles=(okey, *melds[-1].tiles[1:]))
    return _joined(melds, okey)


def best_pairs(tiles: Tiles, okey: Tile, *, using: Tile | None = None, keep_one: bool = False) -> tuple[NewMeld, ...]:
    """The most pairs, and of those the highest, with `using` in the first; none if that cannot be done."""
    plain = sorted(in_order(tile for tile in tiles if tile != okey), key=lambda tile: -number(face_of(tile, okey)))
    copies = Counter(plain)
    twins = [(tile, tile) for tile, count in copies.items() if count == 2]
    singles = sorted((tile for tile in plain if copies[tile] == 1), key=lambda tile: tile != using)
    okeys = tiles.count(okey)
    pairs = twins + [(single, okey) for single in singles[:okeys]]
    if okeys == 2 and not singles:
        pairs.append((okey, okey))
    elif using == okey and twins and not singles:
        pairs[-1] = (twins[-1][0], okey)
    pairs.sort(key=lambda pair: using not in pair)
    if keep_one and 2 * len(pairs) == len(tiles):
        pairs.pop()
    if using is not None and not (pairs and using in pairs[0]):
        return ()
    return tuple(NewMeld("pair", pair) for pair in pairs)


def left_over(tiles: Tiles, melds: tuple[NewMeld, ...]) -> Tiles:
    return without(tiles, *tiles_of(melds))


def _joined(melds: list[NewMeld], okey: Tile) -> tuple[NewMeld, ...]:
    """Puts back together the long runs that the search finds in pieces, highest piece first."""
    joined: list[NewMeld] = []
    starts: dict[tuple[str, int], int] = {}
    for meld in melds:
        if meld.kind != "run":
            joined.append(meld)
            continue
        suit = next(colour(face_of(tile, okey)) for tile in meld.tiles if tile != okey)
        low, *_, high = numbers(meld, okey)
        place = starts.pop((suit, high + 1), len(joined))
        above = joined[place].tiles if place < len(joined) else ()
        joined[place : place + 1] = [NewMeld("run", meld.tiles + above)]
        starts[suit, low] = place
    return tuple(joined)
