import pytest

from games.results.forfeits import ranks_after
from games.tournaments.scoring import Mark, Outcome, duplicate_points, plain_points, standings


@pytest.mark.parametrize(
    ("scores", "forfeits", "teams", "points", "ranks"),
    [
        ([9, 1, -4, -6], [], False, [3, 2, 1, 0], [1, 2, 3, 4]),
        ([6, -2, -2, -2], [], False, [3, 1, 1, 1], [1, 2, 2, 2]),
        ([2, 2, -1, -3], [], False, [2.5, 2.5, 1, 0], [1, 1, 3, 4]),
        ([0, 0, 0, 0], [], False, [1.5] * 4, [1] * 4),
        ([9, 1, -4, -6], [0], False, [0, 3, 2, 1], [4, 1, 2, 3]),
        ([9, 1, -4, -6], [0, 2], False, [0, 3, 0, 2], [4, 1, 4, 2]),
        ([9, 1, -4, -6], [0, 1, 2, 3], False, [0] * 4, [4] * 4),
        ([2, -2, 2, -2], [], True, [3, 0, 3, 0], [1, 2, 1, 2]),
        ([0, 0, 0, 0], [], True, [1.5] * 4, [1] * 4),
        ([2, -2, 2, -2], [0], True, [0, 0, 3, 0], [2, 2, 1, 2]),
        ([2, -2, 2, -2], [0, 2], True, [0, 3, 0, 3], [2, 1, 2, 1]),
    ],
)
def test_a_match_gives_points_by_the_ranks_that_the_statistics_count(scores, forfeits, teams, points, ranks):
    assert plain_points(Outcome(scores, forfeits), teams=teams) == points
    by_score = [1 + sum(other > score for other in scores[: 2 if teams else 4]) for score in scores]
    assert ranks_after(by_score, forfeits, teams=teams) == ranks


def test_duplicate_compares_those_who_held_the_same_seat():
    tables = [Outcome([6, -2, -2, -2], []), Outcome([-2, 6, -2, -2], []), Outcome([3, -1, -1, -1], [3])]
    assert duplicate_points(tables, teams=False) == [[3, 0, 0.75, 2.25], [0, 3, 0.75, 2.25], [1.5, 1.5, 3, 0]]


def test_points_rank_first_and_then_the_score_and_equals_share_a_place():
    first = {1: Mark(3, 5, False), 2: Mark(2, 1, False), 3: Mark(2, 1, False), 4: Mark(0, -7, False)}
    second = {1: Mark(0, -9, True), 2: Mark(1, 0, False), 3: Mark(1, 0, False), 5: Mark(3, 9, False)}
    lines = standings([(n,) for n in range(1, 6)], [first, second])
    assert [(line.entrant, line.places) for line in lines] == [
        (5, [4, 1]),
        (2, [2, 2]),
        (3, [2, 2]),
        (1, [1, 4]),
        (4, [5, 5]),
    ]


def test_pairs_come_first_second_and_third():
    marks = {n: Mark(points, 0, False) for n, points in enumerate((3, 3, 1.5, 1.5, 0, 0), 1)}
    assert [line.rank for line in standings([(5, 6), (3, 4), (1, 2)], [marks])] == [1, 1, 2, 2, 3, 3]
