from datetime import timedelta

import pytest
from django.utils import timezone

from bots import moving
from bots.brain.choice import Choice
from games.engine.moves import Discard
from games.models import Game
from games.timing import scheduling, tasks
from okeyserver.infra import bus, queues
from tests.client import at_once, ok, run_due, table_of
from tests.decks import stack


@pytest.fixture
def empty_queues():
    bus.attempt(lambda redis: redis.delete(*map(bus.key, queues.SERVED_BY["moves"])))


@pytest.fixture
def sent(monkeypatch, empty_queues):
    """The tasks that the scheduler sends. None of them arrives."""
    tasks = []
    monkeypatch.setattr(queues, "enqueue", lambda *task: tasks.append(task[2:]) or True)
    return tasks


def test_a_bot_shows_the_indicator_keeps_the_okey_and_finishes(ayla):
    nearly = "Y1 Y2 Y3 B4 B5 B6 K7 K8 K9 R9 R10 R11 R12 K1"
    game = ayla.new_game(decks=[stack({0: "Y13", 1: "B1 B2", 2: nearly}, "B1", pile="Y11 R13 R13")], break_seconds=60)
    seq = ok(ayla.move(game, "discard", tile="Y13"))["seq"]
    run_due(game)
    did = [(event["type"], event["seat"], event["tile"]) for event in ayla.events(game, after=seq) if "seat" in event]
    assert did[0] == ("indicator_shown", 1, "B1")
    assert ("tile_discarded", 1, "B2") not in did
    assert did[-1][:2] == ("hand_finished", 2)


def test_a_bot_waits_for_its_pace(ayla, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    game = ayla.new_game(bot_delay_ms=700)
    seq = ayla.play_turn(game)["seq"]
    tasks.advance(game, seq)
    assert ayla.view(game)["seq"] == seq
    time_machine.shift(0.7)
    run_due(game)
    assert ayla.view(game)["seq"] == seq + 1


def test_a_repeated_or_late_task_never_moves_twice(transactional_db, ayla):
    game = ayla.new_game()
    seq = ayla.play_turn(game)["seq"]
    at_once([lambda: tasks.advance(game, seq)] * 4)
    tasks.advance(game, seq)
    tasks.advance(game, seq - 1)
    assert ayla.view(game)["seq"] == seq + 1


def test_a_lost_task_comes_due_again(ayla, sent, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    game = ayla.new_game()
    seq = ayla.play_turn(game)["seq"]
    for seconds, expected in ((2.9, 0), (0.2, 1), (2.9, 0), (0.2, 1)):
        time_machine.shift(timedelta(seconds=seconds))
        assert scheduling.send_due() == expected
    assert sent == [(game, seq)] * 2


def test_work_that_is_due_at_once_is_queued_with_the_commit(transactional_db, ayla):
    game, before = ayla.new_game(), queues.backlog("moves")
    ayla.play_turn(game)
    assert queues.backlog("moves") == before + 1


def test_racing_schedulers_send_each_game_once(transactional_db, ayla, sent):
    games = [ayla.new_game() for _ in range(6)]
    Game.objects.update(wake_at=timezone.now())
    at_once([scheduling.send_due] * 3)
    assert sorted(game for game, _ in sent) == sorted(games)


def test_a_player_who_comes_back_while_the_bot_thinks_keeps_the_turn(db, monkeypatch):
    game, (ayla, _) = table_of(2)
    seq = ok(ayla.post(f"/games/{game}/leave"))["seq"]
    choose = moving.choose
    monkeypatch.setattr(moving, "choose", lambda *asked: ayla.post(f"/games/{game}/resume") and choose(*asked))
    tasks.advance(game, seq)
    assert [event["type"] for event in ayla.events(game, after=seq)] == ["control_changed"]


def raises(sight, *_):
    raise KeyError(sight.hand)


def cheats(sight, *_):
    return Choice(Discard("R14"), "", "")


@pytest.mark.parametrize("broken", [raises, cheats])
def test_a_broken_bot_plays_a_plain_move_and_logs_no_tile(ayla, monkeypatch, caplog, broken):
    game = ayla.new_game(decks=[stack({1: "K13"}, "B1")])
    ayla.play_turn(game)
    monkeypatch.setattr(moving, "choose", broken)
    run_due(game)
    assert ayla.view(game)["round"]["turn"] == 0
    assert "A bot failed" in caplog.text
    assert "K13" not in caplog.text


def test_clocks_and_peoples_bots_have_queues_ahead_of_games_that_nobody_sits_at(ayla):
    timed, against_bots = ayla.new_game(turn_seconds=30), ayla.new_game(first_dealer=1)
    only_bots, left = ayla.new_game(seats=["bot:easy"] * 4), ayla.new_game()
    ok(ayla.post(f"/games/{left}/leave"))
    queue_of = dict(Game.objects.values_list("id", "queue"))
    assert [queue_of[game] for game in (timed, against_bots, only_bots, left)] == [
        "clocks",
        "moves",
        "unattended",
        "unattended",
    ]


def test_a_full_queue_holds_up_no_other(ayla, sent, monkeypatch):
    game = ayla.new_game(first_dealer=1)
    ayla.new_game(seats=["bot:easy"] * 4)
    Game.objects.update(wake_at=timezone.now())
    monkeypatch.setattr(queues, "MAX_DEPTH", 1)
    bus.attempt(lambda redis: redis.lpush(bus.key("unattended"), '{"headers": {}}'))
    scheduling.send_due()
    assert [game_id for game_id, _ in sent] == [game]


def test_a_task_is_not_sent_again_while_it_waits_in_its_queue(ayla, empty_queues, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    for _ in range(2):
        ayla.new_game(first_dealer=1, bot_delay_ms=700)
        time_machine.shift(4)
        assert scheduling.send_due() == 1
    time_machine.shift(60)
    assert (scheduling.send_due(), queues.backlog("moves")) == (0, 2)
    bus.attempt(lambda redis: redis.rpop(bus.key("moves")))
    assert (scheduling.send_due(), queues.backlog("moves")) == (1, 2)
