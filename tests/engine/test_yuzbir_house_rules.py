"""The house rules of 101. The okey is R5."""

from dataclasses import replace

import pytest

from games.engine.events import Figures, Fined
from games.engine.moves import LayOff
from tests.engine.tables import mid_101
from tests.engine.test_yuzbir_scoring import ALL_21, HAND_21, OTHERS, fined_twice
from tests.engine.test_yuzbir_turns import timed_out

RUN = "run B5 B6 B7"
HIGH = "Y13 B13 K13 Y12 B12 K12 Y11 B11"
OPENING = "group Y13 B13 K13, group Y12 B12 K12, group Y11 B11 K11"
FOUR_PAIRS = "pair Y2 Y2, pair B3 B3, pair K4 K4, pair R9 R9"


def test_an_opening_needs_the_tables_points_and_escalates_from_there():
    game = mid_101("Y9 B9 K9 Y8 B8 K8 K2", opened=None, opening_points=51, escalating=True)
    assert "needs 51 points" in game.refuses("group Y9 B9 K9", "opening_too_low")
    assert game.do("group Y9 B9 K9, group Y8 B8 K8").round.board.points_needed == 52
    high = mid_101(f"{HIGH} K11 K2", opened=None, opening_points=109)
    assert "1 short" in high.refuses(OPENING, "opening_too_low")


def test_21_tiles_open_however_high_the_bar():
    assert mid_101(f"{HAND_21} K13", opened=None, opening_points=201).do(ALL_21).round.board.opened[0] == "sets"


def test_an_opening_needs_the_tables_pairs():
    hand = FOUR_PAIRS.replace("pair", "") + " Y10 Y10 K2"
    assert mid_101(hand, opened=None, opening_pairs=4).do(FOUR_PAIRS).round.board.opened[0] == "pairs"
    game = mid_101(hand, opened=None, opening_pairs=6)
    assert "needs 6 pairs" in game.refuses(f"{FOUR_PAIRS}, pair Y10 Y10", "opening_too_low")


@pytest.mark.parametrize(
    ("rule", "scores", "figures"),
    [
        ("multiplied", (-202, 210, 412, 404), Figures(2, 101, ("opened_pairs", "okey"))),
        ("flat", (-202, 109, 109, 404), Figures(2, 0, ("opened_pairs", "okey"), 101)),
    ],
)
def test_a_flat_okey_is_added_after_all_doubling(rule, scores, figures):
    others = {1: ("sets", "B4 R5"), 2: ("pairs", "B2 R5"), 3: (None, "B1 R5")}
    game = mid_101("R5", others=others, okey_in_hand=rule).do("throw R5")
    assert (game.match.scores, game.ended.lines[2].figures) == (scores, figures)


def test_flat_okeys_on_an_empty_pile_and_in_a_finishers_team():
    others = {2: ("pairs", "B2 R5 R5")}
    assert mid_101("K2 K9", others=others, pile=None, okey_in_hand="flat").do("throw K9").match.scores[2] == 206
    assert mid_101("K9", others=others, teams=True, okey_in_hand="flat").do("throw K9").match.scores[2] == -101


@pytest.mark.parametrize("opened", [None, "sets", "pairs"])
@pytest.mark.parametrize("rule", ["always", "opened", "never"])
def test_who_is_fined_for_a_playable_tile_and_for_an_okey(rule, opened):
    def fines(tile):
        table = f"{RUN}, run Y1 Y2 Y3, group Y8 K8 R8, pair K9 R5"
        return mid_101(f"{tile} K2", table, opened=opened, playable_fine=rule).do(f"throw {tile}").events("fined")

    liable = rule == "always" or (rule == "opened" and opened is not None)
    assert fines("B8") == [Fined(0, "B8", 101, "playable", (1, 3))] * liable
    assert fines("R5") == [Fined(0, "R5", 101, "okey", (1, 2, 3))]


def test_whoever_opens_is_liable_in_that_very_turn():
    game = mid_101(f"{HIGH} K11 B8 K2", RUN, opened=None, playable_fine="opened").do(OPENING, "throw B8")
    assert game.round.board.fines == (101, 0, 0, 0)


@pytest.mark.parametrize(
    ("table", "tile", "fined"),
    [
        ("run B10 R5 B12", "B11", True),
        ("group Y9 B9 K9 R5", "R9", True),
        ("pair K9 R5", "K9", True),
        ("pair K9 K9", "Y9", False),
    ],
)
def test_a_tile_that_frees_an_okey_can_count_as_playable(table, tile, fined):
    def fines(**options):
        return mid_101(f"{tile} K2", table, **options).do(f"throw {tile}").events("fined")

    assert fines(swap_fine=True) == [Fined(0, tile, 101, "playable", (1,))] * fined
    assert fines() == fines(swap_fine=True, playable_fine="never") == []


def test_giving_a_tile_back_can_be_fined_and_so_can_that_turns_throw():
    game = mid_101("B8 K2", RUN, offer="Y9", pile="Y3", return_fine=True).do("take", "return", "draw", "throw B8")
    assert game.events("fined")[0] == Fined(0, "Y9", 101, "returned", ())
    assert game.ended.lines[1].figures == Figures(202, fines=("returned", "playable"))


@pytest.mark.parametrize(
    ("hand", "opened", "offer", "made", "fines"),
    [
        ("K2 B9 B10 K4", "sets", "B8", ["tile_laid_off B8", "tile_discarded K4"], 0),
        ("K2 Y8 Y10", "sets", "Y9", ["tiles_melded", "tile_discarded K2"], 0),
        (f"{HIGH} K2 K4", None, "K11", ["tiles_melded", "tile_discarded K4"], 0),
        ("K2 K4", "sets", "Y9", ["tile_returned Y9", "tile_drawn Y3", "tile_discarded Y3"], 101),
    ],
)
def test_a_timeout_uses_a_taken_tile_rather_than_pay_for_giving_it_back(hand, opened, offer, made, fines):
    game = mid_101(hand, RUN, opened=opened, offer=offer, pile="Y3 Y4", return_fine=True).do("take")
    assert (timed_out(game), game.round.board.fines[0]) == (made, fines)


def test_opening_with_a_taken_tile_fines_its_thrower_and_so_their_team():
    game = mid_101(f"{HIGH} K2", opened=None, offer="K11", feeding_fine=True, teams=True).do("take", OPENING)
    assert game.events("fined") == [Fined(3, "K11", 101, "fed", (3,))]
    assert game.do("throw K2").match.scores == (-202, 909, -202, 909)


def test_an_opening_with_pairs_is_fed_too():
    hand = "Y2 Y2 B3 B3 K4 K4 R9 K2"
    game = mid_101(hand, opened=None, offer="R9", feeding_fine=True, opening_pairs=4).do("take", FOUR_PAIRS)
    assert game.round.board.fines == (0, 0, 0, 101)


def test_only_an_opening_with_the_taken_tile_is_fed():
    drawn = mid_101(f"{HIGH} K2", opened=None, offer="K11", pile="K11", feeding_fine=True)
    open_already = mid_101(f"{HIGH} K2", offer="K11", feeding_fine=True)
    assert drawn.do("take", "return", "draw", OPENING).events("fined") == []
    assert open_already.do("take", OPENING).events("fined") == []


def test_the_lay_off_limit_can_count_both_ends_of_a_run_together():
    game = mid_101("B4 B8 B9 Y4 K2", f"{RUN}, run Y1 Y2 Y3", lay_off_limit_per="meld").do("lay B4 on 1", "lay B8 on 1")
    assert game.refuses("lay B9 on 1", "lay_off_limit").startswith("Set 1 (B4 B5 B6 B7 B8) has had its 2")
    assert [move.tile for move in game.sight.legal_moves if isinstance(move, LayOff)] == ["Y4"]


@pytest.mark.parametrize(("limit", "teams", "over"), [(202, False, True), (203, False, False), (215, True, True)])
def test_a_total_that_reaches_the_limit_ends_the_match(limit, teams, over):
    game = mid_101("K13", others=OTHERS, score_limit=limit, teams=teams).do("throw K13")
    assert [(end.reason, end.winners[0]) for end in game.events("game_ended")] == [("score", 0)] * over


def test_fines_count_toward_the_limit_only_when_the_round_is_scored():
    game = mid_101("B8 K2", RUN, score_limit=101)
    game.match = replace(game.match, scores=(100, 0, 0, 0))
    assert not game.do("throw B8").match.over
    assert fined_twice(teams=True, score_limit=430).match.over
