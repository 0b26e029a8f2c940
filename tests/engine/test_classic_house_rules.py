"""The house rules of the classic family. The indicator is R4 unless a test says otherwise, and seat 0 deals."""

from dataclasses import replace

import pytest

from games.engine.events import Figures
from games.engine.moves import Show
from tests.engine.tables import Game
from tests.engine.test_classic_scoring import PAIRS, SETS, dealers_finish, finished


def refuses_show(game):
    assert Show() not in game.sight.legal_moves
    return game.refuses("show", "cannot_show")


@pytest.mark.parametrize("draw", ["draw", "take"])
def test_a_late_show_may_follow_the_first_draw_once(draw):
    assert "first move" in refuses_show(Game.dealt("classic", {1: "R4"}, "R4").skip().do(draw))
    game = Game.dealt("classic", {1: "R4"}, "R4", late_show=True).skip().do(draw)
    assert Show() in game.sight.legal_moves
    assert game.do("show").match.scores == (19, 20, 19, 19)
    assert "already" in refuses_show(game)


def test_the_last_seat_too_may_show_late():
    game = Game.dealt("classic", {3: "R4"}, "R4", late_show=True).skip(3)
    assert game.do("draw", "show").round.shown == 3


def test_a_twin_that_was_drawn_or_taken_is_never_shown():
    drawn = Game.dealt("classic", {}, "R4", "R4", late_show=True).skip().do("draw")
    taken = Game.dealt("classic", {0: "R4"}, "R4", late_show=True).do("throw R4", "take")
    for game in (drawn, taken):
        assert "not dealt to you" in refuses_show(game)


@pytest.mark.parametrize("first_turn", [Game.skip, Game.time_out])
def test_the_first_throw_ends_the_chance_to_show(first_turn):
    game = Game.dealt("classic", {3: "R4 R3 R2"}, "R4", late_show=True).skip(3)
    first_turn(game)
    assert "before your first throw" in refuses_show(game.skip(3))
    assert "before your first throw" in refuses_show(game.do("draw"))


@pytest.mark.parametrize(
    ("can_end", "stops", "after", "over"),
    [
        (True, True, (5, 0, 1, 8), True),
        (False, True, (5, 1, 1, 8), False),
        (True, False, (5, 0, 1, 8), False),
        (False, False, (5, 1, 1, 8), False),
    ],
)
def test_what_a_show_can_take(can_end, stops, after, over):
    game = Game.dealt("classic", {0: "R4"}, "R4", show_can_end=can_end, stop_at_zero=stops)
    game.match = replace(game.match, scores=(5, 1, 2, 9))
    assert (game.do("show").match.scores, game.match.over) == (after, over)


def test_a_show_that_cannot_end_a_match_raises_nobody_to_1():
    game = Game.dealt("partnership", {0: "R4"}, "R4", show_can_end=False, stop_at_zero=False)
    game.match = replace(game.match, scores=(5, -3, 5, -3))
    assert game.do("show").match.scores == (5, -3, 5, -3)
    assert game.events("indicator_shown")[0].lines[0].figures == Figures(-1, spared=1)


def test_without_a_stop_at_zero_the_match_lasts_its_rounds():
    game = dealers_finish("classic", "K13", "R5", "K13", start_score=2, max_rounds=3, stop_at_zero=False)
    (end,) = game.events("game_ended")
    assert (end.reason, end.scores, end.winners) == ("rounds", (-4, -2, -4, -6), (1,))


@pytest.mark.parametrize(("indicator", "loss"), [("R4", 4), ("K4", 4), ("Y4", 2), ("B4", 2)])
def test_a_red_or_black_indicator_doubles_a_finish_but_no_show(indicator, loss):
    game = Game.dealt("classic", {0: f"{SETS} {indicator}"}, indicator, red_black_double=True)
    game.do("show", f"finish {indicator}")
    assert [line[1:] for line in game.lines if line[0] == 1] == [("show", -1), ("sets", -loss)]


def test_a_doubled_finish_gives_its_figures_and_leaves_the_pot_as_it_is():
    game = finished("canak", PAIRS, "R5", red_black_double=True, start_score=10)
    assert game.match.scores == (12, 0, 0, 0)
    assert game.ended.lines[0].figures == Figures(-2, doublings=("pairs", "okey", "red_black"), spared=6)
