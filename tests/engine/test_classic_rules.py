"""Classic and its presets, move by move. The indicator is R4 unless a test says otherwise, so R5 is the okey."""

from collections import Counter
from itertools import permutations

import pytest

from games.engine.moves import Discard, Draw, Finish, Show
from games.engine.notation import read_tiles
from games.engine.shuffle import sha, shuffled
from games.engine.tiles import okey_for
from tests.engine.tables import Game

ELEVEN = "B1 B2 B3 K7 K8 K9 K10 Y6 B6 K6 R6"
SETS = f"{ELEVEN} Y10 Y11 Y12"
PAIRS = "Y1 Y1 Y7 Y7 B3 B3 B9 B9 K2 K2 K11 K11 R13 R13"


def dealt(hand="", pile="", variant="classic", **options):
    return Game.dealt(variant, {0: hand}, "R4", pile, **options)


def wins(hand, indicator="R4", **options):
    """How 14 tiles win through the referee, or None. The fifteenth is the indicator's twin."""
    game = Game.dealt("classic", {0: f"{hand} {indicator}"}, indicator, **options)
    if Finish(indicator) not in game.sight.legal_moves:
        game.refuses(f"finish {indicator}", "not_a_winning_hand")
        return None
    (finish,) = game.do(f"finish {indicator}").events("hand_finished")
    assert Counter(sum(finish.sets, ())) == Counter(read_tiles(hand))
    return finish.kind


def test_the_okey_is_the_number_after_the_indicator():
    assert [okey_for(tile) for tile in ("R4", "K12", "B13")] == ["R5", "K13", "B1"]


def test_the_dealer_gets_fifteen_tiles_and_starts_by_throwing():
    game = Game(dealer=2)
    assert [len(hand) for hand in game.round.hands] == [14, 14, 15, 14]
    assert len(game.round.pile) == 48
    assert (game.match.turn.seat, game.match.turn.phase) == (2, "discard")
    game.refuses("draw", "wrong_phase")


def test_without_the_extra_tile_the_dealer_starts_by_drawing():
    game = Game("casual")
    assert [len(hand) for hand in game.round.hands] == [14] * 4
    assert game.sight.legal_moves == (Draw("pile"),)
    game.refuses("take", "nothing_to_take")


def test_play_passes_to_the_right():
    game = Game(dealer=2).skip(5)
    assert [event.seat for event in game.events("tile_discarded")] == [2, 3, 0, 1, 2]


def test_a_turn_is_one_draw_and_then_one_throw():
    game = Game.dealt("classic", {1: "B7"}, "R4", "K3").skip()
    game.refuses("throw B7", "wrong_phase")
    game.refuses("finish B7", "wrong_phase")
    game.do("draw")
    assert game.sight.hand[-1] == "K3"
    game.refuses("draw", "wrong_phase")
    game.refuses("take", "wrong_phase")
    game.do("throw B7").refuses("draw", "not_your_turn", seat=1)


def test_only_a_tile_in_hand_can_be_thrown():
    assert dealt().refuses("throw J", "tile_not_in_hand") == "You do not hold J."
    dealt().refuses("finish J", "tile_not_in_hand")


def test_a_player_takes_the_top_of_the_left_neighbours_stack():
    game = dealt("B7", "Y1 Y2 Y3 K13").do("throw B7").skip(4).do("take")
    assert game.round.discards[0] == ("B7",)
    assert game.round.taken[1] == ("K13",)
    assert game.sight.hand[-1] == "K13"


def test_an_okey_may_be_thrown_taken_and_thrown_again():
    game = dealt("R5").do("throw R5", "take", "throw R5")
    assert game.round.discards[:2] == ((), ("R5",))


@pytest.mark.parametrize("text", ["run B1 B2 B3", "lay B1 on 1", "swap B1 in 1", "return"])
def test_the_moves_of_101_are_refused(text):
    assert "101" in dealt(SETS).refuses(text, "invalid")


def test_runs_and_groups_win():
    assert wins(SETS) == "sets"
    assert wins("Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 Y11 B13 K13 R13") == "sets"


@pytest.mark.parametrize("three", ["Y10 Y11 Y13", "Y10 Y11 R12", "Y12 Y12 R12"])
def test_a_gap_a_second_colour_or_a_repeated_colour_is_no_set(three):
    assert wins(f"{ELEVEN} {three}") is None


def test_nothing_follows_the_one_after_thirteen():
    assert wins(f"{ELEVEN} Y12 Y13 Y1") == "sets"
    assert wins(f"{ELEVEN} Y13 Y1 Y2") is None


def test_without_wrap_no_one_follows_thirteen():
    assert wins(f"{ELEVEN} Y12 Y13 Y1", wrap=False) is None


def test_both_okeys_are_wild():
    assert wins(f"{ELEVEN} Y10 R5 Y12") == "sets"
    assert wins(f"{ELEVEN} R5 R5 Y12") == "sets"


def test_a_false_joker_is_a_plain_tile_with_the_okeys_face():
    assert wins(f"{ELEVEN} Y5 B5 J") == "sets"
    assert wins(f"{ELEVEN} Y10 J Y12") is None


def test_false_jokers_can_be_made_wild():
    assert wins(f"{ELEVEN} Y10 J Y12", false_jokers_wild=True) == "sets"
    assert wins(PAIRS.replace("R13", "J", 1), false_jokers_wild=True) == "pairs"


def test_seven_pairs_win_and_an_okey_pairs_with_any_tile():
    assert wins(PAIRS) == "pairs"
    assert wins(PAIRS.replace("R13", "R5", 1)) == "pairs"
    assert wins(PAIRS.replace("R13", "J")) == "pairs"
    assert wins(PAIRS.replace("R13", "J", 1)) is None
    assert wins(PAIRS.replace("R13", "K13", 1)) is None


def test_pairs_can_be_turned_off():
    assert wins(PAIRS, pairs=False) is None


def test_a_hand_that_wins_both_ways_counts_as_pairs():
    both = "B1 B2 B3 B1 B2 B3 K7 K8 K9 K10 K7 K8 K9 K10"
    assert wins(both) == "pairs"
    assert wins(both, pairs=False) == "sets"


def test_a_group_that_repeats_a_colour_fails_in_every_order():
    for group in set(permutations(["Y13", "R13", "K13", "K13"])):
        assert wins(f"{' '.join(group)} B1 B2 B3 R4 R5 R6 Y7 Y8 Y9 Y10", "B8") is None


def test_sets_that_hold_okeys_are_not_overlooked():
    assert wins("Y4 Y4 Y5 Y6 Y6 Y7 B4 B5 B6 R4 R5 R6 R9 R9", "R8") == "sets"


def test_a_plain_discard_never_finishes():
    game = dealt(f"{SETS} K13").do("throw K13")
    assert (game.match.turn.seat, game.match.scores) == (1, (20,) * 4)


def test_a_finish_names_the_tile_that_is_left_over():
    game = dealt(f"{SETS} K13")
    game.refuses("finish B1", "not_a_winning_hand")
    game.do("finish K13")
    assert game.round.discards[0] == ("K13",)
    assert game.events("tile_discarded") == []
    assert (game.ended.reason, game.ended.winner) == ("finish", 0)
    game.refuses("draw", "wrong_phase", seat=1)


def test_a_taken_discard_can_complete_a_hand():
    game = Game.dealt("classic", {0: "Y12", 1: f"{ELEVEN} Y10 Y11 K13"}, "R4").do("throw Y12", "take", "finish K13")
    assert game.ended.winner == 1


def test_showing_keeps_the_tile_and_the_turn():
    game = Game.dealt("classic", {1: "R4"}, "R4").skip()
    assert Show() in game.sight.legal_moves
    game.do("show")
    assert (game.round.shown, game.match.turn.seat, game.match.turn.phase) == (1, 1, "draw")
    assert "R4" in game.sight.hand
    game.refuses("show", "cannot_show")


def test_the_twin_is_shown_only_as_the_first_move_of_ones_own_first_turn():
    game = Game.dealt("classic", {1: "R4"}, "R4")
    game.refuses("show", "not_your_turn", seat=1)
    game.refuses("show", "cannot_show")
    game.skip().do("draw").refuses("show", "cannot_show")
    game.skip(4).refuses("show", "cannot_show")


def test_a_twin_that_was_drawn_cannot_be_shown():
    dealt(pile="R4").skip().do("draw").refuses("show", "cannot_show")


def test_showing_can_be_turned_off():
    dealt("R4", show=False).refuses("show", "cannot_show")


def test_an_empty_pile_ends_the_round_with_no_loss():
    game = Game().skip(48).do("draw")
    assert (game.round.pile, game.match.turn.phase) == ((), "discard")
    game.skip()
    assert (game.ended.reason, game.ended.winner, game.ended.scores, game.lines) == ("pile_empty", None, (20,) * 4, [])


def test_whoever_draws_the_last_tile_may_still_finish():
    game = dealt(f"{SETS} K13").do("throw K13").skip(47).do("draw")
    assert game.round.pile == ()
    assert game.do(f"finish {game.sight.hand[-1]}").ended.winner == 0


def test_passing_one_discard_round_the_table_ends_at_the_turn_limit():
    game = dealt("B7").do("throw B7", *["take", "throw B7"] * 399)
    assert (game.ended.reason, game.ended.scores, len(game.round.pile)) == ("turn_limit", (20,) * 4, 48)


def test_the_turn_limit_is_tested_before_the_empty_pile():
    assert Game(turn_limit=49).skip(49).ended.reason == "turn_limit"


def test_a_finish_on_the_last_turn_stands():
    assert dealt(f"{SETS} K13", turn_limit=1).do("finish K13").ended.reason == "finish"


def test_an_empty_pile_is_refilled_from_all_but_the_top_of_each_stack():
    game = Game("casual").skip(48).do("draw")
    stacks = [*game.round.discards]
    stacks[0] += game.sight.hand[-1:]
    game.skip()
    buried = tuple(tile for stack in stacks for tile in stack[:-1])
    seed = game.deck_source.revealed_seed(1)
    assert sha(seed) == game.match.commitment
    assert game.round.pile == shuffled(buried, seed, "", 1)
    assert game.round.discards == tuple(stack[-1:] for stack in stacks)


def test_casual_is_drawn_after_150_turns_and_dealt_again():
    game = Game("casual").skip(150)
    assert [event.pile for event in game.events("pile_refilled")] == [45, 45, 45]
    assert (game.ended.reason, game.match.over) == ("turn_limit", False)
    game.deal()
    assert (game.round.number, game.round.dealer) == (2, 1)


def test_legal_moves_name_each_tile_once_and_are_empty_out_of_turn():
    game = dealt(f"{PAIRS} K13")
    throws = [Discard(tile) for tile in read_tiles("Y1 Y7 B3 B9 K2 K11 K13 R13")]
    assert game.sight.legal_moves == (*throws, Finish("K13"))
    assert game.sight_of(1).legal_moves == ()
