"""Numbers the tiles by what they play as, so that an action or a cell means the same whatever the round's okey."""

from collections.abc import Mapping
from functools import cache

from games.engine.options import ClassicRules
from games.engine.sight import Sight
from games.engine.tiles import FACES, FALSE_JOKER, Tile

SLOT_NAMES = (*FACES, "okey", "wild J")
SLOTS = len(SLOT_NAMES)
_OKEY, _WILD_FALSE_JOKER = len(FACES), len(FACES) + 1


def slots_in(sight: Sight) -> Mapping[Tile, int]:
    return slots_for(sight.okey, isinstance(sight.rules, ClassicRules) and sight.rules.false_jokers_wild)


@cache
def slots_for(okey: Tile, false_jokers_wild: bool) -> Mapping[Tile, int]:
    slots = {face: slot for slot, face in enumerate(FACES)}
    return slots | {okey: _OKEY, FALSE_JOKER: _WILD_FALSE_JOKER if false_jokers_wild else slots[okey]}
