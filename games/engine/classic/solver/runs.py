"""What runs can make of the tiles of one colour."""

from games.engine.classic.solver.memo import Memo
from games.engine.classic.solver.packing import LANE, LANE_FACES, NUMBER_BITS, ONE_LANE, bits
from games.engine.classic.solver.yields import NOTHING, Yield, with_set, yield_of

# A longer run is two shorter ones.
LENGTHS = (3, 4, 5)
_LIMIT = 170_000


def _windows(lowest: int, wrap: bool) -> list[tuple[int, int]]:
    windows = [(length, sum(NUMBER_BITS[lowest : lowest + length])) for length in LENGTHS]
    if wrap and lowest == 0:
        windows += [(length, 1 + sum(NUMBER_BITS[1 - length :])) for length in LENGTHS]
    return windows


class Runs:
    """Memos by lane. Those of masks are looked up with `slots << LANE | lane`."""

    def __init__(self, wrap: bool) -> None:
        self._windows = {bit: _windows(place, wrap) for place, bit in enumerate(NUMBER_BITS)}
        self.yields = Memo(self._yield, _LIMIT)
        self.helping = Memo(self._helping, _LIMIT // 2)
        self.spare = Memo(self._spare, _LIMIT // 2)

    def _yield(self, lane: int) -> Yield:
        """The lowest tile is left out, or starts a run that takes every tile within its reach."""
        if not lane:
            return NOTHING
        faces = (lane | lane >> 1) & LANE_FACES
        lowest = faces & -faces
        table = self.yields[lane - lowest].table
        for length, window in self._windows[lowest]:
            run = faces & window
            table |= with_set(self.yields[lane - run].table, length, run.bit_count())
        return yield_of(table)

    def _helping(self, key: int) -> int:
        """The faces of which one more would be kept too."""
        slots, lane = key >> LANE, key & ONE_LANE
        kept = self.yields[lane].kept[slots]
        return sum(bit for bit in NUMBER_BITS if not lane & 2 * bit and self.yields[lane + bit].kept[slots] > kept)

    def _spare(self, key: int) -> int:
        """The faces of which one could go at no loss."""
        slots, lane = key >> LANE, key & ONE_LANE
        kept = self.yields[lane].kept[slots]
        return sum(bit for bit in bits((lane | lane >> 1) & LANE_FACES) if self.yields[lane - bit].kept[slots] == kept)


RUNS = {wrap: Runs(wrap) for wrap in (False, True)}
