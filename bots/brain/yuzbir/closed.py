"""What a hand that has not opened can expect to score: mostly, its chance to open in the turns that are left."""

from collections import Counter, defaultdict
from functools import cache

from bots.brain.yuzbir.near import partners, worth
from bots.brain.yuzbir.reading import Reading
from games.engine.tiles import Tile, Tiles, without
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.scoring import NEVER_OPENED
from games.engine.yuzbir.search import Search, pack

AFTER_SETS = 15
# Of the tiles that five pairs leave, the share that is still in hand at the end.
KEPT_AFTER_PAIRS = 0.7
# How often the left neighbour throws a given useful tile, against how often the pile gives it.
OFFERED = 0.7
# Points that a tile may yet bring with two more draws, for each point on it.
TWO_DRAWS_AWAY = 0.04
STEP = 3


class Closed:
    """Judges the position's hand, whole or less one tile. One search serves them all."""

    def __init__(self, position: Position, reading: Reading) -> None:
        self.position = position
        self.reading = reading
        self._search = Search()
        self._hand = pack(position.hand, position.okey)
        self._bit = {tile: pack([tile], position.okey) for tile, chance in reading.chance.items()}
        self._draws = [tile for tile, chance in reading.chance.items() if chance]
        self._solved: dict[int, tuple[int, int]] = {}

    def expected(self, turns: list[float], thrown: Tile | None = None) -> float:
        hand = without(self.position.hand, thrown) if thrown else self.position.hand
        board, gone = self.position.board, self._bit[thrown] if thrown else 0
        if not turns:
            return NEVER_OPENED
        now = self._most(0, gone)
        gains: dict[int, float] = defaultdict(float)
        for tile in self._draws:
            gains[self._most(self._bit[tile], gone) - now] += self.reading.chance[tile]
        by_sets = _chance_to_gain(board.points_needed - now, gains, turns)

        okey = self.position.okey
        copies = Counter(tile for tile in hand if tile != okey)
        singles = [tile for tile, count in copies.items() if count == 1]
        pairs = len(copies) - len(singles) + hand.count(okey)
        pairing = self.reading.chance_of([*singles, okey])
        by_pairs = _chance_to_gain(STEP * (board.pairs_needed - pairs), {0: 1 - pairing, STEP: pairing}, turns)

        otherwise = NEVER_OPENED - by_pairs * max(0, NEVER_OPENED - self._after_pairs(singles, pairs))
        return by_sets * AFTER_SETS + (1 - by_sets) * otherwise - self._promise(hand, len(turns))

    def _most(self, drawn: int, gone: int) -> int:
        """The most points with one tile more and one less. Most tiles can go without a new search."""
        whole = self._hand + drawn
        if drawn not in self._solved:
            loose = whole - sum(shape.bits for shape in self._search.shapes(whole))
            self._solved[drawn] = self._search.most(whole), loose
        most, loose = self._solved[drawn]
        return most if not gone or loose & 3 * gone else self._search.most(whole - gone)

    def _after_pairs(self, singles: list[Tile], pairs: int) -> float:
        left = 21 - 2 * max(pairs, self.position.board.pairs_needed)
        mean = sum(worth(tile, self.position.okey) for tile in singles) / max(1, len(singles))
        return 2 * KEPT_AFTER_PAIRS * left * mean

    def _promise(self, hand: Tiles, turns: int) -> float:
        okey = self.position.okey
        reach = sum(
            worth(tile, okey) * self.reading.chance_of(partners(tile, okey))
            for tile in dict.fromkeys(hand)
            if tile != okey
        )
        return TWO_DRAWS_AWAY * turns * (turns - 1) * reach


def _chance_to_gain(needed: int, gains: dict[int, float], turns: list[float]) -> float:
    """Takes each draw to gain as the next one would, and a discard to help only if it is enough by itself."""
    steps: dict[int, float] = defaultdict(float)
    for gain, chance in gains.items():
        # Split between the two nearest steps, so that rounding loses no point on average.
        whole, part = divmod(gain, STEP)
        steps[whole] += chance * (1 - part / STEP)
        steps[whole + 1] += chance * part / STEP
    likely = [(STEP * step, chance) for step, chance in steps.items() if chance]

    @cache
    def at_once(short: int) -> float:
        return sum(chance for gain, chance in gains.items() if gain >= short)

    @cache
    def within(short: int, turn: int) -> float:
        if short <= 0:
            drawn = 1.0
        elif turn == len(turns) - 1:
            drawn = at_once(short)
        else:
            drawn = sum(chance * (1 if gain >= short else within(short - gain, turn + 1)) for gain, chance in likely)
        return turns[turn] * (drawn + (1 - drawn) * OFFERED * at_once(short))

    return within(needed, 0)
