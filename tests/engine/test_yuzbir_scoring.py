"""Every score line of 101. The okey is R5."""

from dataclasses import replace

import pytest

from games.engine.yuzbir.rules import finish_of
from games.engine.yuzbir.scoring import Finish
from tests.decks import SIZES_101, stack
from tests.engine.tables import Game, mid_101

OTHERS = {1: ("sets", "K3 K10"), 2: ("pairs", "Y2 B9"), 3: (None, "B1 B13")}
ALL_21 = "run Y1 Y2 Y3 Y4 Y5 Y6 Y7, run B1 B2 B3 B4 B5 B6 B7, run K1 K2 K3 K4 K5 K6 K7"
HAND_21 = ALL_21.replace("run", "")


@pytest.mark.parametrize(
    ("opened", "last", "cause", "times"),
    [
        ("sets", "K13", "finish", 1),
        ("sets", "J", "finish", 1),
        ("sets", "R5", "finish_okey", 2),
        ("pairs", "K13", "finish_pairs", 2),
        ("pairs", "R5", "finish_pairs_okey", 4),
    ],
)
def test_a_finish_multiplies_every_score(opened, last, cause, times):
    game = mid_101(last, opened=opened, others=OTHERS).do(f"throw {last}")
    assert game.lines == [
        (0, cause, -101 * times),
        (1, "tiles_left", 13 * times),
        (2, "tiles_left_pairs", 22 * times),
        (3, "not_opened", 202 * times),
    ]
    assert (game.ended.reason, game.ended.winner) == ("finish", 0)
    assert finish_of(game.round) == Finish(0, opened, with_okey=last == "R5", elden=False)


@pytest.mark.parametrize(("last", "cause", "times"), [("K13", "finish_elden", 2), ("R5", "finish_elden_okey", 4)])
def test_going_out_in_one_turn_before_anyone_has_opened_doubles(last, cause, times):
    game = Game.dealt("101", {0: f"{HAND_21} {last}"}, "R4").do(ALL_21, f"throw {last}")
    assert game.lines == [(0, cause, -101 * times), *((seat, "not_opened", 202 * times) for seat in (1, 2, 3))]


def opened_high(**setting):
    game = mid_101("Y13 B13 K13 Y12 B12 K12 Y11 B11 K11 R11 K2", opened=None, **setting)
    return game.do("group Y13 B13 K13, group Y12 B12 K12, group Y11 B11 K11")


def test_elden_may_take_several_moves():
    assert opened_high().do("lay R11 on 3", "throw K2").lines[0] == (0, "finish_elden", -202)


def test_it_is_not_elden_once_another_has_opened():
    assert opened_high(others={2: ("sets", "Y1")}).do("lay R11 on 3", "throw K2").lines[0] == (0, "finish", -101)


def test_it_is_not_elden_in_a_later_turn():
    game = opened_high(pile="Y2 Y3 Y4 Y5 Y6").do("throw K2").skip(3).do("draw", "lay R11 on 3", "throw Y5")
    assert game.lines[0] == (0, "finish", -101)


def test_an_okey_left_in_hand_is_101_and_a_false_joker_the_okeys_number():
    game = mid_101("K13", others={1: ("sets", "R5 J K1"), 2: ("pairs", "R5 J"), 3: (None, "B2")}).do("throw K13")
    assert game.match.scores == (-101, 107, 212, 202)


def test_an_empty_pile_scores_with_no_finisher_and_no_multiplier():
    game = mid_101("K13 Y4", others=OTHERS, offer="B2", pile="Y8").do("draw", "throw K13")
    assert (game.ended.reason, game.ended.winner, game.match.scores) == ("pile_empty", None, (12, 13, 22, 202))
    assert finish_of(game.round) is None


def test_whoever_draws_the_last_tile_may_still_go_out():
    game = mid_101("K13", "run B5 B6 B7", offer="B2", pile="B8").do("draw", "lay B8 on 1", "throw K13")
    assert game.ended.winner == 0


def fined_twice(**options):
    """Seats 0 and 2 each throw a tile that fits, and seat 0 then goes out with an okey."""
    game = mid_101("B8 R5", "run B5 B6 B7", others=OTHERS, pile="Y7 B4 Y8 B8 Y9", **options)
    return game.do("throw B8").skip(3).do("draw", "lay B8 on 1", "throw R5")


def test_fines_join_the_score_at_the_end_and_are_never_multiplied():
    assert fined_twice().lines == [
        (0, "finish_okey", -202),
        (0, "fines", 101),
        (1, "tiles_left", 26),
        (2, "tiles_left_pairs", 44),
        (2, "fines", 101),
        (3, "not_opened", 404),
    ]


def test_fines_add_up():
    game = mid_101("R5 R5 K2", pile="Y7 Y8 Y9 Y10").do("throw R5").skip(3).do("draw", "throw R5")
    assert game.lines[:2] == [(0, "tiles_left", 12), (0, "fines", 202)]


def test_a_team_shares_one_total_and_the_finishers_partner_scores_only_fines():
    game = fined_twice(teams=True)
    assert game.lines == [
        (0, "finish_okey", -202),
        (0, "fines", 101),
        (0, "partner", 101),
        (1, "tiles_left", 26),
        (1, "partner", 404),
        (2, "fines", 101),
        (2, "partner", -101),
        (3, "not_opened", 404),
        (3, "partner", 26),
    ]
    assert game.match.scores == (0, 430, 0, 430)


def test_with_no_finisher_both_partners_count():
    game = mid_101("K13 Y4", others=OTHERS, pile=None, teams=True).do("throw K13")
    assert game.match.scores == (26, 215, 26, 215)


def void_round(number):
    colours = dict(enumerate("YBKR"))
    pairs = {seat: [f"{colour}{number}" for number in range(7, 12)] for seat, colour in colours.items()}
    deck = stack({seat: " ".join(tiles * 2) for seat, tiles in pairs.items()}, "R4", "R5", sizes=SIZES_101)
    game = Game("101", [deck], rounds=1)
    game.match = replace(game.match, round=replace(game.round, number=number))
    for seat, tiles in pairs.items():
        game.do(*["draw"] * (seat > 0), ", ".join(f"pair {tile} {tile}" for tile in tiles))
        game.skip(seat < 3)
    return game


def test_four_openings_with_pairs_void_the_round_at_once_fines_and_all():
    game = void_round(1)
    assert game.round.board.fines[1] == 101
    assert (game.ended.reason, game.lines, game.match.scores) == ("void", [], (0,) * 4)
    assert (game.match.rounds_scored, game.match.over) == (0, False)
    game.deal()
    assert (game.round.dealer, game.round.board.fines) == (1, (0,) * 4)


def test_no_match_has_more_than_100_deals():
    game = void_round(100)
    assert (game.round.number, game.ended.reason, game.match.status) == (100, "void", "finished")


def test_after_the_last_round_the_lowest_total_wins():
    game = mid_101("K13", others=OTHERS, rounds=2).do("throw K13")
    game.deal()
    while not game.match.over:
        game.time_out()
    (end,) = game.events("game_ended")
    assert (end.reason, end.scores, end.ranks, end.winners) == ("rounds", (101, 215, 224, 404), (1, 2, 3, 4), (0,))
