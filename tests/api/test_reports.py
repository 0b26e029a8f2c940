"""Reports: what they hold, the staff's queue, and what outlives an account or the chat's 30 days."""

from datetime import timedelta
from functools import partial
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.utils import timezone

from games.chat import messages
from games.models import Message, Report, StaffAction
from games.staff import reports
from players import inbox
from tests.api.test_blocks import block
from tests.api.test_chat import heard, private_game, say
from tests.api.test_hosting import OPEN
from tests.api.test_merging import merge
from tests.client import Client, at_once, ok, refused


@pytest.fixture
def staff(db):
    return Client.staff()


@pytest.fixture
def game(ayla, baran):
    return private_game(ayla, baran)


def report(client, about, code=None, **body):
    return client.post("/reports", {"player": about.id, "reason": "abuse", **body}, **({"code": code} if code else {}))


def queue(staff, **query):
    return ok(staff.get("/admin/reports", **query))["results"]


def copied(entry):
    return [message["text"] for message in entry["chat"]]


def test_a_report_holds_the_name_and_the_chat_as_they_were(ayla, baran, game, staff):
    ok(say(baran, game, "Kaba söz"), 201), ok(say(ayla, game, "Ayıp"), 201)
    block(ayla, baran)
    heads = inbox.heads([baran.id])
    filed = ok(report(ayla, baran, game=game, text=" Hakaret etti\n"), 201)
    ok(say(baran, game, "Sonradan"), 201), ok(baran.send("PATCH", "/me", {"name": "Melek"}))
    (entry,) = queue(staff)
    assert (entry["id"], entry["status"], entry["game"], entry["text"]) == (filed["id"], "open", game, "Hakaret etti")
    assert (entry["reporter"]["id"], entry["player"]["name"], entry["name"]) == (ayla.id, "Melek", "Baran")
    assert copied(entry) == ["Kaba söz", "Ayıp"]
    assert (inbox.heads([baran.id]), ok(staff.get("/admin/overview"))["open_reports"]) == (heads, 1)


def test_a_repeat_adds_nothing_unless_there_is_more_to_see(ayla, baran, game, quotas):
    first = ok(report(ayla, baran, game=game), 201)
    for _ in range(reports.REPORTS.limit):
        assert ok(report(ayla, baran, game=game)) == first
    ok(say(baran, game, "Yine"), 201)
    ok(report(ayla, baran, game=game), 201)
    for number in range(reports.REPORTS.limit - 2):
        ok(report(ayla, baran, text=str(number)), 201)
    assert refused(report(ayla, baran), 429, "rate_limited")["facts"]["name"] == "reports"
    assert Report.objects.count() == reports.REPORTS.limit


def test_a_bad_report_is_refused(ayla, baran, game):
    outsider = Client.guest()
    refused(report(ayla, ayla), 403, "forbidden")
    refused(report(ayla, baran, player="nobodyatall"), 404, "not_found")
    refused(report(outsider, baran, game=game), 404, "not_found")
    for body in ({"reason": "rude"}, {"text": "a" * 1001}, {"player": outsider.id, "game": game}):
        refused(report(ayla, baran, **body), 400, "invalid")
    assert not Report.objects.exists()


def test_only_someone_who_has_sat_there_shows_staff_the_chat(ayla, baran, staff, monkeypatch):
    monkeypatch.setattr(reports, "MAX_MESSAGES", 2)
    game = ayla.new_game(seats=OPEN)
    view = ayla.view(game)
    ok(baran.post(f"/games/{game}/join", {"code": view["code"]}))
    for text in ("bir", "iki", "üç"):
        ok(say(ayla, game, text), 201)
    ok(ayla.post(f"/games/{game}/kick", {"seat": 1}))
    ok(report(baran, ayla, game=game), 201), ok(report(Client.guest(), ayla, view["watch_code"], game=game), 201)
    assert [copied(entry) for entry in queue(staff)] == [["iki", "üç"], []]


def test_the_queue_is_oldest_first_and_closing_is_audited_once(ayla, baran, staff):
    ids = [ok(report(ayla, baran, text=str(number)), 201)["id"] for number in range(5)]
    ok(report(baran, ayla), 201)
    entries = [ok(staff.post(f"/admin/reports/{id}/close", {"reason": "Warned"})) for id in (ids[0], ids[0], ids[3])]
    assert entries[0] == entries[1] == queue(staff, status="closed")[1]["closing"]
    assert (entries[0]["action"], entries[0]["target"], StaffAction.objects.count()) == ("close_report", baran.id, 2)
    for status, expected in (("open", [ids[1], ids[2], ids[4]]), ("closed", [ids[3], ids[0]])):
        seen, query = [], {"status": status, "player": baran.id, "limit": 1}
        while query:
            page = ok(staff.get("/admin/reports", **query))
            seen, query = seen + page["results"], dict(parse_qsl(urlsplit(page["next"] or "").query))
        assert [entry["id"] for entry in seen] == expected
    refused(staff.post("/admin/reports/nosuchreport/close"), 404, "not_found")


def test_the_copy_outlives_the_chat_until_90_days_after_the_closing(ayla, baran, game, staff, time_machine):
    def after(days):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        reports.forget_closed(), messages.forget_old()
        return [message.text for message in Message.objects.all()]

    ok(say(baran, game, "Kaba söz"), 201)
    filed = ok(report(ayla, baran, game=game), 201)
    ok(say(baran, game, "Sonradan"), 201)
    assert after(100) == copied(queue(staff)[0]) == ["Kaba söz"]
    assert heard(ayla, game) == []
    ok(staff.post(f"/admin/reports/{filed['id']}/close"))
    assert after(89) == ["Kaba söz"]
    assert (after(2), queue(staff, status="closed")) == ([], [])


def test_a_ban_keeps_the_evidence_and_a_deletion_takes_only_that_player_s_part(ayla, baran, game, staff):
    cem = Client.registered("cem")
    ok(say(baran, game, "Kaba söz"), 201), ok(say(ayla, game, "Ayıp"), 201)
    ok(report(ayla, baran, game=game, text="Ben Ayla"), 201), ok(report(baran, ayla, game=game), 201)
    ok(staff.post(f"/admin/players/{baran.id}/ban"))
    merge(ayla)
    parties = [(entry["reporter"]["id"], entry["player"]["id"], copied(entry)) for entry in queue(staff)]
    assert parties == [(cem.id, baran.id, ["Kaba söz", "Ayıp"]), (baran.id, cem.id, ["Kaba söz", "Ayıp"])]
    ok(cem.delete("/me"), 204)
    (entry,) = queue(staff)
    assert (entry["player"]["id"], entry["reporter"], entry["text"], copied(entry)) == (
        baran.id,
        None,
        "",
        ["Kaba söz"],
    )


def test_a_report_that_a_guest_and_their_account_both_made_can_be_repeated(ayla, baran):
    cem = Client.registered("cem")
    ok(report(ayla, baran), 201), ok(report(cem, baran), 201)
    merge(ayla)
    ok(report(cem, baran))


def test_a_report_or_a_closing_sent_twice_at_once_counts_once(transactional_db, ayla, baran, staff):
    answers = at_once([partial(report, ayla, baran)] * 3)
    assert sorted(answer.status_code for answer in answers) == [200, 200, 201]
    at_once([partial(staff.post, f"/admin/reports/{answers[0].json()['id']}/close")] * 3)
    assert StaffAction.objects.count() == 1
