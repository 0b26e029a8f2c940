"""What the solver offers bots, against plain sets and the definitions."""

from itertools import combinations
from random import Random

import pytest

from games.engine.classic.solver import EVERY_FACE, WILD, Faces, solver_for
from games.engine.tiles import COLOURS, FACES, FULL_SET


def solver(wrap=True, false_jokers_wild=False, pairs=True):
    return solver_for("R5", wrap=wrap, false_jokers_wild=false_jokers_wild, pairs=pairs)


def test_faces_behave_as_a_set_does():
    rng = Random(1)
    for _ in range(100):
        one, other = (rng.choices(EVERY_FACE, k=rng.randrange(40)) for _ in range(2))
        ours, theirs = Faces.of(*one), Faces.of(*other)
        assert list(ours) == [face for face in EVERY_FACE if face in one] == [f for f in EVERY_FACE if f in ours]
        assert (len(ours), bool(ours)) == (len(set(one)), bool(one))
        assert set(ours & theirs) == set(one) & set(other)
        assert set(ours | theirs) == set(one) | set(other)
        assert set(ours - theirs) == set(one) - set(other)
        assert {ours.without("K3")} == {Faces.of(*set(one) - {"K3"})}


@pytest.mark.parametrize("wrap", [True, False])
def test_neighbours_are_those_of_the_sets_of_three(wrap):
    lines = [[f"{colour}{number}" for number in [*range(1, 14), *[1] * wrap]] for colour in COLOURS]
    runs = [line[low : low + 3] for line in lines for low in range(len(line) - 2)]
    groups = [
        [f"{colour}{number}" for colour in three] for three in combinations(COLOURS, 3) for number in range(1, 14)
    ]
    near, rng = solver(wrap).neighbours, Random(2)

    def related(pairs, faces):
        return {b for pair in pairs for a, b in (pair, pair[::-1]) if a in faces}

    for faces in [*({face} for face in EVERY_FACE), *({WILD, *rng.sample(FACES, 14)} for _ in range(100))]:
        given = Faces.of(*faces)
        assert set(near.one_away(given)) == related([*(run[:2] for run in runs), *(run[1:] for run in runs)], faces)
        assert set(near.two_away(given)) == related([run[::2] for run in runs], faces)
        assert set(near.same_number(given)) == related([two for each in groups for two in combinations(each, 2)], faces)
        assert set(near.completing(given)) == {f for three in runs + groups for f in three if {*three} - {f} <= faces}


def test_a_face_is_what_a_tile_counts_as():
    assert [solver().face(tile) for tile in ("R5", "J", "B5")] == [WILD, "R5", "B5"]
    assert solver(false_jokers_wild=True).face("J") == WILD
    holding = solver().holding(["R5", "R5", "J", "B5", "B5"])
    assert (holding.faces, holding.twins, holding.wilds) == (Faces.of("B5", "R5"), Faces.of("B5"), 2)


@pytest.mark.parametrize("pairs", [True, False])
def test_a_holding_answers_as_the_solver_does(pairs):
    rng, ask = Random(3), solver(pairs=pairs)
    crowded = [tile for tile in FULL_SET if tile[1:] in ("4", "5", "6") and tile[0] != "Y"]
    for _ in range(100):
        *tiles, last = rng.sample(rng.choice((FULL_SET, crowded)), 15)
        holding = ask.holding(tiles)
        assert holding.distance("sets") == ask.sets_distance(tiles)
        assert holding.distance("pairs") == solver().pairs_distance(tiles)
        assert holding.plus(ask.face(last)).can_finish() == bool(ask.finishes([*tiles, last]))
        for kind in ("sets", "pairs"):
            helping = {ask.face(tile) for tile in ask.outlook(tiles, kind).helping} - {WILD}
            assert set(ask.holding([last, *tiles]).minus(ask.face(last)).prospect(kind).helping) == helping


def test_a_holding_refuses_a_hand_that_cannot_be():
    holding = solver().holding(["B5", "B5", "B7"])
    with pytest.raises(ValueError, match="no third B5"):
        holding.plus("B5")
    for face in ("B6", WILD):
        with pytest.raises(ValueError, match=f"has no {face}"):
            holding.minus(face)
