import dataclasses
import pickle

import pytest

from games.engine.values import replace
from tests.engine.tables import Game


def test_a_copy_is_what_the_standard_way_gives_and_is_as_frozen():
    sight = Game("101").sight
    copy = replace(sight, pot=4, seat=2)
    assert copy == dataclasses.replace(sight, pot=4, seat=2) == pickle.loads(pickle.dumps(copy))
    assert (type(copy), sight.pot) == (type(sight), 0)
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.pot = 5


def test_a_copy_takes_no_unknown_field():
    with pytest.raises(AttributeError, match="pots"):
        replace(Game().match, pots=4)
