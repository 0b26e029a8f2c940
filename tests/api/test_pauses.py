import json
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from bots import moving
from games.engine import events as e
from games.engine.verify import Difference, verify_log
from games.maintenance.verification import first_difference
from games.models import Game, Outage
from games.store import states
from games.store.decks import StoredDecks
from games.store.log import read
from games.timing.tasks import advance
from players import inbox
from tests.client import Client, at_once, ok, refused, run_due, table_of
from tests.played import manage

DAY = 86_400
SHORT_ROUNDS = {"turn_limit": 1, "max_rounds": 3}


@pytest.fixture(autouse=True)
def wait(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)

    def later(seconds, game=None):
        time_machine.shift(timedelta(seconds=seconds))
        if game:
            run_due(game)

    return later


def pause(game, *clients):
    return [ok(client.post(f"/games/{game}/pause")) for client in clients][-1]


def go_on(game, client):
    return ok(client.delete(f"/games/{game}/pause"))


def seconds_left(view):
    return (datetime.fromisoformat(view["round"]["deadline"]) - timezone.now()).total_seconds()


def since(client, game, view):
    return [event["type"] for event in client.events(game, after=view["seq"])]


def test_a_game_pauses_once_everyone_has_asked_and_its_clock_goes_on_from_there(db, wait):
    game, (ayla, baran) = table_of(2, turn_seconds=30, hints=True)
    move = ayla.view(game)["you"]["legal_moves"][0]
    asked = pause(game, baran, baran)
    assert (asked["paused"], asked["pause_asked"], seconds_left(asked)) == (False, [1], 30)
    wait(12)
    view = pause(game, ayla, ayla)
    assert since(ayla, game, asked) == ["pause_asked", "pause_started"]
    assert (view["paused"], view["pause_asked"], view["clock_seconds_left"]) == (True, [0, 1], 18)
    assert (view["round"]["deadline"], view["you"]["legal_moves"]) == (None, [])
    refused(ayla.post(f"/games/{game}/moves", move), 409, "paused")
    refused(ayla.post(f"/games/{game}/moves", move, dry_run=True), 409, "paused")
    refused(ayla.get(f"/games/{game}/hint"), 409, "paused")
    ok(ayla.post(f"/games/{game}/rack/sort", {"by": "runs"}))

    wait(3600, game)
    advance(game, view["seq"])
    go_on(game, baran)
    after = go_on(game, baran)
    assert since(ayla, game, view) == ["pause_ended"]
    assert (after["paused"], after["pause_asked"], seconds_left(after)) == (False, [], 18)
    assert inbox.read(ayla.id, 0, 99)[-1]["deadline"] == after["round"]["deadline"]
    assert ayla.view(game, at=view["seq"])["paused"] is True
    wait(18, game)
    assert ayla.events(game, after=after["seq"])[0]["auto"] is True


def test_a_wish_can_be_withdrawn_outlives_a_deal_and_spoils_no_move(db):
    game, (ayla, baran) = table_of(2, rules=SHORT_ROUNDS)
    view = ayla.view(game)
    pause(game, baran)
    assert go_on(game, ayla)["pause_asked"] == [1]
    view = ok(ayla.post(f"/games/{game}/moves", view["you"]["legal_moves"][0] | {"expected_seq": view["seq"]}))
    assert (view["round"]["number"], view["rounds_scored"], view["pause_asked"]) == (2, 1, [1])
    assert go_on(game, baran)["pause_asked"] == []
    assert pause(game, ayla)["paused"] is False
    assert first_difference(game) is None


@pytest.mark.parametrize("how", ["leaves", "is banned", "misses two turns"])
def test_the_pause_starts_when_the_last_who_has_not_asked_goes(db, wait, how):
    game, (ayla, baran) = table_of(2, turn_seconds=10)
    pause(game, baran)
    if how == "leaves":
        ok(ayla.post(f"/games/{game}/leave"))
    elif how == "is banned":
        ok(Client.staff().post(f"/admin/players/{ayla.id}/ban"))
    else:
        wait(10, game)
        baran.play_turn(game)
        run_due(game)
        wait(10, game)
    view = baran.view(game)
    run_due(game)
    assert (view["paused"], since(baran, game, view)) == (True, [])
    assert first_difference(game) is None


def test_a_wish_goes_with_its_player_and_asking_takes_the_seat_back(db):
    game, (ayla, baran) = table_of(2)
    pause(game, baran)
    assert ok(baran.post(f"/games/{game}/leave"))["pause_asked"] == []
    view = pause(game, baran)
    assert (view["seats"][1]["away"], view["paused"]) == (False, False)
    pause(game, ayla)
    ok(baran.post(f"/games/{game}/leave"))
    assert ok(baran.post(f"/games/{game}/resume"))["paused"] is True


def test_a_paused_game_is_not_abandoned_and_its_waits_start_when_the_pause_ends(ayla, wait):
    game = ayla.new_game(bot_delay_ms=60_000)
    wait(7 * DAY - 60)
    pause(game, ayla)
    view = ok(ayla.post(f"/games/{game}/leave"))
    assert datetime.fromisoformat(view["pause_ends_at"]) == timezone.now() + timedelta(hours=24)
    wait(DAY - 1, game)
    assert since(ayla, game, view) == []
    wait(1, game)
    assert [(event["type"], event["by"]) for event in ayla.events(game, after=view["seq"])] == [("pause_ended", None)]
    wait(599, game)
    assert ayla.view(game)["status"] == "playing"
    wait(1, game)
    assert ayla.view(game)["status"] == "abandoned"


def test_a_pause_holds_the_next_deal(ayla, wait):
    game = ayla.new_game(rules=SHORT_ROUNDS, break_seconds=5, bot_delay_ms=60_000)
    ayla.play_turn(game)
    wait(2)
    view = pause(game, ayla)
    wait(60, game)
    assert seconds_left(go_on(game, ayla)) == 3
    wait(3, game)
    assert since(ayla, game, view) == ["pause_ended", "round_dealt"]


def test_a_bot_that_was_thinking_when_the_pause_began_does_not_move(ayla):
    game = ayla.new_game(first_dealer=1)
    thinking = states.load(game)
    view = pause(game, ayla)
    assert (moving.make_move(thinking), since(ayla, game, view)) == (False, [])


def test_an_outage_during_a_pause_gives_no_new_turn(db, wait):
    game, (ayla, baran) = table_of(2, turn_seconds=30)
    wait(25)
    pause(game, ayla, baran)
    wait(100)
    Outage.objects.create(began=timezone.now() - timedelta(seconds=60), ended=timezone.now() - timedelta(seconds=1))
    view = go_on(game, ayla)
    wait(5, game)
    assert since(ayla, game, view) == ["tile_discarded"]


def test_a_rated_game_has_five_minutes_of_pauses_in_all(db, wait):
    game, people = table_of(4, rules=SHORT_ROUNDS)
    Game.objects.update(rated=True)
    pause(game, *people)
    wait(200)
    go_on(game, people[2])
    assert people[0].play_turn(game)["round"]["number"] == 2
    pause(game, *people)
    wait(99, game)
    assert people[0].view(game)["paused"] is True
    wait(1, game)
    assert people[0].view(game)["paused"] is False
    refused(people[0].post(f"/games/{game}/pause"), 409, "no_pause_left")


def test_only_a_running_game_pauses_and_not_without_end(ayla, monkeypatch):
    waiting = ayla.new_game(seats=["me", "open", "open", "open"])
    for send in (ayla.post, ayla.delete):
        refused(send(f"/games/{waiting}/pause"), 409, "not_started")
    monkeypatch.setattr("games.tables.visiting.MAX_EVENTS_TO_LEAVE", 8)
    game = ayla.new_game()
    pause(game, ayla)
    go_on(game, ayla)
    refused(ayla.post(f"/games/{game}/pause"), 413, "too_large")


def test_racing_wishes_start_one_pause_and_racing_ends_end_it_once(transactional_db):
    game, people = table_of(4)
    view = people[0].view(game)
    for method in ("POST", "DELETE"):
        at_once([lambda one=one, method=method: ok(one.send(method, f"/games/{game}/pause")) for one in people * 2])
    assert since(people[0], game, view) == [*["pause_asked"] * 4, "pause_started", "pause_ended"]


def test_a_game_with_pauses_is_verified_exported_and_imported(db, wait):
    game, (ayla, baran) = table_of(2, rules=SHORT_ROUNDS, break_seconds=5)
    pause(game, ayla)
    go_on(game, ayla)
    pause(game, ayla, baran)
    wait(7.25)
    go_on(game, baran)
    ayla.play_turn(game)
    pause(game, ayla, baran)
    wait(DAY, game)
    wait(5, game)
    pause(game, ayla, baran)
    ok(Client.staff().post(f"/admin/games/{game}/end"))
    assert ayla.view(game)["paused"] is False
    file = ayla.get(f"/games/{game}/export").getvalue()
    assert sum(json.loads(line).get("type") == "pause_started" for line in file.splitlines()) == 3
    copy = ok(baran.post("/games/import", file), 201)["id"]
    assert baran.get(f"/games/{copy}/export").getvalue() == file
    assert "no difference" in manage("verify")
    manage("rebuild", "--check")


@pytest.mark.parametrize("forged", [e.PauseAsked(2), e.PauseEnded(None), e.PauseEnded(2), e.PauseEnded(7)])
def test_verify_refuses_a_pause_that_nobody_could_have_asked_for_or_ended(ayla, forged):
    game = ayla.new_game()
    if isinstance(forged, e.PauseEnded):
        pause(game, ayla)
    *before, last = read.entries(game)
    turn = last.next if isinstance(forged, e.PauseEnded) else None
    with pytest.raises(Difference, match="changes nothing"):
        verify_log([*before, last, e.Entry(last.seq + 1, last.at, 1, forged, turn)], StoredDecks(game).seeded)
