"""What an open hand can expect to score, as it sheds tiles in the turns that are left and perhaps goes out."""

from bots.brain.yuzbir.near import partners, worth
from bots.brain.yuzbir.reading import Reading
from games.engine.tiles import Tile, Tiles
from games.engine.yuzbir.melds import extending, extensions, swaps
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.scoring import OKEY_IN_HAND

# The chance that, in one lap, the others lay a set that a given tile fits.
NEW_ROOM = 0.07
# A useful tile may come from the left neighbour as well as from the pile.
TWO_SOURCES = 1.6
USELESS_DRAWS = (2.5, 7, 11.5)


class Opened:
    """Judges hands before one board."""

    def __init__(self, position: Position, reading: Reading) -> None:
        self.reading = reading
        self.okey = okey = position.okey
        melds = position.board.melds
        self._sets = position.opened == "sets"
        self._pairs = "pairs" in position.board.opened
        self._flat_okeys = position.rules.okey_in_hand == "flat"
        self._fits = extending(melds, okey) | {tile for meld in melds for tile in swaps(meld, okey)}
        self._run_ends = {tile for meld in melds if meld.kind == "run" for tile in extensions(meld, okey)}
        self._fitting = reading.chance_of(self._fits)

    def expected(self, hand: Tiles, turns: list[float]) -> float:
        if not hand:
            return -self.reading.prize
        okey, factor = self.okey, 1 if self._sets else 2
        plain = [tile for tile in hand if tile != okey]
        okeys = len(hand) - len(plain)
        outs = {tile: self._outs(tile, plain, okeys) for tile in plain}
        leaving = {
            tile: 1 if tile in self._fits else min(1, NEW_ROOM + TWO_SOURCES * self.reading.chance_of(outs[tile]))
            for tile in plain
        }
        completing = min(0.7, TWO_SOURCES * self.reading.chance_of(set().union(*outs.values())))
        # Each tile as its points, the chance that it is still held, and the chance a turn that it is laid.
        held = [[worth(tile, okey), 1.0, leaving[tile]] for tile in plain]
        sizes = {max(1, sum(tile not in self._fits for tile in plain)): 1.0}
        okey_cost = OKEY_IN_HAND / factor if self._flat_okeys else OKEY_IN_HAND
        total, going_on, score = 0.0, 1.0, sum(points for points, _, _ in held) + okey_cost * okeys
        for reached in turns:
            total += going_on * (1 - reached) * score * factor
            going_on *= reached
            held = self._held_after_a_turn(held, completing)
            score = sum(points * chance for points, chance, _ in held)
            out, sizes = self._sizes_after_a_turn(sizes, completing)
            total -= going_on * out * self.reading.prize
            going_on *= 1 - out
        return total + going_on * score * factor

    def _outs(self, tile: Tile, plain: list[Tile], okeys: int) -> set[Tile]:
        """The draws that would let this tile be laid."""
        near = partners(tile, self.okey)
        outs = {tile} if self._pairs else set()
        for partner, thirds in near.items():
            if self._sets and partner in plain:
                outs |= thirds
            elif (self._sets and okeys) or (partner in self._run_ends and _next_to(tile, partner, self.okey)):
                outs.add(partner)
        return outs

    def _held_after_a_turn(self, held: list[list[float]], completing: float) -> list[list[float]]:
        useless = max(0, 1 - self._fitting - completing) / len(USELESS_DRAWS)
        after = [[points, chance * (1 - leaving), leaving] for points, chance, leaving in held]
        after += [[points, useless, 2 * NEW_ROOM] for points in USELESS_DRAWS]
        after.sort(reverse=True)
        to_throw = 1.0
        for tile in after:
            thrown = min(to_throw, tile[1])
            tile[1] -= thrown
            to_throw -= thrown
        return [tile for tile in after if tile[1]]

    def _sizes_after_a_turn(self, sizes: dict[int, float], completing: float) -> tuple[float, dict[int, float]]:
        """The chance of going out, and of each size of hand otherwise."""
        after: dict[int, float] = {}
        for size, chance in sizes.items():
            one = min(0.6, self._fitting + size * NEW_ROOM)
            several = (1 - one) * completing * (size > 2)
            for shed, how_likely in ((0, 1 - one - several), (1, one), (3 if self._sets else 2, several)):
                after[size - shed] = after.get(size - shed, 0) + chance * how_likely
        out = after.get(0, 0)
        return out, {size: chance / (1 - out) for size, chance in after.items() if size > 0}


def _next_to(tile: Tile, other: Tile, okey: Tile) -> bool:
    return abs(worth(tile, okey) - worth(other, okey)) == 1
