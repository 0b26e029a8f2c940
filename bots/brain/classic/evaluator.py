"""What each move is worth to the hard bot, in plain finishes."""

from bots.brain.classic import value
from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import chance, read
from bots.brain.classic.stakes import finish_worth
from games.engine.classic.solver import pairs
from games.engine.classic.solver.packing import ALL_FACES, WILD, WILD_SHIFT, Shape, bits
from games.engine.events import HandKind
from games.engine.tiles import Tile, Tiles

# The share of its side's worth that a seat loses by bringing the right neighbour one tile nearer.
_FEEDING = 0.13
_PARTNER = 0.25
_PAIRS_WITHIN = 2
# A hand with both ways open is worth more than its better way, but less than their sum.
_BLEND = 3


class Evaluator:
    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.reading = read(hand)
        self.throws = sum(act.did == "threw" for act in hand.sight.history)
        self._pairs_finish = finish_worth(hand, "pairs", False)

    def finishes(self, tiles: Tiles) -> dict[Tile, float]:
        solver = self.hand.solver
        return {
            tile: finish_worth(self.hand, kind, solver.is_wild(tile)) for tile, kind in solver.finishes(tiles).items()
        }

    def candidates(self, packed: int) -> dict[int, Shape]:
        """The throws worth a thought from 15 tiles that cannot finish: those that keep sets, or near pairs, as near."""
        sets = self.hand.solver.sets
        shapes = sets.throws(packed)
        for_pot = self.hand.rules.pot_on_pairs and self.hand.sight.pot
        within = _PAIRS_WITHIN + 1 if for_pot else min(_PAIRS_WITHIN, next(iter(shapes.values())).distance)
        if self.hand.rules.pairs and pairs.distance(packed) <= within:
            shapes |= {bit: sets.outlook(packed - bit) for bit in bits(packed & ALL_FACES) if bit not in shapes}
        return shapes

    def keeping(self, packed: int, shape: Shape | None = None) -> float:
        """14 tiles, at the end of one's turn."""
        shape = shape or self.hand.solver.sets.outlook(packed)
        if self.hand.rules.pairs and not pairs.distance(packed):
            return self._playing_on(packed, "pairs")
        if not shape.distance:
            return self._playing_on(packed, "sets")
        return self._worth(packed, shape)[0]

    def throwing(self, bit: int, shape: Shape | None = None) -> float:
        """A throw also feeds the right neighbour, at a partner's cost too: so a poor hand plays safe for them."""
        kept = self.keeping(self.hand.packed - bit, shape)
        return kept - _FEEDING * chance(self.reading.feeds, bit) * (kept + _PARTNER * self.hand.rules.teams)

    def drawing(self) -> float:
        packed = self.hand.packed
        if kind := self.hand.solver.win(self.hand.sight.hand):
            return self._next_finish(kind, chance(self.reading.pile, self._freeing_the_okey(packed, kind)))
        return self._worth(packed, self.hand.solver.sets.outlook(packed))[1]

    def taking(self, tile: Tile) -> tuple[float, int]:
        """The worth, and the face that would then be thrown; 0 for a finish."""
        if finishes := self.finishes((*self.hand.sight.hand, tile)):
            return max(finishes.values()), 0
        packed = self.hand.packed + self.hand.solver.bit[tile]
        return max((self.keeping(packed - bit, shape), bit) for bit, shape in self.candidates(packed).items())

    def _worth(self, packed: int, shape: Shape) -> tuple[float, float]:
        """As the hand stands, and after a draw from the pile."""
        by_sets = value.by_sets(value.features(self.hand, packed, shape, self.reading, self.throws))
        if not self.hand.rules.pairs:
            return by_sets
        both = zip(by_sets, value.by_pairs(packed, self.reading, self.throws), strict=True)
        now, drawn = ((sets**_BLEND + (self._pairs_finish * seven) ** _BLEND) ** (1 / _BLEND) for sets, seven in both)
        return now, drawn

    def _playing_on(self, packed: int, kind: HandKind) -> float:
        """A hand that wins can wait a turn for a tile that frees its okey, if the round lasts that long."""
        sight, rules, reading = self.hand.sight, self.hand.rules, self.reading
        if (sight.pile < 4 and not rules.reshuffle) or self.throws + 4 >= rules.turn_limit:
            return 0
        freeing = self._freeing_the_okey(packed, kind)
        comes = 1 - (1 - chance(reading.left, freeing)) * (1 - chance(reading.pile, freeing))
        return (1 - value.hazard(self.throws)) * self._next_finish(kind, comes)

    def _freeing_the_okey(self, packed: int, kind: HandKind) -> int:
        return self.hand.solver.shape(packed - WILD, kind).helping | WILD if packed >> WILD_SHIFT else WILD

    def _next_finish(self, kind: HandKind, with_okey: float) -> float:
        return with_okey * finish_worth(self.hand, kind, True) + (1 - with_okey) * finish_worth(self.hand, kind, False)
