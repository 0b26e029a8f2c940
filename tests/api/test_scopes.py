"""Every operation names its scope, and a token without it gets nothing that is not public."""

import re

import django.test
from drf_spectacular.generators import EndpointEnumerator

from tests.apps import TheirApp
from tests.client import PASSWORD, Client, ok, refused

SCOPES = {"play", "social", "tournaments", "account"}


def operations():
    for path, _, method, view in EndpointEnumerator().get_api_endpoints():
        if path.startswith("/api/v1/"):
            yield method, path.removeprefix("/api/v1"), getattr(view.cls, method.lower()).operation


def test_every_operation_declares_its_scope():
    declared = {about.name: about for _, _, about in operations()}
    assert len(declared) > 50
    assert [name for name, about in declared.items() if about.scope not in {*SCOPES, "none", "staff"}] == []
    assert [name for name, about in declared.items() if (about.access == "staff") != (about.scope == "staff")] == []


def test_a_token_with_every_other_scope_is_refused(db):
    staff = Client.staff()
    lacking = {scope: staff.scoped(*SCOPES - {scope}) for scope in (*SCOPES, "staff")}
    for method, template, about in operations():
        if about.access != "anyone" and about.scope != "none":
            answer = lacking[about.scope].send(method, re.sub(r"{\w+}", "1" * 12, template))
            refusal = ok(answer, 403)
            assert (refusal["code"], refusal["facts"]) == ("insufficient_scope", {"scope": about.scope}), about.name
            assert answer["WWW-Authenticate"] == f'Bearer error="insufficient_scope", scope="{about.scope}"'


def test_without_play_a_seated_player_sees_what_a_stranger_sees(ayla, nobody):
    public, private = ayla.new_game(visibility="public"), ayla.new_game()
    social = ayla.scoped("social")
    assert ayla.scoped("play").view(public)["you"] == ayla.view(public)["you"] is not None
    assert social.view(public)["you"] is None
    assert social.events(public) == nobody.events(public) != ayla.events(public)
    assert social.get(f"/games/{private}").status_code == 404
    assert [game["id"] for game in ok(social.get("/games", player="me"))["results"]] == [public]


def test_a_ticket_has_the_scopes_of_its_token(ayla, nobody):
    game = ayla.new_game()
    social, play = (ok(ayla.scoped(scope).post("/auth/stream-ticket"))["ticket"] for scope in ("social", "play"))
    refused(nobody.get("/me/stream", ticket=social), 403, "insufficient_scope")
    refused(nobody.get(f"/games/{game}/stream", ticket=social), 404, "not_found")
    assert {nobody.get(path, ticket=play).status_code for path in ("/me/stream", f"/games/{game}/stream")} == {200}


def test_only_a_sign_in_has_staff_rights(ayla):
    game, staff = ayla.new_game(), Client.staff()
    for token in (staff.scoped(*SCOPES), TheirApp().sign_in(staff, "play social tournaments")):
        assert not ok(token.get("/me"))["staff"]
        for method, template, _ in operations():
            if template.startswith("/games/{game_id}"):
                path = re.sub(r"{\w+}", "1", template.replace("{game_id}", game))
                assert token.send(method, path).status_code in (400, 404), (method, template)
        browser = django.test.Client(headers={"Authorization": f"Bearer {token.token}"})
        assert [browser.get(path).status_code for path in ("/metrics", "/admin/")] == [403, 302]
    assert staff.view(game)


def test_a_guest_s_token_cannot_gain_a_scope_by_registering_or_merging(ayla):
    Client.registered("thief")
    login = {"username": "thief", "password": PASSWORD}
    for scope in SCOPES:
        lacking = ayla.scoped(*SCOPES - {scope})
        refused(lacking.post("/auth/register", login | {"username": "other"}), 403, "insufficient_scope")
        refused(lacking.post("/auth/login", login | {"merge": True}), 403, "insufficient_scope")
    assert ok(ayla.get("/me"))["guest"]


def test_a_personal_token_has_no_more_than_its_maker(ayla, monkeypatch):
    made = ok(ayla.post("/me/tokens", {"name": " My  bot", "scopes": ["account", "play", "play"]}), 201)
    script = Client({"token": made.pop("token"), "player": {"id": ayla.id}})
    assert (made["device"], made["scopes"], made["personal"]) == ("My bot", ["play", "account"], True)
    listed, device = ok(ayla.get("/me/tokens"))["results"]
    assert (listed, set(device["scopes"]), device["personal"]) == (made, SCOPES, False)
    refused(script.post("/me/tokens", {"name": "More", "scopes": ["social"]}), 403, "insufficient_scope")
    refused(ayla.post("/me/tokens", {"name": "More", "scopes": ["staff"]}), 400, "invalid")
    monkeypatch.setattr("players.tokens.MAX_PERSONAL_TOKENS", 1)
    refused(script.post("/me/tokens", {"name": "More", "scopes": []}), 429, "rate_limited")
    ok(ayla.delete(f"/me/tokens/{made['id']}"), 204)
    refused(script.get("/me"), 401, "unauthenticated")


def test_a_token_ends_with_the_personal_token_that_made_it_but_not_with_a_device(ayla):
    def made_by(maker):
        made = ok(maker.post("/me/tokens", {"name": "A script", "scopes": ["account"]}), 201)
        return Client({"token": made["token"], "player": {"id": ayla.id}})

    leaked, other = made_by(ayla), made_by(ayla)
    child = made_by(leaked)
    grandchild = made_by(child)
    ok(ayla.post("/auth/logout"), 204)
    listed = ok(grandchild.get("/me/tokens"))["results"]
    assert len(listed) == 4
    ok(other.delete(f"/me/tokens/{listed[-1]['id']}"), 204)
    assert [each.get("/me").status_code for each in (leaked, child, grandchild, other)] == [401, 401, 401, 200]
