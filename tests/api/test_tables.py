from datetime import timedelta

from django.utils import timezone

from games.models import Game
from games.store import states
from games.timing.tasks import advance
from tests.client import Client, at_once, ok, refused, run_due, table_of

OPEN = ["me", "open", "open", "open"]
ONE_TURN = {"turn_limit": 1, "max_rounds": 1}


def types(client, game):
    return [event["type"] for event in client.events(game)]


def test_a_private_table_is_joined_with_its_code_and_only_watched_with_the_other(ayla, baran):
    table = ayla.view(ayla.new_game(seats=OPEN))
    join = f"/games/{table['id']}/join"
    refused(baran.post(join), 404, "not_found")
    refused(baran.post(join, {"code": table["watch_code"]}), 403, "forbidden")
    refused(baran.post("/games/join", {"code": table["watch_code"]}), 403, "forbidden")
    refused(baran.post("/games/join", {"code": "AAAAAAAA"}), 404, "not_found")

    view = ok(baran.post("/games/join", {"code": table["code"].lower(), "seat": 2}))
    assert (view["you"]["seat"], view["code"], view["status"]) == (2, table["code"], "waiting")
    assert ok(baran.post(join, {"seat": 3})) | {"now": None} == view | {"now": None}


def test_the_log_never_says_who_sat(db):
    game, guests = table_of(4)
    said = str(guests[0].events(game))
    assert types(guests[0], game) == ["game_created", *["seat_taken"] * 4, "game_started", "round_dealt"]
    assert not [guest for guest in guests if guest.id in said]


def test_a_reserved_seat_is_for_its_player_alone(ayla, baran):
    game = ayla.new_game(seats=["me", "open", f"player:{baran.id}", "bot:easy"], visibility="public")
    first, second = Client.guest(), Client.guest()
    refused(first.post(f"/games/{game}/join", {"seat": 2}), 409, "seat_taken")
    refused(baran.post(f"/games/{game}/join", {"seat": 1}), 409, "seat_taken")
    ok(first.post(f"/games/{game}/join"))
    refused(second.post(f"/games/{game}/join"), 409, "game_full")
    view = ok(baran.post(f"/games/{game}/join"))
    assert (view["you"]["seat"], view["status"]) == (2, "playing")
    refused(second.post(f"/games/{game}/join"), 409, "already_started")


def test_an_invited_player_needs_no_code(ayla, baran):
    game = ayla.new_game(seats=["me", f"player:{baran.id}", "open", "open"])
    assert baran.view(game)["code"] is None
    assert ok(baran.post(f"/games/{game}/join"))["you"]["seat"] == 1


def test_when_eight_race_for_three_seats_three_sit_and_one_deal_follows(transactional_db):
    host, guests = Client.guest(), [Client.guest() for _ in range(8)]
    game = host.new_game(seats=OPEN, visibility="public")
    answers = at_once([lambda guest=guest: guest.post(f"/games/{game}/join") for guest in guests])
    assert sorted(answer.status_code for answer in answers) == [200] * 3 + [409] * 5
    assert sorted(answer.json()["you"]["seat"] for answer in answers if answer.status_code == 200) == [1, 2, 3]
    assert types(host, game).count("round_dealt") == 1


def test_racing_starts_deal_once(transactional_db):
    host = Client.guest()
    game = host.new_game(seats=OPEN)
    answers = at_once([lambda: host.post(f"/games/{game}/start")] * 4)
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert types(host, game).count("round_dealt") == 1
    assert [seat["bot"] for seat in host.view(game)["seats"]] == [None, "medium", "medium", "medium"]


def test_only_the_host_starts_kicks_and_cancels_and_only_before_the_start(db):
    game, (host, guest) = table_of(2, autostart=False)
    calls = [("POST", "/start", {}), ("POST", "/kick", {"seat": 0}), ("DELETE", "", None)]
    for method, route, body in calls:
        refused(guest.send(method, f"/games/{game}{route}", body), 403, "forbidden")
    assert host.view(game)["status"] == "waiting"
    ok(host.post(f"/games/{game}/start"))
    for method, route, body in calls:
        refused(host.send(method, f"/games/{game}{route}", body), 409, "already_started")


def test_a_kick_opens_the_seat_of_a_person_a_bot_or_a_reservation(ayla, baran):
    game = ayla.new_game(seats=["me", "open", "bot:easy", f"player:{Client.guest().id}"])
    ok(baran.post("/games/join", {"code": ayla.view(game)["code"], "entropy": "bad"}))
    for seat in (1, 2, 3):
        view = ok(ayla.post(f"/games/{game}/kick", {"seat": seat}))
    assert {(seat["player"], seat["bot"], seat["reserved_for"]) for seat in view["seats"][1:]} == {(None, None, None)}
    refused(ayla.post(f"/games/{game}/kick", {"seat": 1}), 400, "invalid")
    refused(baran.get(f"/games/{game}"), 404, "not_found")
    assert ok(baran.get("/games", player="me"))["results"] == []
    ok(ayla.post(f"/games/{game}/start"))
    assert ayla.events(game)[-2]["entropy"] == ""


def test_leaving_before_the_start_frees_the_seat(db):
    game, (host, guest) = table_of(2, autostart=False)
    assert ok(guest.post(f"/games/{game}/leave"))["you"] is None
    assert (host.view(game)["seats"][1]["player"], types(host, game)[-1]) == (None, "seat_left")
    refused(guest.post(f"/games/{game}/leave"), 403, "not_seated")


def test_a_bot_plays_for_whoever_left_until_they_resume_or_move(db):
    game, (ayla, baran) = table_of(2)
    assert ok(baran.post(f"/games/{game}/leave"))["seats"][1]["away"] is True
    seq = ayla.play_turn(game)["seq"]
    run_due(game)
    played = [event for event in ayla.events(game, after=seq) if "seat" in event]
    assert {event["seat"] for event in played if event.get("auto")} == {1}

    assert ok(baran.post(f"/games/{game}/resume"))["seats"][1]["away"] is False
    ok(ayla.post(f"/games/{game}/leave"))
    assert ayla.play_turn(game)["seats"][0]["away"] is False


def test_coming_and_going_cannot_grow_a_log_past_what_an_import_takes(ayla, monkeypatch):
    monkeypatch.setattr("games.tables.visiting.MAX_EVENTS_TO_LEAVE", 8)
    game = ayla.new_game()
    ok(ayla.post(f"/games/{game}/leave"))
    ok(ayla.post(f"/games/{game}/resume"))
    refused(ayla.post(f"/games/{game}/leave"), 413, "too_large")


def test_a_table_that_nobody_starts_ends_after_a_day(ayla, time_machine):
    game = ayla.new_game(seats=OPEN)
    time_machine.move_to(timezone.now() + timedelta(hours=23, minutes=59))
    run_due(game)
    assert ayla.view(game)["status"] == "waiting"
    time_machine.shift(timedelta(minutes=2))
    run_due(game)
    assert (ayla.view(game)["status"], ayla.events(game)[-1]["reason"]) == ("abandoned", "abandoned")
    assert Game.objects.get().wake_at is None


def test_a_game_with_no_move_for_a_week_ends_and_reveals_its_round(ayla, time_machine):
    game = ayla.new_game()
    time_machine.move_to(timezone.now() + timedelta(days=7, seconds=1))
    run_due(game)
    view = ayla.view(game)
    assert (view["status"], view["winners"], view["last_round"]["reason"]) == ("abandoned", [], "match_over")
    assert types(ayla, game).count("game_ended") == 1


def test_a_game_ends_ten_minutes_after_its_last_person_left(db, time_machine):
    game, (ayla, baran) = table_of(2, bot_delay_ms=60_000, turn_seconds=None)
    ok(ayla.post(f"/games/{game}/leave"))
    time_machine.move_to(timezone.now() + timedelta(minutes=20))
    ok(baran.post(f"/games/{game}/leave"))
    time_machine.shift(timedelta(minutes=9))
    run_due(game)
    assert ayla.view(game)["status"] == "playing"
    time_machine.shift(timedelta(minutes=2))
    run_due(game)
    run_due(game)
    assert ayla.view(game)["status"] == "abandoned"


def test_everyone_who_asks_for_a_rematch_joins_the_same_game(transactional_db):
    game, guests = table_of(3, rules=ONE_TURN, turn_seconds=60)
    refused(guests[0].post(f"/games/{game}/rematch"), 409, "not_ended")
    guests[0].play_turn(game)
    refused(Client.guest().post(f"/games/{game}/rematch"), 403, "not_seated")

    answers = at_once([lambda guest=guest: guest.post(f"/games/{game}/rematch") for guest in guests])

    assert sorted(answer.status_code for answer in answers) == [200, 200, 201]
    assert [answer.json()["you"]["seat"] for answer in answers] == [0, 1, 2]
    (again,) = {answer.json()["id"] for answer in answers}
    view = guests[0].view(again)
    assert (view["status"], view["turn_seconds"], view["rules"]["max_rounds"]) == ("playing", 60, 1)
    assert guests[0].view(game)["rematch"] == again


def test_a_rematch_that_was_called_off_can_be_offered_again_and_a_late_caller_is_told_why(db):
    game, (ayla, baran) = table_of(2, rules=ONE_TURN, visibility="public")
    ayla.play_turn(game)
    ok(ayla.delete(f"/games/{ok(ayla.post(f'/games/{game}/rematch'), 201)['id']}"), 204)
    again = ok(baran.post(f"/games/{game}/rematch"), 201)["id"]
    Game.objects.filter(pk=again).update(visibility="private")
    ok(baran.post(f"/games/{again}/start"))
    refused(ayla.post(f"/games/{game}/rematch"), 409, "already_started")


def test_leaving_declines_an_invitation(ayla, baran):
    game = ayla.new_game(seats=["me", f"player:{baran.id}", "open", "open"])
    ok(baran.post(f"/games/{game}/leave"))
    assert ayla.view(game)["seats"][1]["reserved_for"] is None
    assert ok(baran.get("/games", player="me"))["results"] == []


def test_a_turn_that_the_bot_began_counts_as_played_for_its_seat(db):
    game, (ayla, baran) = table_of(2)
    ayla.play_turn(game)
    advance(game, ok(baran.post(f"/games/{game}/leave"))["seq"])
    baran.play_turn(game)
    assert [sitter.auto_turns for sitter in states.load(game).match.sitters] == [0, 1, 0, 0]
