from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.maintenance.verification import first_difference
from games.models import Game
from games.timing import clocks
from games.timing.tasks import advance
from tests.client import at_once, ok, run_due, table_of
from tests.decks import stack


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


@pytest.mark.parametrize("role", ["web", "scheduler"])
@pytest.mark.parametrize("outage", [6, 600])
def test_after_an_outage_a_running_clock_starts_afresh(db, wait, role, outage):
    game, (ayla, _) = table_of(2, turn_seconds=10)
    seq = ayla.view(game)["seq"]
    clocks.beat(role)
    wait(outage)
    advance(game, seq)
    assert ayla.events(game, after=seq) == []

    clocks.beat(role)
    assert Game.objects.get().wake_at <= timezone.now()
    advance(game, seq)

    (restarted,) = ayla.events(game, after=seq)
    assert restarted["type"] == "clock_restarted"
    assert deadline(ayla, game) - timezone.now() > timedelta(seconds=9.99)
    for _ in range(11):
        wait(1)
        clocks.beat(role)
    run_due(game)
    assert ayla.events(game, after=seq + 1)[0]["auto"] is True
    assert first_difference(game) is None
