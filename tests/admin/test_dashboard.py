import re
from pathlib import Path
from typing import get_args, get_type_hints

import django.test
import pytest
from django.contrib import admin
from django.core.management import CommandError

from games.admin import timeline
from games.admin.games import _DEADLINES, GameAdmin
from games.engine.events import EVENT_TYPES, FineReason
from games.models import Game, StaffAction
from games.store.deadlines import Deadline
from players import accounts
from players.models import Player
from tests.client import PASSWORD, Client, ok, refused, run_due
from tests.played import log_of, manage, played, started, statements

GAMES, PLAYERS, AUDIT = "/admin/games/game/", "/admin/players/player/", "/admin/games/staffaction/"
GOLDEN = Path(__file__).parents[1] / "golden"


def html(browser, path, **query):
    response = browser.get(path, query)
    assert response.status_code == 200
    return response.content.decode()


def found(browser, path, **query):
    return set(re.findall(rf'href="{path}(\w+)/change/', html(browser, path, **query)))


def press(browser, path, **form):
    """The message that the button leaves."""
    (message,) = browser.post(path, form, follow=True).context["messages"]
    return str(message)


def test_only_staff_get_in_and_a_ban_ends_their_session(operator, ayla):
    game, outsider = ayla.new_game(), django.test.Client()
    outsider.force_login(Player.objects.get(pk=ayla.id))
    Player.objects.filter(username="operator").update(banned=True)
    for browser in (django.test.Client(), outsider, operator):
        for path in ("/admin/", GAMES, f"{GAMES}{game}/change/", PLAYERS, AUDIT):
            assert browser.get(path).url.startswith("/admin/login/")
        assert browser.post(f"{GAMES}{game}/end/").url.startswith("/admin/login/")
    assert not StaffAction.objects.exists()


def test_logging_in_shares_the_apis_quota_of_wrong_passwords(db, client, quotas):
    Player.objects.create_superuser("Işık", PASSWORD)
    assert "createsuperuser" in html(client, "/admin/login/")
    assert client.post("/admin/login/", {"username": "ışık", "password": PASSWORD}).url == "/admin/"
    client.logout()
    for _ in range(10):
        assert b"correct username" in client.post("/admin/login/", {"username": "IŞIK", "password": "no"}).content
    right = {"username": "Işık", "password": PASSWORD}
    assert b"Too many wrong passwords" in client.post("/admin/login/", right).content
    refused(Client().post("/auth/login", right), 429, "rate_limited")


def test_a_games_page_shows_only_the_tiles_that_lie_face_up(operator, ayla):
    game = ayla.new_game(first_dealer=2, rules={"show": False})
    run_due(game)
    (deal,), view = log_of(game, "round_dealt"), ayla.view(game)
    face_up = {deal["indicator"], *(event["tile"] for event in log_of(game, "tile_discarded"))}
    page = html(operator, f"{GAMES}{game}/change/")
    text = re.sub(r'value="\w{64}"', "", page)
    assert set(re.findall(r"\b[YBKR]\d\d?\b|\bJ\b", text)) == face_up
    assert view["code"] in page
    assert Game.objects.get(pk=game).secret.seed not in page
    assert "/replay/" not in page


@pytest.mark.parametrize(
    ("path", "probe"), [(GAMES, "racks__icontains"), (GAMES, "secret__seed__lt"), (PLAYERS, "password__startswith")]
)
def test_a_list_cannot_be_asked_about_a_hidden_column(operator, path, probe):
    assert operator.get(path, {probe: "R5"}).status_code == 400


def test_nothing_can_be_added_edited_or_deleted(operator, ayla):
    assert {model.__name__ for model in admin.site._registry} == {
        "Game",
        "Player",
        "Report",
        "StaffAction",
        "Tournament",
    }
    game, before = ayla.new_game(), list(Game.objects.values())
    for path in (f"{GAMES}add/", f"{GAMES}{game}/delete/", f"{PLAYERS}{ayla.id}/delete/", f"{AUDIT}1/change/"):
        assert operator.post(path, {"post": "yes"}).status_code == 404
    operator.post(f"{GAMES}{game}/change/", {"status": "finished"})
    operator.post(GAMES, {"action": "delete_selected", "_selected_action": game, "post": "yes"})
    assert list(Game.objects.values()) == before


def test_an_action_needs_a_post_from_the_dashboards_own_page(operator, ayla):
    end = f"{GAMES}{ayla.new_game()}/end/"
    elsewhere = django.test.Client(enforce_csrf_checks=True)
    elsewhere.cookies = operator.cookies
    assert (operator.get(end).status_code, elsewhere.post(end).status_code) == (405, 403)


def test_each_button_does_its_action_and_is_audited(operator, ayla):
    game, player = f"{GAMES}{(id := ayla.new_game())}", f"{PLAYERS}{ayla.id}"
    press(operator, f"{game}/nudge/")
    press(operator, f"{game}/end/", reason="Stuck")
    assert press(operator, f"{game}/end/") == "The game is over."
    assert "1 to 32 characters" in press(operator, f"{player}/rename/", name="x" * 33)
    assert "at most 500" in press(operator, f"{player}/ban/", reason="x" * 501)
    press(operator, f"{player}/rename/", name="Işıl")
    press(operator, f"{player}/ban/")
    refused(ayla.get("/me"), 403, "banned")
    press(operator, f"{player}/unban/")
    assert (ayla.view(id)["status"], ok(ayla.get("/me"))["name"]) == ("abandoned", "Işıl")
    done = StaffAction.objects.order_by("id").values_list("action", flat=True)
    assert list(done) == ["nudge", "end", "rename", "ban", "unban"]
    assert "Stuck" in html(operator, AUDIT, q=id)
    assert "Stuck" not in html(operator, AUDIT, action="ban")


@pytest.mark.slow
def test_search_finds_players_and_games_as_people_type_them(operator, ayla):
    ismail = Client.guest("İsmail Çınar")
    game, other = ismail.new_game(), ayla.new_game(variant="101")
    for typed in ("ismail", " ISMAİL ", "ÇINAR", "ismail  cinar", ismail.id, ismail.id.swapcase()):
        assert found(operator, PLAYERS, q=typed) == {ismail.id}
        assert found(operator, GAMES, q=typed) == {game}
    links = f"https://okey.example/play/{game}?code=X", f"{GAMES}{game}/change/"
    for typed in (game, game.swapcase(), *links, ismail.view(game)["code"].lower()):
        assert found(operator, GAMES, q=typed) == {game}
    assert found(operator, GAMES, variant="101", status="playing") == {other}
    assert found(operator, PLAYERS, q="%") == found(operator, PLAYERS, account="banned") == set()


def test_the_audit_log_names_people_and_is_searched_by_name_until_they_delete_their_account(operator, ayla):
    isil = Client.guest("Işıl")
    game = isil.new_game()
    press(operator, f"{GAMES}{game}/end/", reason="Şikâyet üzerine")
    press(operator, f"{PLAYERS}{isil.id}/rename/", name="Işıl Gök")
    press(operator, f"{PLAYERS}{ayla.id}/ban/")

    def actions(typed):
        return [entry.action for entry in operator.get(AUDIT, {"q": typed}).context["cl"].result_list]

    assert html(operator, AUDIT).count("<bdi>Işıl Gök") == 3
    assert actions("isil gok") == actions(isil.id) == ["rename", "end"]
    assert actions("SIKAYET") == actions(Game.objects.get(pk=game).code) == ["end"]
    assert actions("operator") == ["ban", "rename", "end"]
    accounts.delete(Player.objects.get(pk=isil.id))
    assert actions("isil") == []
    for path in ("/admin/", AUDIT, GAMES, PLAYERS, f"{GAMES}{game}/change/", f"{PLAYERS}{isil.id}/change/"):
        assert "Işıl" not in html(operator, path)


def test_odd_addresses_never_break_a_page(operator, ayla):
    page = f"{GAMES}{ayla.new_game()}/change/"
    for path in (GAMES, PLAYERS, AUDIT, page, f"{GAMES}nosuchgame/change/", "/admin/games/"):
        for query in ({"q": "\0"}, {"p": "9" * 30, "after": "9" * 30}, {"p": "-1", "o": "3"}, {"status": "\0"}):
            assert operator.get(path, query, follow=True).status_code in (200, 400)


def test_a_name_stays_text_on_every_page(operator):
    rogue = Client.guest("</script><img src=x>{0}")
    over, live = played(rogue), started(rogue)
    press(operator, f"{PLAYERS}{rogue.id}/rename/", name="</script><img src=x>{seq}", reason="<img src=x>")
    for path in (
        "/admin/",
        GAMES,
        PLAYERS,
        AUDIT,
        f"{PLAYERS}{rogue.id}/change/",
        *(f"{GAMES}{id}/change/" for id in (over, live)),
    ):
        page = html(operator, path)
        assert "&lt;img src=x&gt;" in page
        assert "<img src=x>" not in page


def test_the_timeline_has_words_for_every_event_and_reaches_each_once(operator, ayla):
    told = {}
    for variant in ("classic", "casual", "101"):
        game = ok(ayla.post("/games/import", (GOLDEN / f"{variant}.jsonl").read_bytes()), 201)["id"]
        events, after = [], 0
        while after is not None:
            context = operator.get(f"{GAMES}{game}/change/", {"after": after}).context
            events, after = events + context["events"], context["later"]
        told |= {event["type"]: line["words"] for event, line in zip(log_of(game), events, strict=True)}
    # These logs hold no pause or declined invitation, whose words need none of the event's fields.
    told |= {kind: timeline._words({"type": kind}) for kind in EVENT_TYPES.keys() - told.keys()}
    assert not any("_" in words for words in told.values())


def test_a_games_page_has_words_for_every_deadline_and_fine():
    assert set(_DEADLINES) == set(get_args(get_type_hints(Deadline)["kind"]))
    assert set(timeline._FINED_FOR) == set(get_args(FineReason))


def test_a_list_pages_and_takes_the_same_statements_however_long(operator, ayla, monkeypatch):
    monkeypatch.setattr(GameAdmin, "list_per_page", 2)
    games = []
    for _ in range(3):
        games.append(started(ayla, Client.guest()))
        counts = [
            len(statements(lambda path=path: html(operator, path))) for path in ("/admin/", GAMES, PLAYERS, AUDIT)
        ]
        assert counts == [14, 5, 4, 4]
    assert (len(found(operator, GAMES)), found(operator, GAMES) | found(operator, GAMES, p=2)) == (2, set(games))


@pytest.mark.slow
def test_demo_leaves_games_that_verify_and_plots_to_look_at(operator, nobody, monkeypatch):
    monkeypatch.setattr("bots.management.commands.demo.LEVELS", ("medium",) * 4)
    manage("demo", "--games", "2")
    figures = operator.get("/admin/").context["figures"]
    assert (figures.live_games, sum(day.games for day in figures.stats.days)) == (3, 8)
    (tournament,) = ok(nobody.get("/tournaments"))["results"]
    assert (tournament["status"], tournament["stage"]) == ("finished", 3)
    assert "Demo Simit" in html(operator, f"/admin/games/tournament/{tournament['id']}/change/")
    assert tournament["id"] in html(operator, "/admin/games/tournament/", q="CLUB")
    assert "Verified 11 games" in manage("verify")
    assert "agrees" in manage("rebuild", "--check")
    refused(nobody.post("/auth/login", {"username": "Demo Çay", "password": "!"}), 401, "unauthenticated")


def test_demo_spares_a_server_in_real_use(ayla, monkeypatch):
    monkeypatch.setattr("bots.management.commands.demo.REAL_USE", 0)
    ayla.new_game()
    with pytest.raises(CommandError, match="real use"):
        manage("demo")
