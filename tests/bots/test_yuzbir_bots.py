"""The bots of 101. The okey is R5."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from bots.brain.yuzbir import choose, cost
from games.engine.moves import Discard, Draw, LayMelds, Return, Swap
from games.engine.sights import sight_of
from games.engine.yuzbir.legal import lays
from games.engine.yuzbir.position import Position
from tests.engine.tables import Game, mid_101, move

LEVELS = ("easy", "medium", "hard")
every_level = pytest.mark.parametrize("level", LEVELS)
HIGH = "Y13 B13 K13 Y12 B12 K12 Y11 B11 K11"
LOOSE = "Y1 Y4 Y7 B2 B5 B8 K3 K6 K9 R1"


def turn(game, level):
    """Plays seat 0's turn, and gives the code of each move."""
    codes = []
    while game.match.turn.seat == 0:
        choice = choose(game.sight, level, Random(1))
        game.play(0, choice.move)
        codes.append(choice.code)
    return codes


@every_level
def test_a_bot_opens_with_101(level):
    assert turn(mid_101(f"{HIGH} {LOOSE} R2 R7 R8", opened=None, pile="Y3"), level)[0] == "open_sets"


@every_level
def test_a_bot_opens_with_five_pairs_rather_than_not_at_all(level):
    game = mid_101(f"Y2 Y2 B3 B3 K4 K4 R9 R9 Y10 Y10 {LOOSE} B12 K13", opened=None, pile="Y3")
    assert turn(game, level) == ["open_pairs", "throw_to_shed"]


@every_level
def test_a_bot_swaps_melds_and_lays_off_to_go_out(level):
    game = mid_101("B6 B8 Y1 Y2 K13", "run B5 R5 B7")
    assert Counter(turn(game, level)) == Counter(["swap_okey", "meld_more", "lay_off", "go_out"])
    assert game.ended.winner == 0


@every_level
def test_a_bot_that_cannot_lay_a_tile_off_does_not_throw_it(level):
    game = mid_101("B4 B8 R5 K13 K13", "run B5 B6 B7", opened=None)
    turn(game, level)
    assert game.round.discards[0] == ("K13",)


@every_level
def test_a_bot_is_not_left_holding_an_okey_at_the_end(level):
    game = mid_101("R5 K2 Y9", "run B5 B6 B7", pile=None)
    turn(game, level)
    assert "R5" not in (*game.round.hands[0], *game.round.discards[0])


@every_level
def test_an_open_bot_takes_only_a_discard_that_it_can_lay(level):
    assert turn(mid_101("Y9 Y10 K2 K7", offer="Y11"), level)[:2] == ["take_to_lay", "meld_more"]
    assert turn(mid_101("Y9 Y10 K2 K7", offer="B11"), level)[0] == "draw_pile"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_takes_the_discard_that_opens_it(level):
    game = mid_101(f"{HIGH.removesuffix('K11')} {LOOSE} R2 R7 R8", opened=None, offer="K11", pile="Y3")
    assert turn(game, level)[:2] == ["take_to_open", "open_sets"]


@every_level
def test_a_bot_gives_back_a_tile_that_an_absent_player_took_in_vain(level):
    assert turn(mid_101("Y9 K2", offer="B11").do("take"), level)[:2] == ["give_back", "draw_pile"]


@every_level
@pytest.mark.parametrize(("teams", "bar"), [(True, 109), (False, 136)])
def test_a_bot_keeps_an_escalating_bar_low_for_a_partner_and_high_for_rivals(level, teams, bar):
    others = {1: ("sets", "K1 " * 2), 3: ("sets", "B1 " * 2)}
    game = mid_101(f"{HIGH} R8 R9 R10 Y1 Y4 B2 K6", opened=None, others=others, teams=teams, escalating=True)
    turn(game, level)
    assert game.round.board.points_needed == bar
    # The other set follows the opening, unless the hard bot holds it back.
    assert len(game.round.hands[0]) in ((3, 6) if level == "hard" else (3,))


def test_hard_values_going_out_more_while_its_partner_has_not_opened():
    def dawdling(**setting):
        return cost(mid_101("B8 K13", "run B5 B6 B7", pile=None, teams=True, **setting).sight, move("throw K13"))

    assert dawdling(others={2: (None, "Y1 Y1")}) > dawdling(others={2: ("sets", "Y1 Y1")}) > 0


def test_hard_saves_its_okey_for_the_last_throw():
    game = mid_101("B1 B2 B3 R5")
    turn(game, "hard")
    assert game.lines[0] == (0, "finish_okey", -202)


def test_hard_breaks_up_a_set_when_the_table_takes_more():
    game = mid_101("B8 K8 Y8 R8 B9 K1", "run B5 B6 B7")
    turn(game, "hard")
    assert game.ended.winner == 0


def test_hard_bridges_a_gap_with_an_okey():
    game = mid_101("R5 B9 K13", "run Y1 Y2 Y3, run B5 B6 B7", pile="Y3")
    assert turn(game, "hard") == ["lay_off", "lay_off", "go_out"]


def untouched_table(hand):
    """Seat 0 deals, and holds these 22 tiles."""
    return Game.dealt("101", {0: hand}, "R4")


def test_hard_does_not_open_at_once_with_a_whole_round_to_play():
    game = untouched_table(f"{HIGH} {LOOSE} R2 R7 R8")
    assert (turn(game, "hard"), game.round.board.melds) == (["throw_and_wait"], ())


def test_hard_waits_for_elden_and_takes_it():
    nearly = f"{HIGH} R7 R8 R9 R10 B1 B2 B3 B4 K4 K5 K6"
    assert turn(untouched_table(f"{nearly} Y1 Y7"), "hard") == ["throw_and_wait"]
    game = untouched_table(f"{nearly} K7 Y1")
    turn(game, "hard")
    assert game.lines[0] == (0, "finish_elden", -202)


@pytest.mark.parametrize("offer", ["", "B7"])
def test_hard_goes_out_where_the_packings_that_lay_most_would_leave_two_tiles(offer):
    hand = "B1 B1 B2 B2 B3 B4 B4 B5 B5 B6 B6 B8 B9 B9 B10 B11 B11 B13 B13 R5 R5"
    game = mid_101(hand if offer else f"{hand} B7", opened=None, offer=offer, pile="Y1 Y2 Y3")
    assert turn(game, "hard")[-2:] == ["open_sets", "go_out"]
    assert game.lines[0] == (0, "finish_elden", -202)


def test_a_needless_fine_and_a_missed_opening_cost_what_they_should():
    assert 85 < cost(mid_101("B8 K13 K2 Y4", "run B5 B6 B7", opened=None, pile=None).sight, move("throw B8")) < 115
    last_chance = mid_101(f"{HIGH} Y1 B2 K4", opened=None, pile=None).sight
    assert cost(last_chance, move("throw Y1")) == pytest.approx(202 - 3)


@cache
def decisions():
    """Each state of some matches among mixed levels, with the choice made in it."""
    made = []
    for seed, options in enumerate([{}, {"teams": True, "escalating": True}, {"lay_off_limit": None}]):
        game, rng = Game("101", seed=seed, rounds=6, **options), Random(seed)
        while not game.match.over:
            if game.match.turn.seat is None:
                game.deal()
            level = ("hard", "medium", "hard", "easy")[game.match.turn.seat]
            made.append((game.match, level, choose(game.sight, level, rng)))
            game.play(game.match.turn.seat, made[-1][2].move)
    return [(match, sight_of(match, match.turn.seat), level, choice) for match, level, choice in made]


@pytest.mark.slow
@every_level
def test_in_whole_matches_a_bot_makes_every_kind_of_lay_and_no_wasted_move(level):
    codes = {choice.code for _, _, each, choice in decisions() if each == level}
    assert codes >= {"open_sets", "meld_more", "lay_off", "swap_okey"}
    assert not codes & {"give_back", "throw_fined"}


@every_level
def test_a_choice_does_not_depend_on_hidden_tiles(level):
    rng = Random(1)
    for match, sight, _, _ in rng.sample(decisions(), 40):
        round, seat = match.dealt, sight.seat
        hidden = [*round.pile, *(tile for other in range(4) if other != seat for tile in round.hands[other])]
        rng.shuffle(hidden)
        hands = [hand if at == seat else tuple(hidden.pop() for _ in hand) for at, hand in enumerate(round.hands)]
        twin = replace(match, round=replace(round, hands=tuple(hands), pile=tuple(hidden)))
        assert choose(sight_of(twin, seat), level, Random(2)) == choose(sight, level, Random(2))


ELSEWHERE = """
import pickle, sys
from bots.brain.yuzbir import choose
choices = [choose(sight, "hard", None) for sight in pickle.load(sys.stdin.buffer)]
assert not {"games.engine.match", "games.engine.shuffle"} & set(sys.modules)
pickle.dump(choices, sys.stdout.buffer)
"""


def test_hard_chooses_the_same_in_a_process_that_has_only_the_sight():
    sights, choices = zip(*[(sight, choice) for _, sight, level, choice in decisions() if level == "hard"], strict=True)
    answer = subprocess.check_output(
        [sys.executable, "-c", ELSEWHERE],
        input=pickle.dumps(sights[:150]),
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "1"},
    )
    assert pickle.loads(answer) == list(choices[:150])


@pytest.mark.slow
def test_every_legal_move_has_a_cost_and_hards_own_is_nothing():
    rng = Random(3)
    for _, sight, _, _ in rng.sample(decisions(), 60):
        assert cost(sight, choose(sight, "hard", rng).move) == 0
        for played in rng.sample(sight.legal_moves, min(2, len(sight.legal_moves))):
            assert 0 <= cost(sight, played) < 2000


def test_taking_a_useless_tile_and_giving_it_back_costs_nothing():
    game = mid_101("Y9 K2", offer="B11")
    assert cost(game.sight, Draw("discard")) == cost(game.do("take").sight, Return()) == 0


def can_go_out(position):
    return len(position.hand) == 1 or any(can_go_out(position.after(lay)) for lay in lays(position))


@pytest.mark.slow
def test_hard_goes_out_whenever_the_listed_moves_allow_it_unless_it_may_wait_for_an_okey_finish():
    chances = 0
    for _, sight, _, _ in decisions():
        position = Position.of(sight)
        if sight.phase == "discard" and position.opened and 1 < len(sight.hand) < 8 and can_go_out(position):
            if sight.pile and (sight.okey in sight.hand or any(isinstance(lay, Swap) for lay in lays(position))):
                continue
            chances += 1
            played = choose(sight, "hard", None).move
            assert not isinstance(played, Discard | Return)
            assert isinstance(played, LayMelds) or can_go_out(position.after(played))
    assert chances > 5
