from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.tournaments.seating import Field, knockout_stages, seat


def evening(system, entrants, stages, seed="seed", *, teams=False, blocked=(), **options):
    """Each stage's tables, and the points before it. Every table is ranked by chance."""
    rng, points, played = Random(seed), Counter(), []
    sides = [(n, n + 1) for n in range(1, entrants, 2)] if teams else [(n,) for n in range(1, entrants + 1)]
    for stage in range(1, stages + 1):
        sides.sort(key=lambda side: -points[side[0]])
        earlier = [table for tables, _ in played for table in tables]
        tables = seat(system, Field(sides, points, earlier, blocked), stage, seed, **options)
        assert sorted(each for table in tables for each in table if each) == list(range(1, entrants + 1))
        played.append((tables, points.copy()))
        for table in tables:
            gains = rng.sample([0, 3], 2) * 2 if teams else rng.sample(range(4), 4)
            points.update(dict(zip(table, gains, strict=True)))
    return played


def meetings(played):
    return Counter(pair for tables, _ in played for t in tables for pair in combinations(sorted(filter(None, t)), 2))


@pytest.mark.parametrize(
    ("system", "entrants", "stages"),
    [
        *[("mixer", *size) for size in ((16, 5), (64, 8), (64, 16), (15, 4), (20, 5), (24, 4), (32, 8), (41, 6))],
        ("swiss", 64, 4),
        ("swiss", 61, 6),
    ],
)
def test_nobody_meets_anybody_twice(system, entrants, stages):
    for seed in "abc":
        assert max(meetings(evening(system, entrants, stages, seed)).values()) == 1


def test_the_seed_and_nothing_else_decides():
    assert evening("swiss", 18, 3, "a") == evening("swiss", 18, 3, "a") != evening("swiss", 18, 3, "b")


def test_swiss_seats_near_points_together_and_the_leaders_first():
    tables, points = evening("swiss", 64, 4)[-1]
    spreads = [max(points[each] for each in table) - min(points[each] for each in table) for table in tables]
    assert sum(spreads) / len(spreads) <= 1.5
    assert min(points[each] for each in tables[0]) > max(points[each] for each in tables[-1])


@pytest.mark.parametrize("system", ["swiss", "mixer", "knockout"])
def test_bots_are_spread_evenly_over_the_tables(system):
    for entrants in range(2, 24):
        for tables, _ in evening(system, entrants, 2):
            bots = [table.count(None) for table in tables]
            assert (len(tables), max(bots) - min(bots) <= 1) == (-(-entrants // 4), True)
    assert [table.count(None) for table in evening(system, 4, 1, fewest_tables=2)[0][0]] == [2, 2]


def test_the_same_people_do_not_keep_getting_the_bots():
    played = evening("swiss", 39, 5)
    with_bots = Counter(each for tables, _ in played for table in tables if None in table for each in table if each)
    assert max(with_bots.values()) == 1


@pytest.mark.parametrize("system", ["swiss", "mixer"])
def test_seats_rotate(system):
    held = Counter(pair for tables, _ in evening(system, 64, 8) for table in tables for pair in enumerate(table))
    assert len(held) >= 0.99 * 64 * 4
    assert max(held.values()) <= 3
    assert sum(count == 2 for count in held.values()) > 0.6 * 64 * 4


@pytest.mark.parametrize("system", ["swiss", "mixer", "knockout"])
def test_blocked_pairs_are_kept_apart_even_at_the_price_of_repeats(system):
    blocked = [(1, 2), (3, 1), (4, 5), (6, 7)]
    assert not {tuple(sorted(pair)) for pair in blocked} & set(meetings(evening(system, 8, 3, blocked=blocked)))
    assert (1, 2) in meetings(evening(system, 4, 1, blocked=blocked))


def test_partners_face_each_other_and_a_mixer_of_pairs_is_a_round_robin():
    for entrants, stages in ((12, 5), (10, 5)):
        played = evening("mixer", entrants, stages, teams=True)
        for table in (table for tables, _ in played for table in tables):
            assert all(
                one == other or sorted((one, other)) == [one - 1 | 1, (one - 1 | 1) + 1]
                for one, other in (table[::2], table[1::2])
            )
        met = meetings(played)
        assert {met[pair] for pair in combinations(range(1, entrants, 2), 2)} == {1}


def test_a_knockout_keeps_the_best_apart():
    tables = seat("knockout", Field([(n,) for n in range(1, 17)]), 2, "seed")
    assert [min(table) for table in tables] == [1, 2, 3, 4]
    assert [knockout_stages(sides, 4) for sides in (4, 5, 8, 9, 16, 17, 1000)] == [1, 2, 2, 3, 3, 4, 9]
    assert [knockout_stages(sides, 2) for sides in (2, 3, 4, 5)] == [1, 2, 2, 3]
