"""What a hand that has not opened can expect to score: mostly, how likely it is to open, and how soon."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

from bots.brain.yuzbir.near import partners, worth
from bots.brain.yuzbir.reading import Reading
from games.engine.options import YuzbirRules
from games.engine.tiles import Tile, Tiles, without
from games.engine.yuzbir.position import WHOLE_HAND, Position
from games.engine.yuzbir.scoring import NEVER_OPENED
from games.engine.yuzbir.search import Search, pack

# The mean score after opening, by the turns then left, in the medium bots' games. Pairs are for singles of 7 points.
AFTER_SETS = (20, 1, -6, -12, -18, -22, -22)
AFTER_PAIRS = (104, 86, 70, 58, 48, 42, 42)
# Those games had the usual openings. A lower one leaves more in hand: so much for each point, or two tiles a pair.
USUAL = YuzbirRules()
LEFT_FOR_A_POINT = 0.5
# How often the left neighbour throws a given useful tile, against how often the pile gives it.
OFFERED = 0.7
# What a tile may yet bring with two more draws, for each point on it.
TWO_DRAWS_AWAY = 0.1
# Gains are counted in steps of this many points, which keeps the cases few.
STEP = 6


class Closed:
    """Judges the position's hand, whole or less one tile. One search serves them all."""

    def __init__(self, position: Position, reading: Reading) -> None:
        self.position = position
        self.reading = reading
        self._search = Search()
        self._hand = pack(position.hand, position.okey)
        self._draws = [(pack([tile], position.okey), chance) for tile, chance in reading.chance.items() if chance]
        self._solved: dict[int, tuple[int, int]] = {}

    def expected(self, turns: list[float], thrown: Tile | None = None) -> float:
        if not turns:
            return NEVER_OPENED
        hand, okey, board = self.position.hand, self.position.okey, self.position.board
        hand, gone = (without(hand, thrown), pack([thrown], okey)) if thrown else (hand, 0)
        now = self._most(0, gone)
        gains: dict[int, float] = defaultdict(float)
        for drawn, chance in self._draws:
            gains[self._most(drawn, gone) - now] += chance

        copies = Counter(tile for tile in hand if tile != okey)
        singles = [tile for tile, count in copies.items() if count == 1]
        pairs = len(copies) - len(singles) + hand.count(okey)
        pairing = self.reading.chance_of([*singles, okey])
        weight = sum(worth(tile, okey) for tile in singles) / (7 * len(singles)) if singles else 0

        rules = self.position.rules
        weight *= (WHOLE_HAND - 2 * rules.opening_pairs) / (WHOLE_HAND - 2 * USUAL.opening_pairs)
        more_left = LEFT_FOR_A_POINT * max(0, USUAL.opening_points - max(now, rules.opening_points))

        waiting = _waiting(turns, gains, pairing, weight, more_left)
        return waiting(board.points_needed - now, max(0, board.pairs_needed - pairs), 0) - self._promise(hand, turns)

    def _most(self, drawn: int, gone: int) -> int:
        """The most points with one tile more and one less. Most tiles can go without a new search."""
        whole = self._hand + drawn
        if drawn not in self._solved:
            loose = whole - sum(shape.bits for shape in self._search.shapes(whole))
            self._solved[drawn] = self._search.most(whole), loose
        most, loose = self._solved[drawn]
        return most if not gone or loose & 3 * gone else self._search.most(whole - gone)

    def _promise(self, hand: Tiles, turns: list[float]) -> float:
        okey, chance_of = self.position.okey, self.reading.chance_of
        reach = sum(worth(tile, okey) * chance_of(partners(tile, okey)) for tile in dict.fromkeys(hand) if tile != okey)
        # Measured from a usual hand, so that it ranks throws without making waiting look better than it is.
        return TWO_DRAWS_AWAY * len(turns) * (len(turns) - 1) * (reach - 18)


def _waiting(
    turns: list[float], gains: dict[int, float], pairing: float, weight: float, more_left: float
) -> Callable[[int, int, int], float]:
    """The expected score before a turn, from the points and pairs still short. Each draw gains as the next would."""
    steps: dict[int, float] = defaultdict(float)
    for gain, chance in gains.items():
        # Split between the two nearest steps, so that rounding loses no point on average.
        whole, part = divmod(gain, STEP)
        steps[whole * STEP] += chance * (1 - part / STEP)
        steps[whole * STEP + STEP] += chance * part / STEP

    @cache
    def drawing(points: int) -> tuple[float, list[tuple[int, float]]]:
        """The chance that one tile is enough, and otherwise what may still be short after it."""
        enough = sum(chance for gain, chance in gains.items() if gain >= points)
        short = [(points - gain, chance) for gain, chance in steps.items() if gain < points and chance]
        scale = (1 - enough) / (sum(chance for _, chance in short) or 1)
        return enough, [(still, chance * scale) for still, chance in short]

    @cache
    def before(points: int, pairs: int, turn: int) -> float:
        left = len(turns) - 1 - turn
        by_sets, by_pairs = AFTER_SETS[left] + more_left, AFTER_PAIRS[left] * weight
        enough, short = drawing(points)
        score = enough * by_sets
        for missing, likely in ((pairs - 1, pairing), (pairs, 1 - pairing)) if 0 < pairs <= left + 1 else ((pairs, 1),):
            for still, chance in short:
                later = before(still, missing, turn + 1) if left else NEVER_OPENED
                score += likely * chance * (later if missing or later < by_pairs else by_pairs)
        if pairs == 1 and by_pairs < score:
            score += OFFERED * pairing * (by_pairs - score)
        score += OFFERED * enough * (by_sets - score)
        return NEVER_OPENED + turns[turn] * (score - NEVER_OPENED)

    return before
