import json
from pathlib import Path

import pytest

from games.engine.classic.solver import Arrangement, solver_for
from games.engine.classic.solver.memo import Memo
from games.engine.tiles import okey_for

VECTORS = Path(__file__).parents[1] / "vectors" / "hands.jsonl"


def solver(indicator, *, wrap=True, false_jokers_wild=False, pairs=True):
    return solver_for(okey_for(indicator), wrap=wrap, false_jokers_wild=false_jokers_wild, pairs=pairs)


def tiles(text):
    return tuple(text.split())


def test_every_worked_hand_gets_its_answer():
    for hand in map(json.loads, VECTORS.read_text().splitlines()):
        casual = hand["variant"] == "casual"
        solving = solver(hand["indicator"], wrap=not casual, false_jokers_wild=casual, pairs=not casual)
        held = tiles(hand["tiles"])
        assert {"sets": solving.sets_distance(held), "pairs": solving.pairs_distance(held)} == hand["distance"], hand
        if len(held) == 15:
            assert solving.finishes(held) == hand["finishes"], hand


@pytest.mark.parametrize(
    ("indicator", "options", "hand", "kind"),
    [
        pytest.param("B8", {}, "Y13 R13 K13 K13 B1 B2 B3 R4 R5 R6 Y7 Y8 Y9 Y10", None, id="a group repeats no colour"),
        pytest.param("R8", {}, "Y4 Y4 Y5 Y6 Y6 Y7 B4 B5 B6 R4 R5 R6 R9 R9", "sets", id="okeys fill gaps"),
        pytest.param("R8", {}, "Y12 Y13 Y1 B1 B2 B3 K1 K2 K3 R1 R2 R3 R4 R5", "sets", id="1 follows 13"),
        pytest.param("R8", {"wrap": False}, "Y12 Y13 Y1 B1 B2 B3 K1 K2 K3 R1 R2 R3 R4 R5", None, id="not without wrap"),
        pytest.param("R8", {}, "Y13 Y1 Y2 B5 B6 B7 K5 K6 K7 R1 R2 R3 R4 R5", None, id="nothing follows that 1"),
        pytest.param("R8", {}, "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 Y11 Y12 Y13 Y1", "sets", id="a run of fourteen"),
        pytest.param("R8", {}, "R7 R8 J B1 B2 B3 K1 K2 K3 Y1 Y2 Y3 Y4 Y5", "sets", id="J has the okey's face"),
        pytest.param("R8", {}, "R4 R5 J B1 B2 B3 K1 K2 K3 Y1 Y2 Y3 Y4 Y5", None, id="J is not wild"),
        pytest.param(
            "R8", {"false_jokers_wild": True}, "R9 R9 J J Y1 B5 Y7 Y8 Y9 Y10 K1 K2 K3 K4", "sets", id="4 wild"
        ),
        pytest.param("R8", {}, "Y5 B5 K5 R5 Y8 B8 K8 R8 Y12 B12 K12 R12 R9 R9", "sets", id="full groups and two okeys"),
        pytest.param("R8", {}, "Y1 Y1 Y2 Y2 Y3 Y3 B5 B5 B6 B6 B7 B7 B8 B8", "pairs", id="both ways count as pairs"),
        pytest.param("R8", {"pairs": False}, "Y1 Y1 Y3 Y3 Y5 Y5 B5 B5 B7 B7 K9 K9 J J", None, id="pairs can be off"),
        pytest.param("R8", {}, "Y1 Y1 Y3 Y3 Y5 Y5 B5 B5 B7 B7 K9 K9 R8 R9", "pairs", id="an okey pairs with anything"),
    ],
)
def test_what_wins(indicator, options, hand, kind):
    assert solver(indicator, **options).win(tiles(hand)) == kind
    assert solver(indicator, **options).win(tiles(hand)[::-1]) == kind


def test_five_sets_of_three_do_not_finish():
    assert solver("R8").finishes(tiles("Y1 Y2 Y3 B5 B6 B7 K9 K10 K11 R2 R3 R4 Y13 B13 K13")) == {}


def test_the_tiles_that_help_come_with_their_unseen_copies():
    hand = tiles("Y1 Y2 Y3 Y4 B5 B6 B7 B8 K11 K12 K13 R2 R3 Y10")
    outlook = solver("R4").outlook(hand, "sets", seen=tiles("R4 R1 R1"))
    assert (outlook.distance, outlook.helping, outlook.unseen) == (1, {"R1": 0, "R4": 1, "R5": 2}, 3)


def test_runs_are_laid_from_low_to_high_and_near_sets_lie_together():
    arranged = solver("R8").arrange(tiles("Y1 B2 K7 Y13 B3 K11 Y12 B6 R9 B5 K8 R4 Y4 Y10"), "sets")
    assert arranged == Arrangement((tiles("Y12 Y13 Y1"), tiles("B2 B3 R9 B5 B6")), tiles("K7 K8 Y4 R4 Y10 K11"))


def test_fifteen_tiles_that_can_finish_with_the_okey_leave_it_over():
    assert solver("R8").arrange(tiles("Y1 Y2 Y3 Y4 B5 B6 B7 B8 K11 K12 K13 R2 R3 R4 R9"), "sets").rest == ("R9",)


def test_a_memo_never_outgrows_its_limit():
    squares = Memo(lambda n: n * n, 10)
    for n in range(35):
        assert squares[n] == n * n
        assert len(squares) <= 10
