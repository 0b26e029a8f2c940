import socket
import subprocess
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.maintenance.verification import first_difference
from games.models import Game, Pulse
from games.timing import clocks, pulses
from games.timing.tasks import advance
from tests.client import at_once, ok, run_due, table_of
from tests.decks import stack
from tests.played import manage


@pytest.fixture(autouse=True)
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


def deadline(client, game):
    return datetime.fromisoformat(client.view(game)["round"]["deadline"])


def test_one_deadline_covers_the_whole_turn(db, wait):
    game, (ayla, baran) = table_of(2, turn_seconds=10)
    ayla.play_turn(game)
    due = deadline(baran, game)
    assert timedelta(seconds=9.99) < due - timezone.now() <= timedelta(seconds=10)
    wait(4)
    ok(baran.move(game, "draw", source="pile"))
    ok(baran.post(f"/games/{game}/leave"))
    ok(baran.post(f"/games/{game}/resume"))
    assert deadline(baran, game) == due == Game.objects.get().due_at


def test_when_time_runs_out_the_server_draws_from_the_pile_and_keeps_the_okey(db, wait):
    game, (ayla, _, _) = table_of(3, turn_seconds=10, decks=[stack({}, "R5", pile="R6")])
    seq = ayla.play_turn(game)["seq"]
    wait(9.9)
    advance(game, seq)
    assert ayla.events(game, after=seq) == []
    wait(0.2)
    run_due(game)
    drawn, thrown = ayla.events(game, after=seq)
    assert (drawn["source"], drawn["auto"], thrown["auto"], thrown["next"]["seat"]) == ("pile", True, True, 2)
    assert thrown["tile"] != "R6"


def test_after_two_missed_turns_running_a_bot_takes_over(db, wait):
    game, (ayla, baran, cem, deniz) = table_of(4, turn_seconds=10)
    for missed in (1, 2):
        wait(11)
        run_due(game)
        assert baran.view(game)["seats"][0]["away"] is (missed == 2)
        for guest in (baran, cem, deniz):
            guest.play_turn(game)
    run_due(game)
    assert ayla.view(game)["round"]["turn"] == 1
    assert first_difference(game) is None


def test_a_move_that_races_its_deadline_lands_once(transactional_db, wait):
    game, (ayla, _) = table_of(2, turn_seconds=10)
    view = ayla.view(game)
    wait(11)
    move = view["you"]["legal_moves"][0]
    at_once([lambda: ayla.post(f"/games/{game}/moves", move), *[lambda: advance(game, view["seq"])] * 3])
    assert [event["type"] for event in ayla.events(game, after=view["seq"])] == ["tile_discarded"]


@pytest.mark.parametrize("role", ["web elsewhere 1", "scheduler"])
@pytest.mark.parametrize("outage", [6, 600])
def test_after_an_outage_a_running_clock_starts_afresh(db, wait, role, outage):
    game, (ayla, _) = table_of(2, turn_seconds=10)
    seq = ayla.view(game)["seq"]
    pulses.beat(role)
    wait(outage)
    advance(game, seq)
    assert ayla.events(game, after=seq) == []

    pulses.beat(role)
    assert Game.objects.get().wake_at <= timezone.now()
    advance(game, seq)

    (restarted,) = ayla.events(game, after=seq)
    assert restarted["type"] == "clock_restarted"
    assert deadline(ayla, game) - timezone.now() > timedelta(seconds=9.99)
    for _ in range(11):
        wait(1)
        pulses.beat(role)
    run_due(game)
    assert ayla.events(game, after=seq + 1)[0]["auto"] is True
    assert first_difference(game) is None


def serve(wait, seconds, *names):
    """Lets time pass in which these processes are well."""
    for _ in range(seconds):
        wait(1)
        for name in names:
            pulses.beat(name)


def happened(client, game, seq):
    advance(game, seq)
    return [event["type"] for event in client.events(game, after=seq)]


def test_a_turn_does_not_time_out_until_every_process_has_answered_what_came_before_the_deadline(db, wait):
    game, (ayla, _) = table_of(2, turn_seconds=10)
    seq = ayla.view(game)["seq"]
    serve(wait, 9, "web a 1", "web b 1")
    serve(wait, 2, "web a 1")
    assert happened(ayla, game, seq) == []
    pulses.beat("web b 1", until=timezone.now() - timedelta(seconds=1.5))
    assert happened(ayla, game, seq) == []
    pulses.beat("web b 1")
    assert happened(ayla, game, seq) == ["tile_discarded"]


def test_a_failed_request_restarts_the_clock_of_its_own_game_alone_and_once(db, wait):
    (troubled, (ayla, _)), (other, _) = table_of(2, turn_seconds=10), table_of(2, turn_seconds=10)
    serve(wait, 5, "web a 1")
    pulses.beat("web a 1", failed={troubled: timezone.now()})
    serve(wait, 6, "web a 1")
    assert (happened(ayla, troubled, 7), happened(ayla, other, 7)) == (["clock_restarted"], ["tile_discarded"])
    serve(wait, 11, "web a 1")
    assert happened(ayla, troubled, 8) == ["tile_discarded"]


def test_a_silent_web_process_holds_the_clocks_until_another_takes_it_for_gone(db, wait):
    game, (ayla, _) = table_of(2, turn_seconds=10)
    pulses.beat("web frozen 1")
    serve(wait, 60, "scheduler")
    assert happened(ayla, game, 7) == []
    pulses.beat("web other 1")
    assert happened(ayla, game, 7) == ["clock_restarted"]


def test_a_dead_process_on_this_machine_is_taken_for_gone_at_once(db, wait):
    game, (ayla, _) = table_of(2, turn_seconds=10)
    with subprocess.Popen(["true"]) as dead:
        pulses.beat(f"web {socket.gethostname()} {dead.pid}")
    serve(wait, 2, pulses.web_process())
    assert happened(ayla, game, 7) == ["clock_restarted"]


def test_time_in_which_the_server_did_not_run_abandons_nothing(ayla, wait):
    idle, waiting = ayla.new_game(), ayla.new_game(seats=["me", "open", "open", "open"])
    left = ayla.new_game(bot_delay_ms=1000)
    ok(ayla.post(f"/games/{left}/leave"))
    pulses.beat("scheduler")
    wait(8 * 86_400)
    for _ in ("before the first beat", "after it"):
        for game in (idle, waiting, left):
            run_due(game)
        pulses.beat("scheduler")
    assert [ayla.view(game)["status"] for game in (idle, waiting, left)] == ["playing", "waiting", "playing"]
    assert ayla.events(left)[-1]["auto"] is True
    assert Game.objects.get(pk=idle).due_at - timezone.now() > timedelta(days=6.99)
    assert "agrees" in manage("rebuild", "--check")

    wait(86_401)
    Pulse.objects.update(at=timezone.now())
    pulses.forget_old()
    run_due(idle), run_due(waiting)
    assert [ayla.view(game)["status"] for game in (idle, waiting)] == ["playing", "abandoned"]


def test_play_goes_on_after_the_machines_clock_is_set_back(ayla, wait):
    game = ayla.new_game(bot_delay_ms=700, turn_seconds=10)
    seq = ayla.play_turn(game)["seq"]
    pulses.beat("scheduler")
    wait(4)
    pulses.beat("scheduler", failed={game: timezone.now()})
    wait(-3600)
    pulses.beat("scheduler")
    clocks.follow_clock_set_back()
    while (view := ayla.view(game))["round"]["turn"] != 0:
        serve(wait, 1, "scheduler")
        run_due(game)
        assert ayla.view(game)["seq"] == view["seq"] + 1
    assert deadline(ayla, game) - datetime.fromisoformat(view["now"]) == timedelta(seconds=10)
    serve(wait, 11, "scheduler")
    assert happened(ayla, game, view["seq"]) == ["tile_drawn", "tile_discarded"]
    times = [datetime.fromisoformat(event["at"]) for event in ayla.events(game, after=seq - 1)]
    assert times == sorted(times)
    assert first_difference(game) is None
