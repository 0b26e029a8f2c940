"""What a seat can tell about the rest of the round from the table."""

from collections import Counter
from collections.abc import Iterable

from bots.brain.yuzbir.near import partners, worth
from games.engine.sight import Sight
from games.engine.tiles import TILES, Tile
from games.engine.yuzbir.melds import tiles_of
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.scoring import FINISH, NEVER_OPENED

# The chance that an open player goes out in their next turn, by the tiles that they hold.
GOING_OUT = {1: 0.3, 2: 0.1, 3: 0.12, 4: 0.05, 5: 0.03}
GOING_OUT_OTHERWISE = 0.005
# Each discard that is taken spares the pile, so a pile one or two tiles short may still reach us.
LAST_TURN_BY_SPARE_TILES = (0.0, 0.01, 0.08, 0.35)
# What going out costs the others, beyond the finisher's own score.
CATCHING_THE_OTHERS = 25
# A tile's chance to open the next player, for each point on it, and our share of what that saves them.
FEEDING = 0.008 * 30
A_TILE = 6


class Reading:
    """It holds for a whole turn, since laying tiles shows the player nothing new."""

    def __init__(self, sight: Sight) -> None:
        position = Position.of(sight)
        board, self.okey = position.board, sight.okey
        seen = Counter((sight.indicator, *sight.hand, *tiles_of(board.melds), *sum(sight.discards, ())))
        unseen = 2 * len(TILES) - seen.total()
        self.chance = {tile: (2 - seen[tile]) / unseen for tile in TILES}
        self.pile = sight.pile

        right, partner, left = ((sight.seat + step) % 4 for step in (1, 2, 3))
        self.safe_lap = 1.0
        for seat in (right, left) if position.rules.teams else (right, partner, left):
            self.safe_lap *= 1 - GOING_OUT.get(sight.hand_sizes[seat], GOING_OUT_OTHERWISE)
        self.prize = -FINISH + CATCHING_THE_OTHERS
        if position.rules.teams:
            # Going out wipes the partner's hand too.
            self.prize += A_TILE * sight.hand_sizes[partner] if board.opened[partner] else NEVER_OPENED
        self._right_waits = board.opened[right] is None
        self._right_threw = sight.discards[right]

    def chance_of(self, tiles: Iterable[Tile]) -> float:
        """That a draw is one of these. The sum is ordered, so that it never differs in its last digit."""
        return sum(sorted(map(self.chance.__getitem__, tiles)))

    def turns(self, *, drawing: bool) -> list[float]:
        """For each turn still to come, the chance that the round gets that far, having got to the one before."""
        whole, spare = divmod(self.pile - drawing, 4)
        last = [LAST_TURN_BY_SPARE_TILES[spare] * self.safe_lap] if spare else []
        return [1.0] * drawing + [self.safe_lap] * whole + last

    def feeding(self, tile: Tile) -> float:
        """What this discard may cost by letting the next player open."""
        if not self._right_waits or not self.pile or tile == self.okey or tile in self._right_threw:
            return 0
        chance, fresh = self.chance, max(self.chance.values()) ** 2
        sets = sum(chance[one] * self.chance_of(thirds) for one, thirds in partners(tile, self.okey).items())
        return FEEDING * worth(tile, self.okey) * sets / (12 * fresh)
