from collections import Counter
from random import Random

import pytest

from games.engine.notation import read_tiles
from games.engine.options import YuzbirRules
from games.engine.referees import referee_for
from games.engine.tiles import FACES, FULL_SET, colour, face_of, in_order, number
from games.engine.yuzbir.melds import fault, points, tiles_of
from games.engine.yuzbir.search import Leave
from games.engine.yuzbir.solver import best_opening, best_pairs, best_sets
from tests.engine.tables import sets
from tests.engine.yuzbir_brute_force import outcomes, pair_counts


def opening(text):
    return best_opening(read_tiles(text), "R5")


def test_an_okey_counts_toward_an_opening():
    assert opening("Y13 B13 R5 K10 K11 K12 K13 B4 Y4 K4 R4").points == 101


def test_an_okey_takes_the_higher_end():
    assert opening("B10 B11 R5").melds == sets("run B10 B11 R5")
    assert opening("B12 B13 R5").melds == sets("run R5 B12 B13")


def test_a_false_joker_plays_the_okeys_face():
    assert opening("R4 J R6 Y9 Y10").melds == sets("run R4 J R6")


def test_no_run_turns_the_corner():
    assert opening("B12 B13 B1").points == 0


def test_a_long_run_comes_in_one_piece():
    run = " ".join(f"K{number}" for number in range(1, 14))
    assert opening(run).melds == sets(f"run {run}")


def test_pairs_are_counted_apart_from_the_points():
    found = opening("B1 B1 B2 B2 B3 B3 J J K13 R5")
    assert (found.points, found.pairs) == (16, 5)
    assert (opening("").points, opening("R5 R5").points, opening("R5 R5").pairs) == (0, 0, 1)


@pytest.mark.parametrize(
    ("kind", "laid", "rest"), [("sets", ["B7 B8 B9"], "Y2 B7 K4"), ("pairs", ["B7 B7"], "Y2 B8 B9 K4")]
)
def test_a_rack_is_sorted_by_the_solver(kind, laid, rest):
    arranged = referee_for(YuzbirRules()).arrange(read_tiles("K4 B9 B7 Y2 B8 B7"), "R5", kind)
    assert arranged == (tuple(map(read_tiles, laid)), read_tiles(rest))


def hands(seed, count, sizes):
    """Dealt hands, and crowded ones from a few numbers or colours, with none, one or two okeys."""
    rng = Random(seed)
    for at in range(count):
        okey, okeys, low = rng.choice(FACES), at % 3, rng.randint(1, 9)
        colours, numbers = rng.choice([("YBKR", range(14)), ("YBKR", range(low, low + 4)), ("BK", range(14))])
        faces = {tile: face_of(tile, okey) for tile in FULL_SET if tile != okey}
        pool = [tile for tile, face in faces.items() if colour(face) in colours and number(face) in numbers] * 2
        yield (*rng.sample(pool, rng.choice(sizes) - okeys), *[okey] * okeys), okey


def check(melds, hand, okey, using=None):
    assert not any(fault(meld, okey) for meld in melds)
    assert Counter(tiles_of(melds)) <= Counter(hand)
    assert not melds or using is None or using in tiles_of(melds)


@pytest.mark.slow
def test_the_best_opening_of_22_tiles_is_the_brute_forces():
    for hand, okey in hands(1, 45, [22]):
        found = best_opening(hand, okey)
        check(found.melds, hand, okey)
        assert found.points == points(found.melds, okey) == max(outcomes(hand, okey).values()), in_order(hand)
        assert found.pairs == max(pair_counts(hand, okey)), in_order(hand)


@pytest.mark.slow
def test_sets_that_must_hold_a_tile_or_leave_some_are_the_brute_forces():
    went_out = 0
    for at, (hand, okey) in enumerate(hands(2, 600, range(3, 13))):
        using = [None, hand[0], hand[-1], hand[1]][at % 4]
        by_count = outcomes(hand, okey, using)
        size = len(hand)
        allowed = {Leave.ANY: range(size + 1), Leave.SOME: range(size), Leave.ONE: [size - 1], Leave.NONE: [size]}
        for leave, counts in allowed.items():
            melds = best_sets(hand, okey, leave, using=using)
            check(melds, hand, okey, using)
            assert points(melds, okey) == max(by_count.get(count, 0) for count in counts), (hand, okey, using, leave)
            assert not melds or len(tiles_of(melds)) in counts
        went_out += size - 1 in by_count
    assert went_out > 50


def test_pairs_that_must_hold_a_tile_and_leave_one_are_the_brute_forces():
    rng = Random(3)
    for _ in range(2000):
        hand = tuple(rng.sample(["R5", "J", "B1", "K9", "Y13"] * 2, rng.randint(1, 10)))
        using = rng.choice([None, *hand])
        melds = best_pairs(hand, "R5", using=using, keep_one=True)
        check(melds, hand, "R5", using)
        most = max((count for count in pair_counts(hand, "R5", using) if 2 * count < len(hand)), default=0)
        assert len(melds) == most, (hand, using)
