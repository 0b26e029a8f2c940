"""Questions about named tiles, under one okey and one set of options."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from games.engine.classic.solver import pairs as seven_pairs
from games.engine.classic.solver.arrange import best_pairs, best_sets, near_sets_first
from games.engine.classic.solver.faces import FACE_OF, NEIGHBOURS, Face
from games.engine.classic.solver.holding import Holding, Kind
from games.engine.classic.solver.packing import ALL_FACES, BIT, HAND, WILD, WILD_SHIFT
from games.engine.classic.solver.sets import Sets
from games.engine.tiles import FALSE_JOKER, TILES, Tile, Tiles, in_order


@dataclass(frozen=True, slots=True)
class Arrangement:
    sets: tuple[Tiles, ...]
    """The sets that are whole."""
    rest: Tiles
    """The tiles that are in none of them."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """How far 14 tiles are from one kind of win, and each tile that would bring them nearer, with its unseen copies."""

    distance: int
    helping: dict[Tile, int]

    @property
    def unseen(self) -> int:
        return sum(self.helping.values())


class Solver:
    """Takes 14 or 15 tiles that one set of 106 could supply."""

    def __init__(self, okey: Tile, wrap: bool, false_jokers_wild: bool, pairs: bool) -> None:
        self.wrap = wrap
        self.pairs = pairs
        self.neighbours = NEIGHBOURS[wrap]
        self._sets = Sets(wrap)
        self._bit = {**BIT, okey: WILD, FALSE_JOKER: WILD if false_jokers_wild else BIT[okey]}
        self._bit_of = self._bit.__getitem__

    def _pack(self, tiles: Iterable[Tile]) -> int:
        return sum(map(self._bit_of, tiles))

    def face(self, tile: Tile) -> Face:
        """What a tile counts as: the okey is `WILD`, and a false joker stands in for it unless it is wild too."""
        return FACE_OF[self._bit[tile]]

    def holding(self, tiles: Iterable[Tile]) -> Holding:
        return Holding(self._pack(tiles), self._sets, self.pairs)

    def is_wild(self, tile: Tile) -> bool:
        return self._bit[tile] == WILD

    def win(self, tiles: Sequence[Tile]) -> Kind | None:
        """How 14 tiles win. Both ways at once count as pairs."""
        return self._win(sum(map(self._bit_of, tiles)))

    def _win(self, hand: int) -> Kind | None:
        if self.pairs and (hand & ALL_FACES).bit_count() <= hand >> WILD_SHIFT:
            return "pairs"
        return "sets" if self._sets.wins(hand, 0) else None

    def finishes(self, tiles: Sequence[Tile]) -> dict[Tile, Kind]:
        """Each of 15 tiles that leaves a winning hand, in order."""
        hand = self._pack(tiles)
        by_pairs = self.pairs and (hand & ALL_FACES).bit_count() <= (hand >> WILD_SHIFT) + 1
        if not by_pairs and not self._sets.wins(hand, 1):
            return {}
        return {tile: kind for tile in in_order(set(tiles)) if (kind := self._win(hand - self._bit[tile]))}

    def sets_distance(self, tiles: Sequence[Tile]) -> int:
        return self._sets.distance(sum(map(self._bit_of, tiles)))

    def pairs_distance(self, tiles: Sequence[Tile]) -> int | None:
        return seven_pairs.distance(self._pack(tiles)) if self.pairs else None

    def nearest(self, tiles: Sequence[Tile]) -> tuple[Kind, int]:
        """The nearer kind of win and its distance. A tie goes to sets, which come sooner, unless the hand has won."""
        sets, pairs = self.sets_distance(tiles), self.pairs_distance(tiles)
        return ("pairs", pairs) if pairs is not None and (pairs < sets or not pairs) else ("sets", sets)

    def outlook(self, tiles: Sequence[Tile], kind: Kind, seen: Iterable[Tile] = ()) -> Outlook:
        """For 14 tiles. `seen` is every other tile known to be out of reach, the indicator among them."""
        hand = self._pack(tiles)
        distance, mask, _ = self._sets.outlook(hand) if kind == "sets" else seven_pairs.outlook(hand)
        if not distance:
            return Outlook(0, {})
        gone = Counter((*tiles, *seen))
        helping = (tile for tile in TILES if self._bit[tile] & (mask | WILD) and tiles.count(tile) < 2)
        return Outlook(distance, {tile: max(0, 2 - gone[tile]) for tile in helping})

    def arrange(self, tiles: Sequence[Tile], kind: Kind) -> Arrangement:
        """As many tiles in complete sets as can be; but 15 that can finish are laid out as their finish."""
        hand = self._pack(tiles)
        if kind == "pairs":
            sets, rest = best_pairs(hand)
        else:
            lasts = sorted(map(self._bit_of, tiles), reverse=True) if len(tiles) > HAND else [0]
            last = next((bit for bit in lasts if self._sets.wins(hand - bit, 0)), None)
            sets = best_sets(hand - (last or 0), self.wrap, wins=last is not None)
            rest = near_sets_first(hand - sum(map(sum, sets)), self.wrap)
        names: dict[int, list[Tile]] = {}
        for tile in in_order(tiles):
            names.setdefault(self._bit[tile], []).append(tile)
        *named, named_rest = (tuple(names[bit].pop(0) for bit in laid) for laid in (*sets, rest))
        return Arrangement(tuple(named), named_rest)


@cache
def solver_for(okey: Tile, *, wrap: bool, false_jokers_wild: bool, pairs: bool) -> Solver:
    return Solver(okey, wrap, false_jokers_wild, pairs)
