"""Sets, and opening with them. The okey is R5."""

import pytest

from games.engine.moves import LayMelds, Refusal, Return
from games.engine.yuzbir.melds import fault, points, tiles_of
from tests.engine.tables import Game, mid_101, move, sets

JUST_101 = "group Y13 B13 R5, run K10 K11 K12 K13, group B4 Y4 K4 R4"
JUST_100 = "group Y13 B13 R13, run K10 K11 K12 K13, run B4 B5 B6"
FIVE_PAIRS = "pair Y2 Y2, pair B3 B3, pair K9 K9, pair J J, pair R12 R5"
LOW_21 = "run Y1 Y2 Y3, run Y1 Y2 Y3, run B1 B2 B3, run B1 B2 B3, run K1 K2 K3, run K1 K2 K3, run R1 R2 R3"


def tiles(melds):
    return " ".join(tiles_of(sets(melds)))


def closed(melds, more="Y8 B9", **setting):
    return mid_101(f"{tiles(melds)} {more}", opened=None, **setting)


def listed_melds(game):
    return [listed.melds for listed in game.sight.legal_moves if isinstance(listed, LayMelds)]


@pytest.mark.parametrize(
    ("meld", "value"),
    [
        ("run B1 B2 B3", 6),
        ("run B10 B11 R5", 33),
        ("run R5 B10 B11", 30),
        ("run R5 R5 B13", 36),
        ("run R4 J R6", 15),
        ("run R4 R5 R6", 15),
        ("group Y7 R7 B7 K7", 28),
        ("group R5 Y13 R5", 39),
        ("group Y5 B5 J R5", 20),
        ("pair K9 K9", 18),
        ("pair R5 K9", 18),
        ("pair J J", 10),
        ("pair R5 R5", 10),
    ],
)
def test_a_tile_counts_its_number_and_an_okey_what_it_stands_for(meld, value):
    assert fault(*sets(meld), "R5") is None
    assert points(sets(meld), "R5") == value


@pytest.mark.parametrize(
    ("meld", "why"),
    [
        ("run B1 B2", "at least three"),
        ("run B1 B2 K3", "same colour"),
        ("run B4 J B6", "same colour"),
        ("run B1 B2 B4", "follow one another"),
        ("run B4 B2 B1", "follow one another"),
        ("run B12 B13 B1", "no 1 follows the 13"),
        ("run B1 B2 B2", "follow one another"),
        ("run B8 R5 B9", "could mean R5 B8 B9 or B8 B9 R5"),
        ("run B12 R5 R5", "could mean R5 R5 B12 or R5 B12 R5"),
        ("group R5 R5", "at least three"),
        ("group Y7 B7 K8", "same number"),
        ("group Y7 B7 J", "same number"),
        ("group Y7 B7 Y7", "repeat a colour"),
        ("group K13 Y13 R13 K13", "repeat a colour"),
        ("group J J Y5", "repeat a colour"),
        ("group Y7 B7 K7 R7 R5", "at most four"),
        ("pair Y7 B7", "identical"),
        ("pair J B7", "identical"),
        ("pair Y7 Y7 R5", "exactly two"),
    ],
)
def test_a_refused_meld_says_which_set_is_wrong_and_why(meld, why):
    both = f"run Y9 Y10 Y11, {meld}"
    detail = mid_101(f"{tiles(both)} K2").refuses(both, "invalid_meld")
    assert detail.startswith(f"Set 2 ({tiles(meld)})")
    assert why in detail


@pytest.mark.parametrize(
    ("written", "stored", "value"),
    [
        ("B9 B8 B7", "B7 B8 B9", 24),
        ("B8 B9 B7", "B7 B8 B9", 24),
        ("B12 B13 R5", "R5 B12 B13", 36),
        ("R5 B1 B2", "B1 B2 R5", 6),
        ("B9 B8 R5", "R5 B8 B9", 24),
        ("R5 B9 B8", "B8 B9 R5", 27),
        ("B7 B9 R5", "B7 R5 B9", 24),
        ("B13 R5 R5", "R5 R5 B13", 36),
        ("R6 R4 J", "R4 J R6", 15),
        ("B8 B9 R5", "B8 B9 R5", 27),
        ("R5 B8 R5", "R5 B8 R5", 24),
    ],
)
def test_a_run_may_be_written_in_any_order_that_has_one_reading(written, stored, value):
    (laid,) = mid_101(f"{written} K2").do(f"run {written}").events("tiles_melded")
    assert (" ".join(laid.melds[0].tiles), laid.points) == (stored, value)


def test_a_meld_names_at_least_one_set():
    with pytest.raises(Refusal, match="invalid_meld"):
        mid_101("K2 K3").play(0, LayMelds(()))


def test_a_meld_needs_every_copy_that_it_uses():
    game = mid_101("B1 B2 B3 K3 Y3 K9")
    assert game.refuses("run B2 B3 B4", "tile_not_in_hand") == "You do not hold B4."
    assert game.refuses("run B1 B2 B3, group B3 K3 Y3", "tile_not_in_hand") == "You use B3 2 times, but hold 1."


def test_the_dealer_opens_from_the_start_with_101_and_an_okey_counts():
    game = Game.dealt("101", {0: tiles(JUST_101)}, "R4").do(JUST_101)
    (melded,) = game.events("tiles_melded")
    assert (melded.points, [meld.id for meld in melded.melds]) == (101, [1, 2, 3])
    assert (game.round.board.opened, len(game.sight.hand)) == (("sets", None, None, None), 11)


def test_the_others_open_only_after_taking_a_tile():
    game = Game.dealt("101", {1: tiles(JUST_101)}, "R4").skip()
    game.refuses(JUST_101, "wrong_phase")
    assert game.do("draw", JUST_101).round.board.opened[1] == "sets"


def test_a_short_opening_says_what_is_missing_and_costs_nothing():
    game = closed(JUST_100)
    assert game.refuses(JUST_100, "opening_too_low") == "An opening needs 101 points. You laid 100: 1 short."
    assert listed_melds(game) == []


def test_five_pairs_open_and_four_do_not():
    game = closed(FIVE_PAIRS)
    assert "5 pairs. You laid 4: 1 short" in game.refuses(FIVE_PAIRS.rsplit(",", 1)[0], "opening_too_low")
    assert [len(melds) for melds in listed_melds(game)] == [5]
    assert game.do(FIVE_PAIRS).round.board.opened[0] == "pairs"


def test_an_opening_never_mixes_pairs_with_runs_and_groups():
    mixed = f"{JUST_101}, pair B2 B2"
    assert "Set 4" in closed(mixed, others={1: ("pairs", "K1")}).refuses(mixed, "invalid_meld")


def test_21_tiles_at_once_open_at_any_value():
    game = closed(LOW_21, "K13")
    game.refuses(LOW_21.rsplit(",", 1)[0], "opening_too_low")
    assert [len(tiles_of(melds)) for melds in listed_melds(game)] == [21]
    assert game.do(LOW_21).events("tiles_melded")[0].points == 42


def test_an_open_player_melds_more_at_any_value_in_the_same_turn():
    game = closed(JUST_101, "B1 B2 B3 K2").do(JUST_101, "run B1 B2 B3")
    assert [meld.id for meld in game.round.board.melds] == [1, 2, 3, 4]


def test_who_opened_with_pairs_melds_only_pairs():
    game = mid_101("B1 B2 B3 K7 K7", opened="pairs")
    assert "only pairs" in game.refuses("run B1 B2 B3", "invalid_meld")
    assert listed_melds(game) == [sets("pair K7 K7")]


def test_who_opened_with_sets_melds_pairs_once_anyone_has_opened_with_them():
    both = "pair K7 K7, run B1 B2 B3"
    mid_101("B1 B2 B3 K7 K7 Y9").refuses(both, "invalid_meld")
    game = mid_101("B1 B2 B3 K7 K7 Y9", others={2: ("pairs", "Y1")})
    assert listed_melds(game) == [sets(both)]
    assert game.do(both).round.board.opened[0] == "sets"


def test_one_tile_stays_to_be_thrown():
    game = mid_101("B1 B2 B3 B4")
    game.refuses("run B1 B2 B3 B4", "must_keep_a_tile")
    assert listed_melds(game) == [sets("run B2 B3 B4")]
    assert listed_melds(mid_101("B1 B2 B3")) == []


def test_the_listed_meld_goes_out_rather_than_score_more():
    assert listed_melds(mid_101("B1 B2 K13 Y13 R13 R5 Y9")) == [sets("group Y13 K13 R13, run B1 B2 R5")]


def test_the_listed_meld_holds_the_taken_tile_even_for_fewer_points():
    game = mid_101("B1 K12 K13 R5 B3", offer="B2").do("take")
    assert "B2" in tiles_of(*listed_melds(game))
    game = mid_101("K12 K13 R5 B3 Y7", offer="B2").do("take")
    assert game.sight.legal_moves == (move("run B2 B3 R5"), Return())


def test_an_escalating_opening_beats_the_best_so_far_by_one_even_a_partners():
    first = "group Y12 B12 R12, group Y11 B11 R11, group Y12 B12 K12"
    second = "run K10 K11 K12 K13, group Y13 B13 R13, run B2 B3 B4 B5 B6"
    hands = {0: f"{tiles(first)} Y1 Y2 Y3", 2: f"{tiles(second)} B1"}
    game = Game.dealt("101", hands, "R4", teams=True, escalating=True).do(first, "run Y1 Y2 Y3").skip(2).do("draw")
    assert (game.round.board.points_needed, game.round.board.pairs_needed) == (106, 5)
    assert "106 points. You laid 105" in game.refuses(second, "opening_too_low")
    assert game.do(second.replace("B2", "B1 B2")).round.board.points_needed == 107


def test_escalating_pairs_are_counted_apart_from_points():
    board = closed(FIVE_PAIRS, escalating=True).do(FIVE_PAIRS).round.board
    assert (board.points_needed, board.pairs_needed) == (101, 6)


def test_21_tiles_open_however_high_the_bar():
    high = "group Y13 B13 R13 K13, group Y12 B12 R12 K12, group Y11 B11 R11 K11"
    game = Game.dealt("101", {0: tiles(high), 1: tiles(LOW_21)}, "R4", escalating=True).do(high).skip()
    assert game.do("draw", LOW_21).round.board.points_needed == 145


def test_the_bar_stays_put_unless_the_table_escalates():
    assert closed(JUST_101).do(JUST_101).round.board.points_needed == 101
