"""What each move is worth to the hard bot, in plain finishes."""

from statistics import fmean

from bots.brain.classic import value
from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import ANY_WILD, chance, read
from bots.brain.classic.stakes import finish_worth
from games.engine.classic.solver import WILD, Face, Faces, Holding, Prospect
from games.engine.events import HandKind
from games.engine.tiles import Tile, Tiles

# What a partner's unseen hand is taken to be worth.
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

    def candidates(self, holding: Holding) -> dict[Face, Prospect]:
        """The throws worth a thought from 15 tiles that cannot finish: those that keep sets, or near pairs, as near."""
        prospects = holding.throws()
        for_pot = self.hand.rules.pot_on_pairs and self.hand.sight.pot
        within = _PAIRS_WITHIN + 1 if for_pot else min(_PAIRS_WITHIN, next(iter(prospects.values())).distance)
        if self.hand.rules.pairs and holding.distance("pairs") <= within:
            singles = holding.faces - holding.twins
            prospects |= {face: holding.minus(face).prospect("sets") for face in singles if face not in prospects}
        return prospects

    def keeping(self, holding: Holding, prospect: Prospect | None = None) -> float:
        """14 tiles, at the end of one's turn."""
        prospect = prospect or holding.prospect("sets")
        if self.hand.rules.pairs and not holding.distance("pairs"):
            return self._playing_on(holding, "pairs")
        if not prospect.distance:
            return self._playing_on(holding, "sets")
        return self._worth(holding, prospect)[0]

    def throwing(self, face: Face, prospect: Prospect | None = None) -> float:
        return self._after_feeding(self.keeping(self.hand.holding.minus(face), prospect), face)

    def drawing(self) -> float:
        holding = self.hand.holding
        if kind := self.hand.solver.win(self.hand.sight.hand):
            return self._next_finish(kind, chance(self.reading.pile, self._freeing_the_okey(holding, kind)))
        prospect = holding.prospect("sets")
        drawn = self._worth(holding, prospect)[1]
        # The network allows for what the throw after a draw costs oneself, but knows of no partner.
        usual_feeding = fmean(self.reading.feeds[face] for face in prospect.spare)
        return drawn - usual_feeding * _PARTNER * self.hand.rules.teams

    def taking(self, tile: Tile) -> tuple[float, Face | None]:
        """The worth, and the face that would then be thrown; None for a finish."""
        if finishes := self.finishes((*self.hand.sight.hand, tile)):
            return max(finishes.values()), None
        holding = self.hand.holding.plus(self.hand.solver.face(tile))
        return max(
            (self._after_feeding(self.keeping(holding.minus(face), prospect), face), face)
            for face, prospect in self.candidates(holding).items()
        )

    def _after_feeding(self, kept: float, thrown: Face) -> float:
        """A throw also feeds the right neighbour, at a partner's cost too: so a poor hand plays safe for them."""
        return kept - self.reading.feeds[thrown] * (kept + _PARTNER * self.hand.rules.teams)

    def _worth(self, holding: Holding, prospect: Prospect) -> tuple[float, float]:
        """As the hand stands, and after a draw from the pile."""
        by_sets = value.by_sets(value.features(self.hand, holding, prospect, self.reading, self.throws))
        if not self.hand.rules.pairs:
            return by_sets
        both = zip(by_sets, value.by_pairs(holding, self.reading, self.throws), strict=True)
        now, drawn = ((sets**_BLEND + (self._pairs_finish * seven) ** _BLEND) ** (1 / _BLEND) for sets, seven in both)
        return now, drawn

    def _playing_on(self, holding: Holding, kind: HandKind) -> float:
        """A hand that wins can wait a turn for a tile that frees its okey, if the round lasts that long."""
        sight, rules, reading = self.hand.sight, self.hand.rules, self.reading
        if (sight.pile < 4 and not rules.reshuffle) or self.throws + 4 >= rules.turn_limit:
            return 0
        freeing = self._freeing_the_okey(holding, kind)
        comes = 1 - (1 - chance(reading.left, freeing)) * (1 - chance(reading.pile, freeing))
        return (1 - value.hazard(self.throws)) * self._next_finish(kind, comes)

    def _freeing_the_okey(self, holding: Holding, kind: HandKind) -> Faces:
        return holding.minus(WILD).prospect(kind).helping | ANY_WILD if holding.wilds else ANY_WILD

    def _next_finish(self, kind: HandKind, with_okey: float) -> float:
        return with_okey * finish_worth(self.hand, kind, True) + (1 - with_okey) * finish_worth(self.hand, kind, False)
