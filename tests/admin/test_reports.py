"""The queue of reports in the dashboard."""

import re

import django.test
import pytest

from games.models import StaffAction
from players.models import Player
from tests.admin.test_dashboard import AUDIT, PLAYERS, found, html, press
from tests.api.test_chat import private_game, say
from tests.api.test_reports import report
from tests.client import ok

REPORTS = "/admin/games/report/"
MARKUP = "<img src=x>"


@pytest.fixture
def filed(ayla, baran):
    game = private_game(ayla, baran)
    ok(baran.send("PATCH", "/me", {"name": MARKUP}))
    ok(say(baran, game, MARKUP), 201), ok(say(ayla, game, phrase="oh_no"), 201)
    return ok(report(ayla, baran, game=game, text=f"Şikâyet {MARKUP}"), 201)["id"]


def test_the_queue_leads_with_the_oldest_open_report_and_keeps_text_as_text(operator, ayla, baran, filed):
    closed, later = (ok(report(baran, ayla, reason=reason), 201)["id"] for reason in ("name", "other"))
    press(operator, f"{REPORTS}{closed}/close/")
    assert re.findall(rf'href="{REPORTS}(\w+)/change/', html(operator, REPORTS)) == [filed, later, closed]
    assert "2 reports wait" in html(operator, "/admin/")
    assert found(operator, REPORTS, status="open", reason="abuse") == found(operator, REPORTS, q="sikayet") == {filed}
    assert f"{REPORTS}{filed}/change/" in html(operator, f"{PLAYERS}{baran.id}/change/")
    page = html(operator, f"{REPORTS}{filed}/change/")
    assert "Oh no!" in page
    for each in (page, html(operator, REPORTS)):
        assert (MARKUP in each, "&lt;img src=x&gt;" in each) == (False, True)
    assert django.test.Client().get(f"{REPORTS}{filed}/change/").url.startswith("/admin/login/")


@pytest.mark.parametrize(("button", "done"), [("close", []), ("mute", ["mute"]), ("ban", ["ban"])])
def test_each_button_closes_the_report_and_is_audited(operator, baran, filed, button, done):
    assert "closed" in press(operator, f"{REPORTS}{filed}/{button}/", reason="Insults")
    player = Player.objects.get(pk=baran.id)
    assert (player.muted, player.banned) == (button == "mute", button == "ban")
    entries = StaffAction.objects.order_by("id").values_list("action", "target", "reason")
    assert list(entries) == [(action, baran.id, "Insults") for action in [*done, "close_report"]]
    assert "Close a report" in html(operator, AUDIT)
    assert "Insults" in html(operator, f"{REPORTS}{filed}/change/")


def test_a_player_s_page_mutes_and_lifts_the_mute(operator, baran):
    press(operator, f"{PLAYERS}{baran.id}/mute/")
    assert found(operator, PLAYERS, account="muted") == {baran.id}
    assert "Lift the mute" in html(operator, f"{PLAYERS}{baran.id}/change/")
    press(operator, f"{PLAYERS}{baran.id}/unmute/")
    assert found(operator, PLAYERS, account="muted") == set()
