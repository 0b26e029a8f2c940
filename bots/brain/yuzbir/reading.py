"""What a seat can tell about the rest of the round from the table."""

from collections import Counter
from collections.abc import Iterable
from math import prod

from bots.brain.yuzbir.near import partners, worth
from games.engine.sight import Sight
from games.engine.tiles import TILES, Tile
from games.engine.yuzbir.fines import FINE
from games.engine.yuzbir.melds import tiles_of
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.scoring import FINISH, NEVER_OPENED

# These chances are counted from the medium bots' games.
# That a player goes out in their next turn, by the tiles that they hold; 21 is a hand that has not opened.
GOING_OUT = {1: 0.42, 2: 0.1, 3: 0.11, 4: 0.03, 5: 0.01, 6: 0.01, 21: 0.01}
# That a given player goes out in some later lap, at the least.
GOING_OUT_LATER = 0.045
# Each discard that is taken spares the pile, so a pile one or two tiles short may still reach us.
LAST_TURN_BY_SPARE_TILES = (0.0, 0.0, 0.03, 0.29)
# What going out costs the others, beyond the finisher's own score.
CATCHING_THE_OTHERS = 30
# What a discard costs, for each point on it, by the chance that the next player opens with it.
FEEDING = 0.12
# That chance itself, for each point on a tile that is as likely as can be to complete a set.
OPENS_WITH_IT = 0.055
MEAN_TILE = 6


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
        rivals = (right, left) if position.rules.teams else (right, partner, left)
        self._next_lap = prod(1 - GOING_OUT.get(sight.hand_sizes[seat], 0) for seat in rivals)
        self._later_lap = min(self._next_lap, (1 - GOING_OUT_LATER) ** len(rivals))
        self.prize = -FINISH + CATCHING_THE_OTHERS
        if position.rules.teams:
            # Going out wipes the partner's hand too.
            self.prize += MEAN_TILE * sight.hand_sizes[partner] if board.opened[partner] else NEVER_OPENED
        # One rival's fine, against the average rival. Partners share theirs.
        self.rivals_fine = FINE if position.rules.teams else FINE / len(rivals)
        self._feeding = FEEDING + OPENS_WITH_IT * FINE * position.rules.feeding_fine
        self._right_waits = board.opened[right] is None
        self._right_threw = sight.discards[right]

    def chance_of(self, tiles: Iterable[Tile]) -> float:
        """That a draw is one of these. The sum is ordered, so that it never differs in its last digit."""
        return sum(sorted(map(self.chance.__getitem__, tiles)))

    def turns(self, *, drawing: bool) -> list[float]:
        """For each turn still to come, the chance that the round gets that far, having got to the one before."""
        whole, spare = divmod(self.pile - drawing, 4)
        laps = [self._later_lap if lap else self._next_lap for lap in range(whole + 1)]
        last = laps.pop() * LAST_TURN_BY_SPARE_TILES[spare]
        return [1.0] * drawing + laps + ([last] if last else [])

    def feeding(self, tile: Tile) -> float:
        """What this discard may cost by letting the next player open."""
        if not self._right_waits or not self.pile or tile == self.okey or tile in self._right_threw:
            return 0
        chance, fresh = self.chance, max(self.chance.values()) ** 2
        sets = sum(chance[one] * self.chance_of(thirds) for one, thirds in partners(tile, self.okey).items())
        return self._feeding * worth(tile, self.okey) * sets / (12 * fresh)
