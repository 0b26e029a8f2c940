"""The solver against the brute force, on seeded hands under every mix of options."""

import random
from itertools import product

import pytest

from games.engine.classic.solver import Faces, solver_for
from games.engine.tiles import COLOURS, FACES, FALSE_JOKER, FULL_SET, TILES, colour, number, okey_for, without
from tests.engine.classic_brute_force import BruteForce

HANDS = 30


def crowded_hand(rng, indicator):
    """Few colours or few numbers, so that sets overlap and copies run out, and often every wild."""
    deck = without(FULL_SET, indicator)
    specials = [tile for tile in deck if tile in (okey_for(indicator), FALSE_JOKER)]
    colours, span = rng.choice(((1, 13), (2, 6), (3, 4), (4, 3), (4, 5), (4, 13)))
    low = rng.choice((number(indicator) - 2, 11, rng.randrange(13)))
    palette = {colour(indicator), *rng.sample(COLOURS, colours)} if colours > 1 else {colour(indicator)}
    plain = [tile for tile in deck if tile not in specials and colour(tile) in palette]
    near = [tile for tile in plain if (number(tile) - 1 - low) % 13 < span]
    hand = rng.sample(specials, rng.choice((0, 0, 1, 2, 4)))
    return tuple(hand + rng.sample(near, 15 - len(hand)))


@pytest.fixture(params=product((True, False), repeat=2), ids="wrap={0[0]},false_jokers_wild={0[1]}".format)
def cases(request):
    wrap, wild = request.param
    rng = random.Random(str(request.param))
    return [
        (
            solver_for(okey_for(indicator), wrap=wrap, false_jokers_wild=wild, pairs=True),
            BruteForce(okey_for(indicator), wrap=wrap, false_jokers_wild=wild),
            indicator,
            crowded_hand(rng, indicator),
        )
        for indicator in rng.choices(FACES, k=HANDS)
    ]


@pytest.mark.slow
def test_distances_and_wins_are_those_of_the_brute_force(cases):
    for solver, brute, _, hand in cases:
        for tiles in (hand, hand[:14]):
            sets, pairs = brute.sets_distance(tiles), brute.pairs_distance(tiles)
            assert (solver.sets_distance(tiles), solver.pairs_distance(tiles)) == (sets, pairs), tiles
        assert solver.win(tiles) == ("pairs" if pairs == 0 else "sets" if sets == 0 else None), tiles


def test_a_tile_finishes_when_the_other_fourteen_win(cases):
    for solver, _, _, hand in cases:
        winning = {
            tile for tile in hand for left in [without(hand, tile)]
            if 0 in (solver.sets_distance(left), solver.pairs_distance(left))
        }  # fmt: skip
        assert set(solver.finishes(hand)) == winning, hand


def test_a_tile_helps_when_it_lowers_the_distance(cases):
    for solver, _, _, hand in cases:
        tiles = hand[:14]
        for kind, distance in (("sets", solver.sets_distance), ("pairs", solver.pairs_distance)):
            helping = {tile for tile in TILES if tiles.count(tile) < 2 and distance((*tiles, tile)) < distance(tiles)}
            assert set(solver.outlook(tiles, kind).helping) == helping, (tiles, kind)


def test_the_distance_can_be_walked_with_tiles_that_exist(cases):
    for solver, _, indicator, hand in cases:
        tiles = hand[:14]
        for _ in range(solver.sets_distance(tiles)):
            helping = solver.outlook(tiles, "sets", seen=[indicator]).helping
            fifteen = (*tiles, next(tile for tile, unseen in helping.items() if unseen))
            tiles = min((without(fifteen, tile) for tile in fifteen), key=solver.sets_distance)
        assert solver.win(tiles), hand


def test_one_search_gives_the_outlook_of_every_throw_that_keeps_the_distance(cases):
    for solver, _, _, hand in cases:
        holding = solver.holding(hand)
        distance, _, spare = holding.prospect("sets")
        outlooks = {face: holding.minus(face).prospect("sets") for face in holding.faces}
        if distance:
            keeping = {face: outlook for face, outlook in outlooks.items() if outlook.distance == distance}
            assert holding.throws() == keeping, hand
            assert spare == Faces.of(*keeping), hand


@pytest.mark.slow
def test_an_arrangement_lays_the_most_tiles_in_true_sets(cases):
    for solver, brute, _, hand in cases:
        tiles = hand[:14]
        arranged = solver.arrange(tiles, "sets")
        assert sorted(sum(arranged.sets, arranged.rest)) == sorted(tiles)
        assert all(map(brute.is_set, arranged.sets)), arranged
        assert 14 - len(arranged.rest) == brute.most_in_sets(tiles), arranged
        assert solver.arrange(tiles[::-1], "sets") == arranged
        assert (solver.arrange(tiles, "pairs").rest == ()) == (brute.pairs_distance(tiles) == 0)
