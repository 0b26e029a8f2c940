"""Whatever goes wrong beside them, three tables play on, and no move is made for a player who is there."""

import pytest

from tests.e2e.faults import tables_in_play
from tests.e2e.troubles import TROUBLES, troubled_stack


@pytest.fixture(scope="module")
def stack():
    with troubled_stack() as stack:
        yield stack


@pytest.mark.parametrize("trouble", TROUBLES, ids=lambda trouble: trouble.__name__)
def test_no_player_pays_when(stack, trouble):
    with tables_in_play(stack.url, [1, 1, 2], pace=0.3) as tables:
        trouble(stack, 4)
        for table in tables:
            table.wait_for_a_move()
