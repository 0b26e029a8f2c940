"""Every operation names its scope, and a token without it gets nothing that is not public."""

import re

from drf_spectacular.generators import EndpointEnumerator

from tests.client import Client, ok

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
