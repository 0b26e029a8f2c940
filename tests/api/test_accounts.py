from datetime import timedelta

import pytest
from django.utils import timezone

from players import tokens
from players.models import Player, Token
from tests.client import PASSWORD, Client, at_once, ok, refused, table_of


def log_in(username, password=PASSWORD, **extra):
    return Client(**extra).post("/auth/login", {"username": username, "password": password})


def test_a_guest_needs_no_body(nobody):
    guest = Client(ok(nobody.post("/auth/guest"), 201))
    me = ok(guest.get("/me"))
    assert (me["id"], me["guest"], me["username"]) == (guest.id, True, None)
    assert me["name"].startswith("Guest ")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Işıl Öztürk", "Işıl Öztürk"),
        ("  Ay   la ", "Ay la"),
        ("S\u0327ule", "Şule"),
        ("<b>x</b>", "<b>x</b>"),
        ("ğ" * 32,) * 2,
    ],
)
def test_a_name_is_kept_as_text(nobody, typed, kept):
    assert ok(nobody.post("/auth/guest", {"name": typed}), 201)["player"]["name"] == kept


@pytest.mark.parametrize("name", ["", "   ", "a" * 33, "a\nb", "a\x1b[2J", "a\u202eb", "\u200d", 5])
def test_a_bad_name_is_refused_and_makes_no_player(nobody, name):
    assert "name" in refused(nobody.post("/auth/guest", {"name": name}), 400, "invalid")["errors"]
    assert not Player.objects.exists()


def test_only_a_tokens_hash_is_stored(ayla):
    assert ayla.token not in str(list(Token.objects.values()))


@pytest.mark.parametrize("header", ["Bearer nonsense", "Bearer", "Basic abc", "Bearer a b", "Bearer ş"])
def test_a_bad_token_is_refused_even_where_none_is_needed(nobody, header):
    response = nobody.send("GET", "/variants", headers={"Authorization": header})
    refused(response, 401, "unauthenticated")
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_token_lasts_while_it_is_used(ayla, time_machine):
    for _ in range(3):
        time_machine.move_to(timezone.now() + timedelta(days=300))
        ok(ayla.get("/me"))
    time_machine.move_to(timezone.now() + timedelta(days=366))
    refused(ayla.get("/me"), 401, "unauthenticated")
    tokens.forget_idle()
    assert not Token.objects.exists()


def test_a_guest_who_registers_keeps_their_name_games_and_token(ayla):
    game = ayla.new_game()
    answer = ok(ayla.post("/auth/register", {"username": "ayla_k", "password": PASSWORD}), 201)
    assert (answer["token"], answer["player"]["id"], answer["player"]["name"]) == (ayla.token, ayla.id, "Ayla")
    assert Client(ok(log_in("ayla_k"))).view(game)["you"]["seat"] == 0


def test_a_registered_player_cannot_register_over_their_account(db):
    player = Client.registered("first")
    refused(player.post("/auth/register", {"username": "second", "password": PASSWORD}), 403, "forbidden")
    assert ok(player.get("/me"))["username"] == "first"


@pytest.mark.slow
@pytest.mark.parametrize(
    "same", ["IŞIK", "ışık", "İŞİK", "işik", "is\u0327ik", "I\u0307şık", "i\u0307şi\u0307k", " ｉşｉｋ "]
)
def test_usernames_that_differ_only_in_case_or_form_are_one(nobody, same):
    first = Client.registered("Işık")
    refused(nobody.post("/auth/register", {"username": same, "password": PASSWORD}), 409, "username_taken")
    assert ok(log_in(same))["player"]["id"] == first.id


def test_of_racing_registrations_one_gets_the_name(transactional_db):
    body = {"username": "same", "password": PASSWORD}
    answers = at_once([lambda: Client().post("/auth/register", body)] * 4)
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]


@pytest.mark.parametrize(
    ("field", "value"), [("username", "a"), ("username", "a b"), ("password", "short"), ("password", "password")]
)
def test_a_weak_registration_names_its_field(nobody, field, value):
    body = {"username": "ayla", "password": PASSWORD, field: value}
    assert list(refused(nobody.post("/auth/register", body), 400, "invalid")["errors"]) == [field]


def test_a_password_matches_however_its_letters_were_composed(db):
    Client.registered("ayla", password="şifre çok uzun")
    ok(log_in("ayla", "s\u0327ifre c\u0327ok uzun"))


def test_a_wrong_password_and_an_unknown_name_answer_alike(db):
    Client.registered("ayla")
    wrong = refused(log_in("ayla", "not the password"), 401, "unauthenticated")
    assert wrong == log_in("nobody").json()


def test_guessing_is_throttled_but_does_not_lock_the_owner_out(db, quotas):
    Client.registered("ayla")
    for _ in range(12):
        ok(log_in("ayla"))
    for _ in range(10):
        refused(log_in("AYLA", "a wrong guess"), 401, "unauthenticated")
    blocked = log_in("ayla")
    refused(blocked, 429, "rate_limited")
    assert 0 < int(blocked["Retry-After"]) <= 900
    ok(log_in("ayla", REMOTE_ADDR="127.0.0.2"))


def test_each_device_has_a_token_that_can_be_revoked(db):
    desk = Client.registered("ayla", device="desk")
    phone, tablet, old = (Client(ok(log_in("ayla"))) for _ in range(3))
    listed = ok(desk.get("/me/tokens"))["results"]
    assert [(token["device"], token["current"]) for token in listed] == [("", False)] * 3 + [("desk", True)]

    ok(desk.delete(f"/me/tokens/{listed[0]['id']}"), 204)
    ok(phone.post("/auth/logout"), 204)
    assert [each.get("/me").status_code for each in (desk, phone, tablet, old)] == [200, 401, 200, 401]
    refused(Client.guest().delete(f"/me/tokens/{listed[3]['id']}"), 404, "not_found")
    ok(desk.delete("/me/tokens"), 204)
    assert [each.get("/me").status_code for each in (desk, tablet)] == [200, 401]


def test_the_longest_idle_device_goes_when_there_are_too_many(ayla, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 2)
    newer = [tokens.issue(Player.objects.get()) for _ in range(2)]
    assert [bool(tokens.find(secret)) for secret in (ayla.token, *newer)] == [False, True, True]


def test_changing_the_password_signs_other_devices_out(db):
    desk, phone = Client.registered("ayla"), Client(ok(log_in("ayla")))
    wrong = desk.post("/me/password", {"current_password": "not the password", "new_password": "another long one"})
    assert "current_password" in refused(wrong, 400, "invalid")["errors"]
    ok(desk.post("/me/password", {"current_password": PASSWORD, "new_password": "another long one"}), 204)
    assert [each.get("/me").status_code for each in (desk, phone)] == [200, 401]
    assert [log_in("ayla", each).status_code for each in (PASSWORD, "another long one")] == [401, 200]


def test_a_new_name_shows_at_the_table(ayla):
    game = ayla.new_game()
    assert ok(ayla.send("PATCH", "/me", {"name": "Ayla K."}))["name"] == "Ayla K."
    assert ayla.view(game)["seats"][0]["player"]["name"] == "Ayla K."


def test_a_bot_account_is_labelled_for_good(nobody):
    program = Client.registered("program", bot=True)
    refused(program.send("PATCH", "/me", {"bot": False}), 400, "invalid")
    assert ok(nobody.get(f"/players/{program.id}"))["bot"] is True
    assert program.view(program.new_game())["seats"][0]["player"]["bot"] is True


def test_deleting_an_account_leaves_every_game_and_keeps_the_replays(db):
    playing, (leaver, other) = table_of(2)
    ok(leaver.post("/auth/register", {"username": "leaver", "password": PASSWORD}), 201)
    hosted = leaver.new_game(seats=["me", "open", "open", "open"], visibility="public")
    invited = other.new_game(seats=["me", f"player:{leaver.id}", "open", "open"])
    before = other.events(playing)

    ok(leaver.delete("/me"), 204)

    refused(leaver.get("/me"), 401, "unauthenticated")
    seat = other.view(playing)["seats"][0]
    assert (seat["player"]["name"], seat["away"]) == ("Deleted player", True)
    assert other.events(playing)[: len(before)] == before
    assert (other.view(hosted)["host"], other.view(hosted)["seats"][0]["player"]) == (None, None)
    assert other.view(invited)["seats"][1]["reserved_for"] is None
    assert "leaver" not in str(list(Player.objects.values()))
    Client.registered("leaver")


def test_a_stream_ticket_opens_streams_for_ten_minutes_and_nothing_else(ayla, nobody, time_machine):
    game, ticket = ayla.new_game(), ok(ayla.post("/auth/stream-ticket"))["ticket"]
    assert nobody.get(f"/games/{game}/stream", ticket=ticket).status_code == 200
    assert nobody.get("/me/stream", ticket=ticket).status_code == 200
    refused(nobody.get("/me", ticket=ticket), 401, "unauthenticated")
    refused(nobody.get("/me/stream", ticket=ticket + "x"), 401, "unauthenticated")
    time_machine.move_to(timezone.now() + timedelta(seconds=601))
    refused(nobody.get("/me/stream", ticket=ticket), 401, "unauthenticated")
