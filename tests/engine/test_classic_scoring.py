"""Every score line of Classic, Casual, Partnership and Çanak. The okey is R5, and seat 0 deals."""

import pytest

from tests.decks import stack
from tests.engine.tables import Game

SETS = "B1 B2 B3 K7 K8 K9 K10 Y6 B6 K6 R6 Y10 Y11 Y12"
PAIRS = "Y1 Y1 Y7 Y7 B3 B3 B9 B9 K2 K2 K11 K11 R13 R13"
FINISHES = [(SETS, "K13", "sets", 2), (SETS, "R5", "sets_okey", 4), (PAIRS, "K13", "pairs", 4)]
FINISHES += [(PAIRS, "R5", "pairs_okey", 8), (SETS, "J", "sets", 2)]


def finished(variant, hand, last, **options):
    return Game.dealt(variant, {0: f"{hand} {last}"}, "R4", **options).do(f"finish {last}")


def dealers_finish(variant, *lasts, **options):
    """One round for each tile, in which that round's dealer finishes with it."""
    decks = [stack({at % 4: f"{SETS} {last}"}, "R4", dealer=at % 4) for at, last in enumerate(lasts)]
    game = Game(variant, decks, **options).do(f"finish {lasts[0]}")
    for last in lasts[1:]:
        game.deal()
        game.do(f"finish {last}")
    return game


@pytest.mark.parametrize(("hand", "last", "cause", "loss"), FINISHES)
def test_classic_a_finish_costs_each_other_player(hand, last, cause, loss):
    game = finished("classic", hand, last)
    assert game.lines == [(seat, cause, -loss) for seat in (1, 2, 3)]
    assert game.match.scores == (20, 20 - loss, 20 - loss, 20 - loss)


def test_classic_a_show_costs_each_other_player_one_at_once():
    game = Game.dealt("classic", {0: f"{SETS} R4"}, "R4").do("show")
    assert game.match.scores == (20, 19, 19, 19)
    game.do("finish R4")
    assert game.lines == [(seat, cause, -loss) for cause, loss in (("show", 1), ("sets", 2)) for seat in (1, 2, 3)]
    assert game.match.scores == (20, 17, 17, 17)


def test_classic_a_show_stands_in_a_drawn_round():
    game = Game.dealt("classic", {0: "R4"}, "R4", turn_limit=1).do("show").skip()
    assert (game.ended.reason, game.ended.scores) == ("turn_limit", (20, 19, 19, 19))


def test_classic_a_score_stops_at_zero_and_that_ends_the_match():
    game = finished("classic", PAIRS, "R5", start_score=3)
    assert game.lines == [(seat, "pairs_okey", -3) for seat in (1, 2, 3)]
    (end,) = game.events("game_ended")
    assert (end.reason, end.scores, end.ranks, end.winners) == ("score", (3, 0, 0, 0), (1, 2, 2, 2), (0,))


def test_classic_a_show_can_end_the_match_in_the_middle_of_a_round():
    game = Game.dealt("classic", {0: "R4"}, "R4", start_score=1).do("show")
    assert (game.ended.reason, game.ended.winner, game.match.winners) == ("match_over", None, (0,))
    game.refuses("throw R4", "game_over", seat=0)


def test_classic_after_the_last_round_equal_scores_share_a_rank():
    game = dealers_finish("classic", "R5", "R5", "K13", max_rounds=3)
    (end,) = game.events("game_ended")
    assert (end.reason, end.scores, end.ranks, end.winners) == ("rounds", (14, 14, 12, 10), (1, 1, 3, 4), (0, 1))


@pytest.mark.parametrize(("last", "cause"), [("K13", "sets"), ("R5", "sets_okey"), ("J", "sets_okey")])
def test_casual_the_first_finish_wins_the_match(last, cause):
    game = Game.dealt("casual", {0: SETS}, "R4", last).do("draw", f"finish {last}")
    assert game.lines == [(seat, cause, -1) for seat in (1, 2, 3)]
    assert (game.match.status, game.match.scores, game.match.winners) == ("finished", (1, 0, 0, 0), (0,))


@pytest.mark.parametrize(("hand", "last", "cause", "loss"), FINISHES)
def test_partnership_a_finish_costs_the_other_team_once(hand, last, cause, loss):
    game = finished("partnership", hand, last)
    assert game.lines == [(1, cause, -loss), (3, cause, -loss)]
    assert game.match.scores == (20, 20 - loss, 20, 20 - loss)


def test_partnership_a_show_costs_the_other_team_once():
    assert Game.dealt("partnership", {1: "R4"}, "R4").skip().do("show").match.scores == (19, 20, 19, 20)


def test_partnership_ranks_teams_and_both_partners_win():
    game = finished("partnership", SETS, "K13", start_score=2)
    assert (game.match.ranks, game.match.winners) == ((1, 2, 1, 2), (0, 2))


@pytest.mark.parametrize(("hand", "last", "cause", "loss"), FINISHES)
def test_canak_only_a_finish_with_an_okey_takes_the_pot(hand, last, cause, loss):
    game = finished("canak", hand, last)
    pot = [(0, "pot", 2)] if last == "R5" else []
    assert game.lines == [(seat, cause, -loss) for seat in (1, 2, 3)] + pot
    assert (game.match.scores[0], game.match.pot) == ((22, 0) if pot else (20, 2))


def test_canak_the_pot_grows_at_every_deal_and_starts_again_once_taken():
    game = dealers_finish("canak", "K13", "K13", "R5", "K13")
    assert [deal.pot for deal in game.events("round_dealt")] == [2, 4, 6, 2]
    assert game.events("round_ended")[2].scores == (14, 14, 22, 12)


def test_canak_a_drawn_round_leaves_the_pot_to_grow():
    game = Game("canak", turn_limit=1, pot_growth=5).skip()
    game.deal()
    assert game.match.pot == 10


def test_canak_pairs_take_the_pot_where_the_table_says_so():
    assert finished("canak", PAIRS, "K13", pot_on_pairs=True).match.scores == (22, 16, 16, 16)


def test_canak_a_wild_false_joker_takes_the_pot():
    assert finished("canak", SETS, "J", false_jokers_wild=True).match.scores == (22, 16, 16, 16)


def test_canak_a_team_takes_the_pot_once():
    assert finished("canak", SETS, "R5", teams=True).match.scores == (22, 16, 22, 16)
