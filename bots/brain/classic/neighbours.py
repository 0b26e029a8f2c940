"""Which faces lie near which, as masks in the solver's packed form."""

from games.engine.classic.solver.packing import (
    ALL_FACES,
    EVERY_COLOUR,
    LANE,
    ONE_LANE,
    SHIFTS,
    WILD_SHIFT,
    bits,
    other_colours,
)

_ACE_TO_FOURTEEN = 26


class Neighbours:
    def __init__(self, wrap: bool) -> None:
        self._aces = EVERY_COLOUR if wrap else 0
        self.one_away = {bit: self.beside(bit) for bit in bits(ALL_FACES)}
        self.two_away = {bit: self._two_away(bit) for bit in bits(ALL_FACES)}
        self.same_number = {bit: other_colours(bit) for bit in bits(ALL_FACES)}

    def closeness(self, bit: int, faces: int) -> int:
        """2 for each of `faces` that is next to a face or shares its number, and 1 for each two away."""
        near = self.one_away[bit] | self.same_number[bit]
        return 2 * (faces & near).bit_count() + (faces & self.two_away[bit]).bit_count()

    def beside(self, faces: int) -> int:
        """The faces one step up or down their colour from one of `faces`."""
        line = self._line(faces)
        return self._fold(line << 2 | line >> 2)

    def completing(self, faces: int) -> int:
        """The faces that would make a set with two of `faces`."""
        line = self._line(faces)
        runs = line << 2 & line << 4 | line << 2 & line >> 2 | line >> 2 & line >> 4
        twice = faces | faces << WILD_SHIFT
        second, third, fourth = twice >> LANE, twice >> 2 * LANE, twice >> 3 * LANE
        return self._fold(runs) | (second & third | (second | third) & fourth) & ALL_FACES

    def loose(self, faces: int) -> int:
        """Those of `faces` that are in no complete set."""
        return faces & ~self.completing(faces)

    def _two_away(self, bit: int) -> int:
        lane = next(ONE_LANE << shift for shift in SHIFTS if bit >> shift & ONE_LANE)
        return self._fold((self._line(bit) << 4 | self._line(bit) >> 4) & lane)

    def _line(self, faces: int) -> int:
        """With each 1 repeated as a 14 where runs wrap."""
        return faces | (faces & self._aces) << _ACE_TO_FOURTEEN

    def _fold(self, line: int) -> int:
        return line & ALL_FACES | line >> _ACE_TO_FOURTEEN & self._aces


NEIGHBOURS = {wrap: Neighbours(wrap) for wrap in (False, True)}
