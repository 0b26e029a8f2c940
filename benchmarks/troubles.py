"""Times three tables at a human pace beside each trouble: ./run test benchmarks/troubles.py -s"""

import os
import time

import pytest

from tests.e2e.faults import tables_in_play
from tests.e2e.troubles import TROUBLES, long_export, troubled_stack

SECONDS = int(os.environ.get("OKEY_TEST_SECONDS", 30))


@pytest.fixture(scope="module")
def stack():
    long_export(SECONDS * 10 // 3)
    with troubled_stack() as stack:
        yield stack


def moves_between(tables, began, ended):
    took = sorted(seconds for table in tables for at, seconds in table.timings if began <= at < ended)
    return f"{len(took)} moves, p99 {1000 * took[len(took) * 99 // 100]:.0f} ms" if took else "no move"


@pytest.mark.timeout(1000)
@pytest.mark.parametrize("trouble", TROUBLES, ids=lambda trouble: trouble.__name__)
def test_beside(stack, trouble):
    with tables_in_play(stack.url, [1, 1, 2], pace=0.3) as tables:
        calm = time.monotonic()
        time.sleep(2)
        began = time.monotonic()
        figures = trouble(stack, SECONDS)
        ended = time.monotonic()
        time.sleep(4)
    print(f"\n{trouble.__name__}: { ({name: round(value, 2) for name, value in figures.items()}) }")
    spans = {"before": (calm, began), "during": (began, ended), "from 2 s after": (ended + 2, ended + 4)}
    print("; ".join(f"{name}: {moves_between(tables, *span)}" for name, span in spans.items()))
