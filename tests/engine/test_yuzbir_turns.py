"""A turn of 101: taking and giving back, laying off, swapping, fines and the clock. The okey is R5."""

import pytest

from games.engine.moves import Draw, Return
from tests.engine.tables import Game, mid_101, move

RUN = "run B5 B6 B7"


def on_table(game, meld=1):
    return " ".join(game.round.board.meld(meld).tiles)


def test_the_dealer_gets_22_tiles_and_20_stay_in_the_pile():
    game = Game("101", dealer=3)
    assert ([len(hand) for hand in game.round.hands], len(game.round.pile)) == ([21, 21, 21, 22], 20)
    assert (game.match.turn.seat, game.match.turn.phase, game.match.scores) == (3, "discard", (0,) * 4)


@pytest.mark.parametrize("text", ["show", "finish R4"])
def test_there_is_no_show_and_no_finish_move(text):
    Game.dealt("101", {0: "R4"}, "R4").refuses(text, "invalid")


def test_a_tile_is_laid_off_on_either_end_of_anyones_run():
    assert on_table(mid_101("B4 B8 K2", RUN).do("lay B4 on 1", "lay B8 on 1 high")) == "B4 B5 B6 B7 B8"


def test_a_group_takes_its_missing_colour_and_is_then_full():
    game = mid_101("R9 K9 R5 K2", "group Y9 B9 K9")
    game.refuses("lay K9 on 1", "invalid_meld")
    game.do("lay R9 on 1").refuses("lay R5 on 1", "invalid_meld")


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (RUN, "lay B9 on 1"),
        (RUN, "lay B8 on 1 low"),
        (RUN, "lay B8 on 2"),
        (RUN, "lay B8 on 0"),
        (RUN, "lay J on 1"),
        ("run B11 B12 B13", "lay B1 on 1"),
        ("run B11 B12 B13", "lay R5 on 1 high"),
        ("pair B8 R5", "lay B8 on 1"),
    ],
)
def test_a_tile_that_does_not_fit_is_refused(table, text):
    mid_101("B1 B8 B9 R5 J", table).refuses(text, "invalid_meld")


def test_an_okey_needs_an_end_where_both_are_free():
    game = mid_101("R5 R5 B3 K2", f"{RUN}, run K1 K2 K3")
    assert "end" in game.refuses("lay R5 on 1", "invalid")
    game.do("lay R5 on 1 low", "lay B3 on 1", "lay R5 on 2")
    assert (on_table(game, 1), on_table(game, 2)) == ("B3 R5 B5 B6 B7", "K1 K2 K3 R5")


def test_a_false_joker_is_laid_off_as_the_okeys_face():
    assert on_table(mid_101("J K2", "run R6 R7 R8").do("lay J on 1")) == "J R6 R7 R8"


@pytest.mark.parametrize("text", ["lay B8 on 1", "swap B6 in 1"])
def test_only_an_open_player_lays_off_or_swaps(text):
    game = mid_101("B8 B6 K2", "run B5 R5 B7", opened=None)
    game.refuses(text, "not_opened")
    assert {listed.TYPE for listed in game.sight.legal_moves} == {"discard"}


def test_who_opened_with_pairs_lays_off_and_swaps_too():
    game = mid_101("B8 B6 K2", "run B5 R5 B7", opened="pairs").do("lay B8 on 1", "swap B6 in 1")
    assert on_table(game) == "B5 B6 B7 B8"


def test_one_end_of_one_run_takes_two_tiles_a_turn():
    game = mid_101("B8 B9 B10 B4 K2 K3", RUN, pile="Y2 Y3 Y7 Y9 Y11").do("lay B8 on 1", "lay B4 on 1", "lay B9 on 1")
    game.refuses("lay B10 on 1", "lay_off_limit")
    assert move("lay B10 on 1 high") not in game.sight.legal_moves
    assert on_table(game.do("throw K2").skip(3).do("draw", "lay B10 on 1")).endswith("B10")


def test_the_lay_off_limit_is_an_option():
    three = ["lay B8 on 1", "lay B9 on 1", "lay B10 on 1"]
    assert mid_101("B8 B9 B10 K2", RUN, lay_off_limit=None).do(*three).sight.hand == ("K2",)
    mid_101("B8 B9 K2", RUN, lay_off_limit=1).do(three[0]).refuses(three[1], "lay_off_limit")


def test_the_last_tile_is_thrown_and_never_laid_off():
    game = mid_101("B8", RUN)
    game.refuses("lay B8 on 1", "must_keep_a_tile")
    assert game.sight.legal_moves == (move("throw B8"),)


@pytest.mark.parametrize(
    ("table", "tile", "after"),
    [
        ("run B5 R5 B7", "B6", "B5 B6 B7"),
        ("run R5 R5 B7", "B6", "R5 B6 B7"),
        ("run R4 R5 R6", "J", "R4 J R6"),
        ("group Y9 R5 B9 K9", "R9", "Y9 R9 B9 K9"),
        ("pair R5 K9", "K9", "K9 K9"),
        ("pair J R5", "J", "J J"),
    ],
)
def test_an_okey_is_swapped_for_the_tile_that_it_stands_for(table, tile, after):
    game = mid_101(f"{tile} K2", table).do(f"swap {tile} in 1")
    assert (on_table(game), game.sight.hand) == (after, ("K2", "R5"))


@pytest.mark.parametrize(
    ("table", "tile", "why"),
    [
        ("run B5 R5 B7", "K6", "it takes B6"),
        ("run R4 R5 R6", "R5", "it takes J"),
        (RUN, "B6", "holds none"),
        ("group Y9 B9 R5", "K9", "three other colours"),
        ("group Y9 B9 R5 R5", "K9", "three other colours"),
        ("pair R5 R5", "J", "no tile"),
    ],
)
def test_no_other_tile_frees_an_okey(table, tile, why):
    assert why in mid_101(f"{tile} K2", table).refuses(f"swap {tile} in 1", "invalid_meld")


def test_a_group_gives_up_its_okey_once_the_third_colour_is_laid_off():
    assert mid_101("K9 R9 K2", "group Y9 B9 R5").do("lay K9 on 1", "swap R9 in 1").sight.hand == ("K2", "R5")


def test_the_last_tile_may_be_swapped_and_the_okey_thrown_to_go_out():
    assert mid_101("B6", "run B5 R5 B7").do("swap B6 in 1", "throw R5").lines[0] == (0, "finish_okey", -202)


@pytest.mark.parametrize("text", ["throw K2", "throw K9", "lay B8 on 1", "swap B6 in 1", "run Y1 Y2 Y3"])
def test_a_taken_tile_binds_the_very_next_move(text):
    game = mid_101("K2 B8 B6 Y1 Y2 Y3", "run B5 R5 B7", offer="K9").do("take")
    assert "K9" in game.refuses(text, "must_use_taken_tile")
    assert game.sight.legal_moves == (Return(),)


@pytest.mark.parametrize(("tile", "text"), [("B8", "lay B8 on 1"), ("B6", "swap B6 in 1"), ("Y3", "run Y1 Y2 Y3")])
def test_a_meld_a_lay_off_or_a_swap_uses_a_taken_tile(tile, text):
    game = mid_101("K2 K4 Y1 Y2", "run B5 R5 B7", offer=tile).do("take", text)
    game.refuses("return", "wrong_phase")
    assert game.do("throw K2").round.taken[0] == (tile,)


def test_an_unopened_player_opens_with_the_taken_tile():
    high = "group Y13 B13 K13, group Y12 B12 K12, group Y11 B11 K11"
    game = mid_101("Y13 B13 K13 Y12 B12 K12 Y11 B11 K11 Y1 Y2 K2", opened=None, offer="Y3").do("take")
    game.refuses(high, "must_use_taken_tile")
    game.refuses("run Y1 Y2 Y3", "opening_too_low")
    assert game.do(f"{high}, run Y1 Y2 Y3").round.board.must_use is None


def test_a_tile_given_back_is_free_and_leaves_only_the_pile():
    game = mid_101("K2 K4", offer="Y7 K9").do("take", "return")
    assert (game.round.discards[3], game.round.taken[0], game.sight.hand) == (("Y7", "K9"), (), ("K2", "K4"))
    assert (game.sight.legal_moves, game.round.board.fines) == ((Draw("pile"),), (0,) * 4)
    game.refuses("take", "nothing_to_take")
    game.refuses("return", "wrong_phase")
    game.do("draw").refuses("return", "wrong_phase")
    assert Draw("discard") in game.do("throw K2").sight.legal_moves


def test_a_taken_tile_whose_only_set_would_empty_the_hand_can_still_be_given_back():
    game = mid_101("Y1 Y2", offer="Y3").do("take")
    game.refuses("run Y1 Y2 Y3", "must_keep_a_tile")
    assert game.sight.legal_moves == (Return(),)


@pytest.mark.parametrize("opened", [None, "sets", "pairs"])
@pytest.mark.parametrize(
    ("table", "tile", "fine"),
    [
        ("", "R5", 101),
        (RUN, "R5", 101),
        (RUN, "B4", 101),
        (f"{RUN}, group Y8 K8 R8", "B8", 101),
        ("group Y9 B9 R5", "K9", 101),
        ("run R6 R7 R8", "J", 101),
        (RUN, "J", 0),
        (RUN, "B9", 0),
        ("run B11 B12 B13", "B1", 0),
        ("run B5 R5 B7", "B6", 0),
        ("group Y9 B9 K9 R5", "R9", 0),
        ("pair K9 R5", "K9", 0),
    ],
)
def test_throwing_an_okey_or_a_tile_that_extends_a_set_is_fined_once(opened, table, tile, fine):
    game = mid_101(f"{tile} K2", table, opened=opened).do(f"throw {tile}")
    assert (game.round.board.fines, game.match.scores) == ((fine, 0, 0, 0), (0,) * 4)
    assert [event.points for event in game.events("fined")] == [fine] * bool(fine)


def test_a_tile_held_back_by_the_lay_off_limit_is_still_fined():
    game = mid_101("B8 B9 B10 K2", RUN).do("lay B8 on 1", "lay B9 on 1", "throw B10")
    assert game.round.board.fines[0] == 101


@pytest.mark.parametrize("tile", ["B8", "R5"])
def test_the_finishing_tile_is_never_fined(tile):
    assert mid_101(tile, RUN).do(f"throw {tile}").events("fined") == []


def timed_out(game):
    start = len(game.entries)
    game.time_out()
    made = [entry for entry in game.entries[start:] if entry.event.TYPE not in ("round_ended", "fined")]
    assert all(entry.auto for entry in made)
    return [f"{entry.event.TYPE} {getattr(entry.event, 'tile', '')}".strip() for entry in made]


def test_a_timeout_gives_a_taken_tile_back_draws_and_throws():
    game = mid_101("K2 K4", RUN, offer="B8", pile="Y9 Y1").do("take")
    assert timed_out(game) == ["tile_returned B8", "tile_drawn Y9", "tile_discarded Y9"]


def test_a_timeout_spares_sets_and_pairs_and_avoids_a_fine():
    assert timed_out(mid_101("Y12 K7 K7 Y1 Y2 Y3 B8", RUN)) == ["tile_discarded Y12"]


@pytest.mark.parametrize(
    ("hand", "table", "made"),
    [
        ("B4 B8", RUN, ["tile_laid_off B4", "tile_discarded B8"]),
        ("B8 R5", RUN, ["tile_laid_off R5", "tile_discarded B8"]),
        ("B8 B8 B4", RUN, ["tile_laid_off B8", "tile_discarded B8"]),
        ("R5 R5", RUN, ["tile_laid_off R5", "tile_discarded R5"]),
        ("R5", RUN, ["tile_discarded R5"]),
    ],
)
def test_a_timeout_lays_tiles_off_when_every_throw_would_be_fined(hand, table, made):
    game = mid_101(hand, table)
    assert (timed_out(game), game.round.board.fines[0]) == (made, 0)


def test_a_timeout_that_cannot_avoid_a_fine_still_keeps_the_okey():
    game = mid_101("B8 R5", RUN, opened=None)
    assert (timed_out(game), game.round.board.fines[0]) == (["tile_discarded B8"], 101)
