"""Deliveries, to receivers that these tests start on this machine."""

import re
import ssl
from datetime import datetime, timedelta

import pytest
import time_machine
from django.utils import timezone
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from okeyserver.models import Job
from players import inbox
from players.webhooks import deliveries, hooks, models, posting, sender
from players.webhooks.models import Delivery
from tests.apps import Receiver, TheirApp, post_form
from tests.client import Client, ok, refused
from tests.e2e.certificates import certificate_for
from tests.played import play_on
from tests.tournaments.club import Club, run_jobs


@pytest.fixture
def receiver(settings, monkeypatch):
    settings.OKEY_WEBHOOKS_TO_LOOPBACK = True
    monkeypatch.setattr(sender, "TICK_SECONDS", 0.02)
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def app(receiver, ayla):
    """Ayla has granted it `play`."""
    app = TheirApp(webhook_url=f"{receiver.url}/hook?key=1")
    app.user = app.sign_in(ayla)
    return app


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


def deliver():
    run_jobs()
    send = sender.Sender()
    while send():
        pass


def tell(player):
    inbox.post([inbox.NewNotice(player.id, "your_turn", {"game": "any", "seat": 0, "deadline": None})], timezone.now())


def test_an_app_gets_each_notice_once_signed_and_with_no_tile(app, receiver, ayla, baran):
    app.sign_in(ayla)
    app.sign_in(baran, "social")
    app.code(baran)
    game = ayla.new_game(rules={"turn_limit": 1, "max_rounds": 1})
    ayla.play_turn(game)
    baran.new_game()
    deliver()
    assert receiver.types() == ["game_started", "your_turn", "game_ended"]
    for received, notice in zip(receiver.received, inbox.read(ayla.id, 0, 9), strict=True):
        message = Webhook(app.secret).verify(received.body, received.headers)
        assert (received.path, message["player"], message["data"]["game"]) == ("/hook?key=1", ayla.id, game)
        assert message["data"] | {"at": datetime.fromisoformat(message["timestamp"])} == notice
        assert not re.search(rb'"([YBKR]\d\d?|J)"', received.body)
    state = app.view()["webhook"]
    assert (state["status"], state["waiting"], bool(state["delivered_at"])) == ("working", 0, True)


@pytest.mark.slow
def test_an_app_learns_nothing_of_a_sealed_game_but_from_its_own_players(app, receiver, ayla):
    club = Club([ayla, *(Client.guest() for _ in range(7))], duplicate=True, stages=1, visibility="public")
    organiser, staff = (app.sign_in(each, "play tournaments") for each in (club.organiser, Client.staff()))
    own = club.start().table_of(ayla)["game"]
    [sealed] = {table["game"] for table in club.tables()} - {own}
    play_on(sealed)
    deliver()
    assert {(each.message["player"], each.message["data"]["game"]) for each in receiver.received} == {(ayla.id, own)}
    for user in (app.user, organiser, staff, app.sign_in(ayla, "tournaments")):
        refused(user.get(f"/games/{sealed}"), 404, "not_found")
    refused(app.sign_in(ayla, "tournaments").get(f"/games/{own}"), 404, "not_found")
    club.play_out()
    deliver()
    assert receiver.types().count("tournament_ended") == 2


def test_a_player_with_no_such_app_costs_no_job(app, ayla, baran):
    baran.new_game()
    ok(app.change(webhook_url=None))
    ayla.new_game()
    assert not Job.objects.exists()


def test_tries_back_off_and_stop_after_a_day_until_the_owner_starts_them_again(clock, app, receiver, ayla):
    receiver.status, began = 500, timezone.now()
    tell(ayla)
    waits = []
    for _ in range(11):
        deliver()
        waits.append(Delivery.objects.get().wake_at - timezone.now())
        clock.shift(waits[-1])
    assert [wait.total_seconds() for wait in waits] == [2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600]
    assert [each.headers["webhook-id"] for each in receiver.received] == [f"msg_{app.id}_{ayla.id}_1"] * 11
    state = app.view()["webhook"]
    assert (state["status"], state["failure"], state["waiting"]) == ("failing", "500", 1)
    assert datetime.fromisoformat(state["stops_at"]) == began + timedelta(hours=24)

    for hours, status in ((23.9, "failing"), (24.1, "stopped")):
        clock.move_to(began + timedelta(hours=hours))
        deliver()
        hooks.stop_hopeless()
        assert app.view()["webhook"]["status"] == status
    tell(ayla)
    assert (Job.objects.count(), Delivery.objects.count()) == (0, 0)

    receiver.status, receiver.received = 200, []
    assert ok(app.change(webhook_url=receiver.url))["webhook"]["status"] == "working"
    tell(ayla)
    deliver()
    assert [each.message["data"]["seq"] for each in receiver.received] == [3]


def test_a_receiver_is_not_given_up_for_an_old_failure_but_is_when_it_asks(clock, app, receiver, ayla):
    receiver.status = 503
    tell(ayla)
    deliver()
    clock.shift(timedelta(hours=25))
    inbox.forget_old()
    hooks.stop_hopeless()
    deliver()
    assert (app.view()["webhook"]["status"], Delivery.objects.count(), len(receiver.received)) == ("working", 0, 1)
    receiver.status = 410
    tell(ayla)
    deliver()
    assert app.view()["webhook"]["status"] == "stopped"


def test_a_410_stops_a_webhook_whatever_else_its_batch_got(app, ayla, baran):
    app.sign_in(baran)
    tell(ayla)
    tell(baran)
    run_jobs()
    batch = deliveries.lease(deliveries.due([]).get())
    deliveries.record(batch.hook, dict(zip(batch.bodies, [None, "410"], strict=True)))
    state = app.view()["webhook"]
    assert (state["status"], state["failure"], state["waiting"]) == ("stopped", "410", 0)


def test_a_try_that_was_under_way_does_not_undo_the_owner_s_fresh_start(clock, app, receiver, ayla):
    models.Webhook.objects.update(failing_since=timezone.now() - hooks.PATIENCE)
    tell(ayla)
    run_jobs()
    batch = deliveries.lease(deliveries.due([]).get())
    ok(app.change(webhook_url=batch.hook.url))
    deliveries.record(batch.hook, dict.fromkeys(batch.bodies, "timeout"))
    assert datetime.fromisoformat(app.view()["webhook"]["stops_at"]) == timezone.now() + hooks.PATIENCE


def test_two_apps_with_one_receiver_do_not_share_a_message_s_id(app, receiver, ayla):
    TheirApp(app.owner, webhook_url=receiver.url).sign_in(ayla)
    tell(ayla)
    deliver()
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 2


def test_what_a_dead_sender_had_leased_is_sent_by_the_next_under_the_newest_secret(clock, app, receiver, ayla):
    tell(ayla)
    deliveries.queue(ayla.id, 1)
    run_jobs()
    assert len(deliveries.lease(deliveries.due([]).get()).bodies) == 1
    deliver()
    assert receiver.received == []
    secret = ok(app.owner.post(f"/apps/{app.id}/webhook-secret"))["webhook_secret"]
    clock.shift(deliveries.LEASE)
    deliver()
    [(_, headers, body)] = receiver.received
    assert Webhook(secret).verify(body, headers)
    with pytest.raises(WebhookVerificationError):
        Webhook(app.secret).verify(body, headers)


def test_a_receiver_that_never_finishes_its_answer_holds_up_no_other_app(app, receiver, ayla, monkeypatch):
    receiver.status, send = None, sender.Sender()
    with Receiver() as quick:
        TheirApp(app.owner, webhook_url=quick.url).sign_in(ayla)
        for _ in range(3):
            tell(ayla)
        run_jobs()
        while len(quick.received) < 3 or not receiver.received:
            send()
        assert (len(receiver.received), app.view()["webhook"]["failure"]) == (1, None)
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.3)
    assert posting.post_all(receiver.url, app.secret, {"msg": b"{}"}) == ["timeout"]


def test_receivers_that_are_known_to_fail_leave_room_for_one_that_answers(app, receiver, ayla, monkeypatch):
    monkeypatch.setattr(sender, "MAX_APPS_AT_ONCE", 2)
    monkeypatch.setattr(sender, "MAX_FAILING_AT_ONCE", 1)
    TheirApp(app.owner, webhook_url=receiver.url).sign_in(ayla)
    receiver.status, send = None, sender.Sender()
    models.Webhook.objects.update(failure="timeout")
    tell(ayla)
    run_jobs()
    send()
    with Receiver() as quick:
        TheirApp(app.owner, webhook_url=quick.url).sign_in(ayla)
        tell(ayla)
        run_jobs()
        while not (quick.received and receiver.received):
            send()
    assert len(receiver.received) == 1


def test_a_redirect_is_not_followed(app, receiver, ayla):
    receiver.status = 307
    tell(ayla)
    deliver()
    assert ({each.path for each in receiver.received}, app.view()["webhook"]["failure"]) == ({"/hook?key=1"}, "307")


def test_the_address_is_checked_again_when_it_is_called(app, receiver, ayla, settings):
    by_name = receiver.url.replace("127.0.0.1", "localhost")
    ok(app.change(webhook_url=by_name))
    settings.OKEY_WEBHOOKS_TO_LOOPBACK = False
    refused(app.change(webhook_url=by_name), 400, "invalid")
    tell(ayla)
    deliver()
    assert (receiver.received, app.view()["webhook"]["failure"]) == ([], "not_public")


def test_https_goes_to_the_checked_address_and_holds_the_certificate_to_the_name(app, receiver, tmp_path, monkeypatch):
    certificate, message = certificate_for("DNS:localhost", tmp_path), {"msg": b"{}"}
    monkeypatch.setenv("HTTPS_PROXY", receiver.url)
    with Receiver(certificate) as secure:
        assert posting.post_all(secure.url, app.secret, message) == ["unreachable"]
        monkeypatch.setattr(posting, "_certificates", lambda: ssl.create_default_context(cafile=certificate[0]))
        assert posting.post_all(secure.url, app.secret, message) == [None]
        assert posting.post_all(secure.url.replace("localhost", "127.0.0.1"), app.secret, message) == ["unreachable"]
    assert [each.headers["Host"] for each in secure.received] == [secure.url.removeprefix("https://")]


ENDINGS = {
    "revoking": lambda app, ayla: post_form("/oauth/revoke", {"client_id": app.id, "token": app.user.token}),
    "removing the app": lambda app, ayla: ayla.delete(f"/me/apps/{app.id}"),
    "removing the address": lambda app, ayla: app.change(webhook_url=None),
    "deleting the app": lambda app, ayla: app.owner.delete(f"/apps/{app.id}"),
    "deleting the player": lambda app, ayla: ayla.delete("/me"),
    "deleting the owner": lambda app, ayla: app.owner.delete("/me"),
    "banning the player": lambda app, ayla: Client.staff().post(f"/admin/players/{ayla.id}/ban"),
    "banning the owner": lambda app, ayla: Client.staff().post(f"/admin/players/{app.owner.id}/ban"),
}


@pytest.mark.slow
@pytest.mark.parametrize("ending", ENDINGS)
def test_what_waits_is_not_sent_once_the_app_is_out(app, receiver, ayla, ending):
    tell(ayla)
    run_jobs()
    tell(ayla)
    assert (Delivery.objects.count(), Job.objects.count()) == (1, 1)
    assert ENDINGS[ending](app, ayla).status_code < 300
    deliver()
    assert (receiver.received, Delivery.objects.count()) == ([], 0)
