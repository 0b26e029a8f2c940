"""E-mail addresses and the links sent to them, through a real SMTP server."""

import socket
from datetime import timedelta
from functools import partial

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from okeyserver import environment
from okeyserver.local.address import free_port
from okeyserver.models import Job
from okeyserver.server_urls import mail_server
from players.models import Letter, Player
from players.recovery import letters
from tests.client import PASSWORD, Client, at_once, ok, refused
from tests.mail import give_address, links_in, token_in
from tests.played import statements

EMAIL, NEW = "isil@example.com", "another long one"


@pytest.fixture
def isil(db):
    return Client.registered("Işıl")


@pytest.fixture
def known(isil, mail):
    give_address(isil, EMAIL, mail)
    return isil


def propose(player, email, password=PASSWORD, **headers):
    return player.send("PUT", "/me/email", {"email": email, "password": password}, headers)


def confirm(token):
    return Client().post("/auth/confirm-email", {"token": token})


def forgot(email=EMAIL, **headers):
    return Client().send("POST", "/auth/forgot", {"email": email}, headers)


def reset(token, password=NEW):
    return Client().post("/auth/reset", {"token": token, "password": password})


def reset_token(mail):
    ok(forgot(), 204)
    return token_in(*mail.collect())


def addresses(player):
    view = ok(player.get("/me/recovery"))
    return view["email"], view["unconfirmed_email"]


def test_with_no_mail_set_up_these_routes_say_so(isil):
    assert {"email", "recovery"} & set(ok(isil.get("/server"))["features"]) == {"recovery"}
    for answer in (propose(isil, EMAIL), confirm("x"), forgot(), reset("x")):
        assert "sends no e-mail" in refused(answer, 404, "not_found")["detail"]


def test_an_address_counts_only_once_it_is_confirmed(isil, mail):
    assert "password" in refused(propose(isil, EMAIL, "a wrong guess"), 400, "invalid")["errors"]
    ok(propose(isil, " <Isil@Example.COM>\n"))
    assert (addresses(isil), mail.received) == ((None, EMAIL), [])
    ok(forgot(), 204)
    (message,) = mail.collect()
    assert (message["To"], message["Subject"]) == (EMAIL, "Okey: Confirm your e-mail address")
    assert "Işıl" not in message.get_content()
    refused(reset(token_in(message)), 400, "invalid")
    for _ in range(2):
        ok(confirm(token_in(message)), 204)
    refused(reset(token_in(message)), 400, "invalid")
    ok(propose(isil, EMAIL))
    assert (addresses(isil), mail.collect()) == ((EMAIL, None), [])
    assert EMAIL not in isil.get("/me").text


def test_the_old_address_serves_until_the_latest_new_one_is_confirmed(known, mail):
    ok(propose(known, "first@example.com"))
    first = token_in(*mail.collect())
    for email in ("never@example.com", "second@example.com"):
        ok(propose(known, email))
    (second,) = mail.collect()
    refused(confirm(first), 400, "invalid")
    old = reset_token(mail)
    ok(confirm(token_in(second)), 204)
    assert addresses(known) == ("second@example.com", None)
    refused(reset(old), 400, "invalid")


def test_a_change_of_password_drops_an_address_that_was_not_confirmed(isil, mail):
    ok(propose(isil, "thief@example.com"))
    token = token_in(*mail.collect())
    ok(isil.post("/me/password", {"current_password": PASSWORD, "new_password": NEW}), 204)
    refused(confirm(token), 400, "invalid")
    assert addresses(isil) == (None, None)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "isil", "isil@localhost", "a@example.com, b@example.com", "a@example.com\r\nBcc: b@example.com"),
        *('"a b"@example.com', "=?utf-8?q?a?=@example.com", "ısıl@example.com", f"{'a' * 250}@example.com"),
    ],
)
def test_what_is_not_one_plain_address_is_refused(db, settings, typed):
    settings.OKEY_EMAIL_URL = "smtp://127.0.0.1"
    assert "email" in refused(forgot(typed), 400, "invalid")["errors"]


def test_a_link_comes_in_the_askers_language_from_the_set_address_and_works_once(known, mail, settings):
    settings.ALLOWED_HOSTS = ["*"]
    old_code = ok(known.post("/me/recovery-code", {"password": PASSWORD}))["recovery_code"]
    ok(forgot("ISIL@example.com ", **{"Host": "elsewhere.example", "Accept-Language": "tr"}), 204)
    (message,) = mail.collect()
    assert message["Subject"] == "Okey: Yeni bir parola seç"
    assert "Işıl" in message.get_content()
    assert links_in(message)[0].startswith("https://okey.example/#/reset/")
    assert message["Message-ID"].endswith("@okey.example>")
    assert "elsewhere" not in message.as_string()
    assert "password" in refused(reset(token_in(message), "short"), 400, "invalid")["errors"]
    answer = ok(reset(token_in(message)))
    assert addresses(Client(answer)) == (EMAIL, None)
    assert "token" in refused(reset(token_in(message)), 400, "invalid")["errors"]
    codes = [{"username": "Işıl", "code": code, "password": NEW} for code in (old_code, answer["recovery_code"])]
    assert [Client().post("/auth/recover", body).status_code for body in codes] == [401, 200]


def test_a_link_ends_with_time_or_with_the_address_and_fits_no_other_account(known, mail, time_machine):
    other = Client.registered("baran")
    token = reset_token(mail)
    give_address(other, EMAIL, mail)
    for wrong in (token.replace(known.id, other.id), token[:-1], known.id, "", "ş-ş-ş"):
        refused(reset(wrong), 400, "invalid")
    time_machine.move_to(timezone.now() + timedelta(hours=24, seconds=5))
    refused(reset(token), 400, "invalid")
    ok(other.delete("/me/email"), 204)
    token = reset_token(mail)
    ok(known.delete("/me/email"), 204)
    refused(reset(token), 400, "invalid")


def test_of_racing_uses_of_a_link_one_succeeds(transactional_db, known, mail):
    token = reset_token(mail)
    assert sorted(answer.status_code for answer in at_once([lambda: reset(token)] * 3)) == [200, 400, 400]


def test_accounts_that_share_an_address_get_one_message_but_a_banned_one_is_left_out(known, mail):
    others = [Client.registered(name) for name in ("baran", "cem")]
    for other in others:
        give_address(other, EMAIL, mail)
    Player.objects.filter(username="cem").update(banned=True)
    ok(forgot(), 204)
    answers = [ok(reset(link.rpartition("/")[2])) for link in links_in(*mail.collect())]
    assert [answer["player"]["username"] for answer in answers] == ["Işıl", "baran"]


def test_a_request_does_the_same_work_for_a_known_and_an_unknown_address(known, mail):
    answers = []
    work = [statements(lambda email=email: answers.append(forgot(email))) for email in (EMAIL, "nobody@example.com")]
    assert len(work[0]) == len(work[1])
    assert not any("players_recovery" in str(statement) for statement in work[0])
    assert [(answer.status_code, answer.content) for answer in answers] == [(204, b"")] * 2
    assert "example.com" not in str([*Letter.objects.values(), *Job.objects.values()])
    assert [message["To"] for message in mail.collect()] == [EMAIL]
    assert not Letter.objects.exists()


def test_nobody_can_be_flooded(known, mail, quotas):
    for _ in range(7):
        ok(forgot(), 204)
    assert len(mail.collect()) == 5
    for number in range(10):
        ok(propose(known, f"vic.tim+{number}@example.com" if number % 2 else "victim@example.com"))
        assert len(mail.collect()) == (number < 3)
    assert refused(propose(known, "other@example.com"), 429, "rate_limited")["facts"]["name"] == "email_changes"
    assert addresses(known) == (EMAIL, "vic.tim+9@example.com")
    assert [forgot(f"{number}@example.com").status_code for number in range(4)] == [204, 204, 204, 429]


def test_only_what_is_sent_uses_up_an_addresss_quota(isil, mail, quotas):
    for _ in range(5):
        ok(forgot(), 204)
    assert mail.collect() == []
    give_address(isil, EMAIL, mail)
    mail.refusal = 550
    for _ in range(5):
        ok(forgot(), 204)
    assert mail.collect() == []
    mail.refusal = None
    ok(reset(reset_token(mail)))


def test_a_silent_mail_server_holds_the_worker_up_once_a_minute(known, mail, settings, time_machine, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.05
        for _ in range(3):
            ok(forgot(), 204)
            assert mail.collect() == []
    assert caplog.text.count("was not sent") == 1
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = mail.port, 10
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert len(mail.collect()) == 3


def test_a_letter_waits_for_a_mail_server_in_trouble_and_no_log_names_the_address(
    known, mail, settings, time_machine, caplog
):
    def later(**time):
        time_machine.move_to(timezone.now() + timedelta(**time))
        return len(mail.collect()), Letter.objects.count()

    ok(forgot(), 204)
    settings.EMAIL_PORT = free_port("127.0.0.1", 0)
    assert later() == (0, 1)
    settings.EMAIL_PORT, mail.refusal = mail.port, 451
    assert later(minutes=1) == (0, 1)
    mail.refusal = None
    assert [later(seconds=5), later(minutes=1)] == [(0, 1), (1, 0)]

    ok(forgot(), 204)
    assert later(minutes=61) == (0, 0)
    ok(forgot(), 204)
    mail.refusal = 550
    assert later() == (0, 0)
    assert not Job.objects.exists()
    assert all(cause in caplog.text for cause in ("ConnectionRefusedError", "451", "550", "dropped"))
    assert EMAIL not in caplog.text


def test_a_letter_that_two_workers_take_is_sent_once(transactional_db, known, mail):
    ok(forgot(), 204)
    letter = Letter.objects.get().pk

    def deliver():
        try:
            letters.deliver(letter)
        except letters.outbox.NotYet:
            return

    at_once([deliver] * 3)
    assert len(mail.collect()) == 1


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("smtp://relay", ("relay", 25, "", "", False, False)),
        ("SMTP://a@b.example:p%2Fw@mail.example/", ("mail.example", 587, "a@b.example", "p/w", True, False)),
        ("smtp+tls://relay:2525", ("relay", 2525, "", "", True, False)),
        ("smtps://a:b@mail.example", ("mail.example", 465, "a", "b", False, True)),
    ],
)
def test_the_mail_servers_url_is_read(url, server):
    assert mail_server(url) == server


@pytest.mark.parametrize(
    "url", ["relay:25", "http://a:secret@relay:25", "smtp://a:secret/x@relay", "smtp://r?tls=1", "smtp://a:secretş@r"]
)
def test_a_slip_in_that_url_is_named_without_its_password(url):
    with pytest.raises(ImproperlyConfigured, match="OKEY_EMAIL_URL") as slip:
        mail_server(url)
    assert "secret" not in str(slip.value)


def test_the_public_address_and_the_sender_are_read_as_they_are_typed(monkeypatch):
    monkeypatch.setenv("SITE", " https://okey.example:8443/ ")
    monkeypatch.setenv("FROM", "Okey, Inc. <okey@okey.example>")
    assert environment.site("SITE") == "https://okey.example:8443"
    assert environment.sender("FROM", "") == '"Okey, Inc." <okey@okey.example>'
    sender = partial(environment.sender, default="")
    for read, given in ((environment.site, "https://a.example/okey"), (sender, "O"), (sender, "okey@çanak.example")):
        monkeypatch.setenv("SLIP", given)
        with pytest.raises(ImproperlyConfigured, match="SLIP"):
            read("SLIP")
