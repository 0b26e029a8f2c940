"""Recovery codes, and every way of changing a password."""

from io import StringIO
from unittest.mock import Mock

import django.test
import pytest
from django.core.management import CommandError, call_command

from players import passwords
from players.models import Player, Recovery
from tests.client import PASSWORD, Client, at_once, ok, refused
from tests.mail import give_address, token_in

NEW = "another long one"


def register(username="Işıl", client=None):
    answer = ok((client or Client()).post("/auth/register", {"username": username, "password": PASSWORD}), 201)
    return Client(answer), answer["recovery_code"]


def recover(code, username="Işıl", password=NEW):
    return Client().post("/auth/recover", {"username": username, "code": code, "password": password})


def log_in(password, username="Işıl"):
    return Client().post("/auth/login", {"username": username, "password": password})


def change_by_command(monkeypatch, *typed, options=()):
    monkeypatch.setattr("players.management.commands.changepassword.getpass", Mock(side_effect=typed))
    call_command("changepassword", "IŞIL", *options, stdout=StringIO(), stderr=StringIO())


def at_dashboard():
    browser = django.test.Client()
    browser.force_login(Player.objects.get())
    return browser


def change_at_dashboard(browser, old=PASSWORD):
    return browser.post("/admin/password_change/", {"old_password": old, "new_password1": NEW, "new_password2": NEW})


def test_a_code_works_once_and_is_replaced(ayla):
    _, code = register(client=ayla)
    assert code.replace("-", "").lower() not in str(list(Recovery.objects.values()))
    answer = ok(recover(code, " @IŞIL"))
    assert ok(Client(answer).get("/me"))["id"] == ayla.id
    refused(recover(code), 401, "unauthenticated")
    ok(recover(answer["recovery_code"], password="a third long one"))


def test_a_guest_brings_their_games_and_a_refused_merge_uses_nothing_up(ayla):
    (owner, code), game = register(), ayla.new_game()
    body = {"username": "Işıl", "code": code, "password": NEW, "merge": True}
    refused(register("baran")[0].post("/auth/recover", body), 403, "forbidden")
    refused(ayla.post("/auth/recover", body | {"code": "wrong"}), 401, "unauthenticated")
    refused(ayla.post("/auth/recover", body | {"password": "short"}), 400, "invalid")
    assert ayla.view(game)["seats"][0]["player"]["id"] == ayla.id
    assert Client(ok(ayla.post("/auth/recover", body))).view(game)["seats"][0]["player"]["id"] == owner.id


def test_a_code_is_read_as_people_copy_it(db, monkeypatch):
    monkeypatch.setattr("players.recovery.codes.get_random_string", lambda *_: "10AB" * 5)
    assert register()[1] == "10AB-10AB-10AB-10AB-10AB"
    for typed in ("10ab" * 5, " 10AB 10AB\r\n10AB – 10AB.10AB\n", "IOAB-loab-ıoab-İOAB-１０ＡＢ"):
        ok(recover(typed))


def test_a_weak_password_or_a_ban_does_not_use_the_code_up(db):
    _, code = register()
    assert "password" in refused(recover(code, password="short"), 400, "invalid")["errors"]
    Player.objects.update(banned=True)
    refused(recover(code), 403, "banned")
    Player.objects.update(banned=False)
    ok(recover(code))


def test_a_wrong_code_tells_nothing_and_counts_as_a_wrong_password(db, quotas):
    (_, code), (_, others) = register(), register("baran")
    Player.objects.create_superuser("codeless", PASSWORD)
    wrong = refused(recover(others), 401, "unauthenticated")
    assert [recover(code, "nobody").json(), recover("", "codeless").json()] == [wrong] * 2
    for _ in range(9):
        refused(recover("wrong"), 401, "unauthenticated")
    refused(log_in(PASSWORD), 429, "rate_limited")
    refused(recover(code), 429, "rate_limited")


def test_of_racing_uses_of_a_code_one_succeeds(transactional_db):
    _, code = register()
    answers = at_once([lambda number=number: recover(code, password=f"{NEW} {number}") for number in range(3)])
    statuses = [answer.status_code for answer in answers]
    assert sorted(statuses) == [200, 401, 401]
    ok(log_in(f"{NEW} {statuses.index(200)}"))


def test_whoever_lost_the_answer_or_never_had_a_code_gets_one_with_their_password(ayla):
    _, lost = register(client=ayla)
    refused(ayla.post("/auth/register", {"username": "Işıl", "password": PASSWORD}), 403, "forbidden")
    assert "password" in refused(ayla.post("/me/recovery-code", {"password": NEW}), 400, "invalid")["errors"]
    code = ok(ayla.post("/me/recovery-code", {"password": PASSWORD}))["recovery_code"]
    assert [recover(each).status_code for each in (lost, code)] == [401, 200]

    staff = Client.staff()
    assert ok(staff.get("/me/recovery")) == {"code_made_at": None, "email": None, "unconfirmed_email": None}
    ok(staff.post("/me/recovery-code", {"password": PASSWORD}))
    assert ok(staff.get("/me/recovery"))["code_made_at"]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["route", "code", "link", "command", "dashboard"])
def test_every_way_of_changing_a_password_signs_the_other_devices_out(db, mail, monkeypatch, way):
    (desk, code), phone = register(), Client(ok(log_in(PASSWORD)))
    Player.objects.update(is_staff=True)
    here, elsewhere, told = at_dashboard(), at_dashboard(), []
    monkeypatch.setattr(passwords, "_on_change", [told.append])
    match way:
        case "route":
            ok(desk.post("/me/password", {"current_password": PASSWORD, "new_password": NEW}), 204)
        case "code":
            ok(recover(code))
        case "link":
            give_address(desk, "isil@example.com", mail)
            ok(desk.post("/auth/forgot", {"email": "isil@example.com"}), 204)
            ok(desk.post("/auth/reset", {"token": token_in(*mail.collect()), "password": NEW}))
        case "command":
            change_by_command(monkeypatch, NEW, NEW)
        case "dashboard":
            assert change_at_dashboard(here).url == "/admin/password_change/done/"
    assert [each.get("/me").status_code for each in (desk, phone)] == [200 if way == "route" else 401, 401]
    statuses = [each.get("/admin/players/player/").status_code for each in (here, elsewhere)]
    assert statuses == [200 if way == "dashboard" else 302, 302]
    assert [log_in(each).status_code for each in (PASSWORD, NEW)] == [401, 200]
    assert [player.id for player in told] == [desk.id]


def test_a_login_that_a_change_of_password_overtakes_gets_no_token(db, monkeypatch):
    _, code = register()
    check = Player.check_password
    monkeypatch.setattr(Player, "check_password", lambda *given: check(*given) and ok(recover(code)))
    refused(log_in(PASSWORD), 401, "unauthenticated")
    assert Player.objects.get().tokens.count() == 1


def test_the_dashboard_counts_wrong_old_passwords(db, quotas):
    Player.objects.create_superuser("Işıl", PASSWORD)
    browser = at_dashboard()
    for _ in range(10):
        assert "not your current password" in change_at_dashboard(browser, "a wrong guess").text
    assert "The limit is 10" in change_at_dashboard(browser).text


def test_the_command_asks_again_and_can_shut_a_thief_out(db, mail, monkeypatch):
    thief, code = register()
    give_address(thief, "thief@example.com", mail)
    with pytest.raises(CommandError, match="unchanged"):
        change_by_command(monkeypatch, NEW, "a slip", "short", "short", *["x" * 257] * 2)
    with pytest.raises(CommandError, match="unchanged"):
        change_by_command(monkeypatch, NEW, EOFError)
    ok(thief.get("/me"))
    change_by_command(monkeypatch, NEW, NEW, options=["--stolen"])
    refused(recover(code), 401, "unauthenticated")
    assert not any(ok(Client(ok(log_in(NEW))).get("/me/recovery")).values())
    with pytest.raises(CommandError, match="no player"):
        call_command("changepassword", "nobody")
