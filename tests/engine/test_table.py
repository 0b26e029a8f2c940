"""Seats, clocks and absence, which all variants share."""

from datetime import timedelta

import pytest

from games.engine.match import Match
from games.engine.moves import Refusal
from games.engine.options import VARIANTS
from games.engine.shuffle import SeededDecks
from games.engine.table import Table
from tests.engine.tables import NOW, Game

NEARLY = "B1 B2 B3 K7 K8 K9 K10 Y6 B6 K6 R6 Y10 Y11 K13"


def waiting(*bots):
    table = Table(Match(), NOW, SeededDecks("ab"))
    table.create("classic", VARIANTS["classic"].rules, table.deck_source.commitment)
    for seat, bot in enumerate(bots):
        table.sit(seat, bot)
    return table


def refusal(command, *arguments):
    with pytest.raises(Refusal) as refused:
        command(*arguments)
    return refused.value.code


def seconds_left(game):
    return (game.match.turn.deadline - game.now).total_seconds()


def test_a_seat_is_taken_once_until_it_is_left():
    table = waiting(None)
    assert refusal(table.sit, 0) == "seat_taken"
    table.stand(0)
    table.sit(0, "easy")
    assert table.match.sitter(0).bot == "easy"


def test_a_game_starts_with_four_players_and_only_once():
    table = waiting(None, None, None)
    assert refusal(table.start, "", 0, None, 0) == refusal(table.deal) == "not_started"
    table.sit(3)
    table.start("", 0, None, 0)
    assert refusal(table.start, "", 0, None, 0) == refusal(table.stand, 0) == "already_started"
    assert refusal(table.deal) == "wrong_phase"


@pytest.mark.parametrize("start", [waiting, Game, lambda: Game("101"), lambda: Game(turn_limit=1).skip()])
def test_an_abandoned_game_ends_once_with_no_winner(start):
    table = start()
    table.abandon("abandoned")
    kinds = [entry.event.TYPE for entry in table.entries]
    assert kinds.count("round_ended") == kinds.count("round_dealt")
    assert (kinds[-1], table.match.status, table.match.winners) == ("game_ended", "abandoned", ())
    assert refusal(table.abandon, "admin") == "game_over"


def test_one_clock_runs_for_a_whole_turn():
    game = Game().skip()
    game.now += timedelta(seconds=12)
    assert seconds_left(game.do("draw")) == 18
    assert seconds_left(game.skip()) == 30


def test_giving_a_tile_back_or_stepping_away_buys_no_time():
    game = Game("101").skip()
    game.now += timedelta(seconds=12)
    game.set_away(1, True)
    assert seconds_left(game.do("take", "return", "draw")) == 18


def test_a_restarted_clock_gives_a_whole_turn():
    game = Game()
    game.now += timedelta(hours=1)
    game.restart_clock()
    assert seconds_left(game) == 30


def test_bots_and_tables_without_a_clock_have_no_deadline():
    table = waiting("easy", None, None, None)
    table.start("", 0, 30, 0)
    assert table.match.turn.deadline is None
    assert Game(turn_seconds=None).match.turn.deadline is None


def test_the_deadline_of_a_break_is_the_next_deal():
    game = Game(turn_limit=1).skip()
    assert (game.match.turn.seat, game.match.turn.phase, seconds_left(game)) == (None, "ended", 5)


def test_a_timeout_draws_from_the_pile_and_throws_what_is_of_no_use():
    game = Game.dealt("classic", {1: NEARLY}, "R4", "Y12").skip()
    game.time_out()
    drawn, thrown = game.entries[-2:]
    assert (drawn.event.source, thrown.event.tile, drawn.auto, thrown.auto) == ("pile", "K13", True, True)


def test_a_timeout_after_the_draw_does_not_draw_again():
    game = Game().skip().do("draw")
    game.time_out()
    assert (len(game.events("tile_drawn")), len(game.round.hands[1]), game.match.turn.seat) == (1, 14, 2)


@pytest.mark.parametrize(("variant", "wild"), [("classic", "R5"), ("casual", "J"), ("101", "R5")])
def test_a_timeout_never_throws_an_okey(variant, wild):
    game = Game.dealt(variant, {1: NEARLY.replace("K13", "Y12")}, "R4", f"R9 {wild}" if wild == "J" else wild).skip()
    game.time_out()
    assert wild in game.round.hands[1]


def miss_a_turn(game):
    game.time_out()
    return game.skip(3)


@pytest.mark.parametrize("variant", ["classic", "101"])
def test_two_missed_turns_running_make_a_seat_away_until_its_next_move(variant):
    game = miss_a_turn(Game(variant))
    assert not game.match.sitter(0).away
    assert miss_a_turn(game).match.sitter(0).away
    assert not game.do("draw").match.sitter(0).away
    assert [(event.seat, event.away) for event in game.events("control_changed")] == [(0, True), (0, False)]


def test_a_turn_played_between_two_missed_ones_starts_the_count_again():
    sitter = miss_a_turn(miss_a_turn(Game()).skip(4)).match.sitter(0)
    assert (sitter.away, sitter.turns, sitter.auto_turns) == (False, 3, 2)


def test_a_player_who_came_back_may_miss_a_turn_again():
    game = miss_a_turn(miss_a_turn(Game()))
    game.set_away(0, False)
    assert not miss_a_turn(game).match.sitter(0).away


def test_a_refused_move_does_not_bring_a_player_back():
    game = Game()
    game.set_away(0, True)
    game.refuses("draw", "wrong_phase")
    assert game.match.sitter(0).away
