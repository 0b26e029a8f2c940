from datetime import timedelta

import pytest
from django.db import DatabaseError, transaction
from django.utils import timezone

from games.models import Game, StaffAction
from okeyserver.infra import health
from tests.client import Client, ok, refused
from tests.played import log_of, manage, played, statements


@pytest.fixture
def staff(db):
    return Client.staff()


def audit(staff, **query):
    return [(entry["action"], entry["target"]) for entry in ok(staff.get("/admin/audit", **query))["results"]]


def test_every_staff_route_is_for_staff_alone(ayla, nobody):
    game = ayla.new_game()
    posts = [f"games/{game}/{verb}" for verb in ("nudge", "end")]
    posts += [f"players/{ayla.id}/{verb}" for verb in ("ban", "unban", "rename")]
    for method, path in [("GET", "overview"), ("GET", "audit"), *(("POST", path) for path in posts)]:
        refused(nobody.send(method, f"/admin/{path}"), 401, "unauthenticated")
        refused(ayla.send(method, f"/admin/{path}"), 403, "forbidden")
    assert not StaffAction.objects.exists()


def test_the_overview_tells_what_is_going_on(staff, ayla, quotas):
    played(ayla)
    live, stuck = ayla.new_game(), ayla.new_game(first_dealer=1)
    ayla.new_game(seats=["me", "open", "open", "open"])
    Game.objects.filter(pk=stuck).update(due_at=timezone.now() - timedelta(minutes=1))
    for role in ("web", "scheduler", "reviews"):
        health.announce(role, streams=2 * (role == "web"))
    for lag in (0.3, 0.1, 0.2):
        health.note_bot_lag(lag)
    figures = ok(staff.get("/admin/overview"))
    counts = ("live_games", "waiting_games", "overdue_games", "players_online", "streams")
    assert [figures[name] for name in counts] == [2, 1, 1, 2, 2]
    assert ({game["id"] for game in figures["live"]}, figures["overdue"][0]["id"]) == ({live, stuck}, stuck)
    assert figures["bot_lag"] == {"median": 0.2, "p95": 0.3, "latest": [0.3, 0.1, 0.2]}
    assert figures["warnings"] == ["No worker is moving bots.", "Games kept waiting over 10 seconds: 1."]
    assert sum(hour["games"] for hour in figures["hours"]) == figures["stats"]["games"] == 1
    assert len(statements(lambda: staff.get("/admin/overview"))) == 15


def test_the_overview_answers_without_redis(staff, settings, tmp_path, monkeypatch):
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    monkeypatch.setattr("okeyserver.infra.bus._resting_until", 0.0)
    figures = ok(staff.get("/admin/overview"))
    assert (figures["queues"]["moves"], figures["processes"]) == (None, [])
    assert "Redis" in figures["warnings"][0]


def test_ending_a_game_is_an_event_in_its_log_and_happens_once(staff, ayla):
    game = ayla.new_game()
    entry = ok(staff.post(f"/admin/games/{game}/end", {"reason": " stuck "}))
    assert (entry["action"], entry["reason"], entry["staff"]["id"]) == ("end", "stuck", staff.id)
    refused(staff.post(f"/admin/games/{game}/end"), 409, "game_over")
    refused(staff.post(f"/admin/games/{game}/nudge"), 409, "game_over")
    refused(staff.post("/admin/games/nosuchgame/end"), 404, "not_found")
    assert [(event["reason"], event["winners"]) for event in log_of(game, "game_ended")] == [("admin", ())]
    assert audit(staff) == [("end", game)]
    assert "no difference" in manage("verify")


def test_a_nudge_sends_a_task_and_moves_nothing_itself(staff, ayla, monkeypatch):
    game, sent = ayla.new_game(first_dealer=1), []
    Game.objects.filter(pk=game).update(wake_at=timezone.now() + timedelta(days=1))
    monkeypatch.setattr("okeyserver.infra.queues.enqueue", lambda *task: sent.append(task))
    seq = ayla.view(game)["seq"]
    ok(staff.post(f"/admin/games/{game}/nudge"))
    assert sent == [("moves", "games.advance", game, seq)]
    assert Game.objects.get(pk=game).wake_at <= timezone.now()
    assert (ayla.view(game)["seq"], audit(staff)) == (seq, [("nudge", game)])


def test_a_ban_shuts_a_player_out_and_takes_them_from_their_games_until_it_is_lifted(staff, ayla):
    game = ayla.new_game()
    ok(staff.post(f"/admin/players/{ayla.id}/ban"))
    refused(ayla.get("/me"), 403, "banned")
    assert staff.view(game)["seats"][0]["away"]
    ok(staff.post(f"/admin/players/{ayla.id}/unban"))
    assert not ok(ayla.post(f"/games/{game}/resume"))["seats"][0]["away"]
    refused(staff.post(f"/admin/players/{staff.id}/ban"), 403, "forbidden")
    assert audit(staff) == [("unban", ayla.id), ("ban", ayla.id)]


def test_a_rename_keeps_to_the_rules_for_names_and_spares_the_deleted(staff, ayla):
    assert ok(staff.post(f"/admin/players/{ayla.id}/rename", {"name": " Işıl "}))["detail"] == "Işıl"
    assert ok(ayla.get("/me"))["name"] == "Işıl"
    refused(staff.post(f"/admin/players/{ayla.id}/rename", {"name": "a\nb"}), 400, "invalid")
    assert [entry["detail"] for entry in ok(staff.get("/admin/audit"))["results"]] == ["Işıl"]
    ok(ayla.delete("/me"), 204)
    assert [entry["detail"] for entry in ok(staff.get("/admin/audit"))["results"]] == [""]
    refused(staff.post(f"/admin/players/{ayla.id}/rename", {"name": "Back"}), 404, "not_found")
    assert audit(staff) == [("rename", ayla.id)]


def test_the_audit_log_pages_filters_and_cannot_be_rewritten(staff, ayla, baran):
    for player in (ayla, baran, ayla):
        ok(staff.post(f"/admin/players/{player.id}/unban"))
    cursor = ok(staff.get("/admin/audit", limit=2))["next"].partition("cursor=")[2].partition("&")[0]
    assert audit(staff, cursor=cursor) == [("unban", ayla.id)]
    assert audit(staff, target=baran.id) == [("unban", baran.id)]
    assert len(statements(lambda: audit(staff))) == 2
    for rewrite in (lambda rows: rows.update(reason="no"), lambda rows: rows.delete()):
        with pytest.raises(DatabaseError), transaction.atomic():
            rewrite(StaffAction.objects.all())


def test_staff_see_no_hand_through_the_api(staff, ayla):
    game = ayla.new_game()
    assert staff.view(game)["you"] is None
    assert staff.events(game)[-1]["hands"] == [None] * 4
    for path, query in (("", {"seat": 0}), ("/rounds/1", {}), ("/export", {})):
        refused(staff.get(f"/games/{game}{path}", **query), 409, "not_ended")
