"""The authorization code flow, and all that ends a grant."""

import base64
from datetime import timedelta

import django.test
import pytest
import time_machine
from django.utils import timezone

from players import tokens
from players.api.oauth import OAUTH_REQUESTS
from players.models import Player, Token
from players.oauth import grants, redirects
from players.oauth.models import App, Grant
from tests.apps import HOME, NEW_APP, VERIFIER, TheirApp, acting_for, post_form, query_of
from tests.client import PASSWORD, Client, at_once, ok, refused


@pytest.fixture
def app(db):
    return TheirApp()


def error_of(answer, status=400):
    return ok(answer, status)["error"]


def works(user):
    return user.get("/me").status_code == 200


def later(**delay):
    return time_machine.travel(timezone.now() + timedelta(**delay))


def test_an_app_gets_what_the_player_allowed_and_no_more(app, ayla, nobody):
    request = app.request(scope="Social,  play play", user="x", scopes="account")
    asked = ok(nobody.get("/consent", request=request))
    assert (asked["name"], asked["owner"]["id"], asked["scopes"]) == ("Çay Ocağı", app.owner.id, ["play", "social"])
    assert query_of(asked["refuse_url"]) == {"error": "access_denied", "state": "ş &", "iss": "http://testserver"}
    back = ok(ayla.post("/consent", {"request": request}))["redirect_url"]
    assert (back.partition("?")[0], query_of(back)["state"]) == (HOME, "ş &")
    assert ok(ayla.get("/me/apps"))["results"] == []

    answer = app.exchange(query_of(back)["code"], scope="account")
    user = acting_for(ayla, answer)
    assert (user.scope, answer.json()["expires_in"]) == ("play social", 3600)
    assert "no-store" in answer["Cache-Control"]
    assert ok(user.get("/me"))["id"] == ayla.id
    assert user.view(user.new_game())["you"]["rack"]
    refused(user.delete("/me"), 403, "insufficient_scope")
    [allowed] = ok(ayla.get("/me/apps"))["results"]
    assert (allowed["client_id"], allowed["scopes"], app.view()["players"]) == (app.id, ["play", "social"], 1)
    assert len(ok(ayla.get("/me/tokens"))["results"]) == 1
    stored = str([*Grant.objects.values(), *Token.objects.values()])
    assert not [secret for secret in (query_of(back)["code"], user.token, user.refresh_token[-60:]) if secret in stored]


def test_with_no_scope_an_app_learns_only_who_the_player_is(app, ayla):
    user = app.sign_in(ayla, scope=None)
    user = acting_for(ayla, app.refresh(user))
    assert works(user)
    refused(user.post("/games"), 403, "insufficient_scope")


def test_a_bad_request_is_shown_and_never_redirected(app, ayla):
    other = TheirApp(app.owner, redirect_uris=[HOME, f"{HOME}2"])
    nowhere = [app.request(client_id=each) for each in (None, "unknown1", "\0")]
    nowhere += [app.request(redirect_uri=each) for each in (f"{HOME}/", f"{HOME}?a=1", "javascript:1", f"{HOME}\n")]
    nowhere += [other.request(redirect_uri=None), f"{app.request()}&redirect_uri=x", app.request(state="x" * 8000)]
    mistakes = {
        app.request(code_challenge=None): "invalid_request",
        app.request(code_challenge="short"): "invalid_request",
        app.request(code_challenge_method="plain"): "invalid_request",
        app.request(code_challenge_method=None): "invalid_request",
        app.request(response_type="token"): "unsupported_response_type",
        app.request(response_type="code token"): "unsupported_response_type",
        app.request(response_type="none"): "unsupported_response_type",
        app.request(scope="play account"): "invalid_scope",
        app.request(scope="staff"): "invalid_scope",
    }
    for request in nowhere:
        refused(ayla.get("/consent", request=request), 400, "invalid")
    for request, error in mistakes.items():
        asked = ok(ayla.get("/consent", request=request))
        assert query_of(asked["refuse_url"])["error"] == error == asked["mistake"].partition(":")[0]
    assert "play social tournaments" in asked["mistake"]
    for request in (*nowhere, *mistakes):
        assert django.test.Client().get(f"/oauth/authorize?{request}").status_code == 400
        refused(ayla.post("/consent", {"request": request}), 400, "invalid")
    assert not Grant.objects.exists()
    page = django.test.Client().get(f"/oauth/authorize?{app.request(redirect_uri=None)}")
    assert (page.status_code, page["Referrer-Policy"], page["X-Frame-Options"]) == (200, "no-referrer", "DENY")
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]


def test_no_cookie_can_give_consent_so_no_other_site_can_forge_it(app):
    browser = django.test.Client()
    browser.force_login(Player.objects.get(pk=Client.staff().id))
    refused(browser.post("/api/v1/consent", {"request": app.request()}, "application/json"), 401, "unauthenticated")
    assert browser.post("/oauth/authorize").status_code in (403, 405)


def test_which_addresses_can_be_registered_and_which_match():
    good = [HOME, "http://127.0.0.1/cb", "http://[::1]:80/cb?a=1", "http://localhost:3000", "com.example.okey:/back"]
    bad = ["http://app.example/", "okey://back", "javascript://a.b/%0A1", "data:/x", "/back", f"{HOME}#x", "https://"]
    bad += ["https://a@app.example/", "http://127.0.0.1.example/", "http://127.0.0.1:1@a.example/", f"{HOME}/ç"]
    bad += ["https://*.example/", f"{HOME} 2", f"{HOME}\n", "https://a.example:70000/", "com.example://[::1/"]
    assert [uri for uri in good + bad if redirects.fault_in(uri)] == bad
    same = [*good, "http://127.0.0.1:5123/cb", "http://[::1]:9/cb?a=1"]
    other = ["https://app.example:8443/back", "https://APP.example/back", "http://localhost:1/cb", f"{HOME}/../back"]
    other += ["http://127.0.0.1:1/cb/", "http://127.0.0.1:1@a.example/cb", "http://127.0.0.1:99999/cb"]
    assert [uri for uri in same + other if redirects.is_registered(uri, good)] == same


@pytest.mark.parametrize("uri", ["com.example.okey:/back", "com.example.Okey:///back", "http://[::1]:5123/cb?a&b=%20"])
def test_an_app_on_a_device_gets_its_code_at_the_address_as_it_spelt_it(ayla, uri):
    app = TheirApp(redirect_uris=[uri.replace(":5123", "")])
    back = ok(ayla.post("/consent", {"request": app.request(redirect_uri=uri)}))["redirect_url"]
    assert back.startswith(uri)
    assert works(acting_for(ayla, app.exchange(query_of(back)["code"], redirect_uri=uri)))


def test_a_code_needs_its_verifier_its_app_its_address_and_to_be_fresh(app, ayla):
    code, other = app.code(ayla), TheirApp(app.owner)
    for wrong in ({"code_verifier": "ş" * 43}, {"client_id": other.id}, {"redirect_uri": f"{HOME}2"}):
        assert error_of(app.exchange(code, **wrong)) == "invalid_grant"
    assert error_of(app.exchange(code, code_verifier=None)) == "invalid_request"
    assert error_of(app.exchange(code, client_id="unknown1"), 401) == "invalid_client"
    assert error_of(app.exchange(code, grant_type="password")) == "unsupported_grant_type"
    with later(minutes=6):
        assert error_of(app.exchange(code)) == "invalid_grant"
    assert ok(app.exchange(code))


def test_a_code_that_is_used_twice_ends_its_grant_and_no_other(app, ayla):
    elsewhere, code = app.sign_in(ayla), app.code(ayla)
    user = acting_for(ayla, app.refresh(acting_for(ayla, app.exchange(code))))
    assert error_of(app.exchange(code)) == error_of(app.refresh(user)) == "invalid_grant"
    assert (works(user), works(elsewhere)) == (False, True)


def test_a_refresh_token_that_is_used_twice_ends_its_grant_however_old_it_is(app, ayla):
    first = user = app.sign_in(ayla, "play social")
    for _ in range(grants.MAX_ACCESS_TOKENS + 1):
        previous, user = user, acting_for(ayla, app.refresh(user))
    assert (works(first), works(previous)) == (False, True)
    # Neither a forgery nor another app can end it.
    assert error_of(app.refresh(user, refresh_token=f"{user.refresh_token}x")) == "invalid_grant"
    assert error_of(app.refresh(first, client_id=TheirApp(app.owner).id)) == "invalid_grant"
    assert error_of(app.refresh(user, scope="tournaments")) == "invalid_scope"
    user = acting_for(ayla, app.refresh(user, scope="social", client_id=None))
    refused(user.post("/games"), 403, "insufficient_scope")
    assert error_of(app.refresh(first)) == error_of(app.refresh(user)) == "invalid_grant"
    assert not works(user)
    assert ok(ayla.get("/me/apps"))["results"] == []


def test_of_exchanges_or_refreshes_at_once_one_succeeds_and_the_grant_ends(transactional_db):
    app, ayla = TheirApp(), Client.guest()
    code, user = app.code(ayla), app.sign_in(ayla)
    for use in (lambda: app.exchange(code), lambda: app.refresh(user)):
        assert sorted(answer.status_code for answer in at_once([use] * 4)) == [200, 400, 400, 400]
    assert not Token.objects.exclude(grant=None).exists()


def test_an_app_that_is_deleted_while_it_is_used_leaves_nothing(transactional_db):
    ayla, baran, app = Client.guest(), Client.guest(), TheirApp()
    user, consent = app.sign_in(ayla), {"request": app.request()}
    calls = [lambda: app.owner.delete(f"/apps/{app.id}"), lambda: app.refresh(user)]
    answers = at_once([*calls, lambda: baran.post("/consent", consent)])
    assert answers[0].status_code == 204
    assert (Grant.objects.count(), Token.objects.exclude(grant=None).count()) == (0, 0)


def test_an_access_token_runs_out_with_its_tickets_and_streams(app, ayla, nobody):
    user, unused = app.sign_in(ayla), app.code(ayla)
    token_id = Token.objects.exclude(grant=None).get().id
    with later(minutes=59):
        ticket = ok(user.post("/auth/stream-ticket"))["ticket"]
        assert tokens.still_valid([token_id])
    with later(minutes=61):
        assert not works(user)
        assert not tokens.still_valid([token_id])
        refused(nobody.get("/me/stream", ticket=ticket), 401, "unauthenticated")
        grants.forget_expired()
        assert not Grant.objects.filter(code_digest=tokens.digest_of(unused)).exists()
        user = acting_for(ayla, app.refresh(user))
        assert works(user)
    with later(days=366):
        assert error_of(app.refresh(user)) == "invalid_grant"


ENDINGS = {
    "revoking the access token": lambda app, player, user: revoke(app, user.token),
    "revoking the refresh token": lambda app, player, user: revoke(app, user.refresh_token),
    "logging out": lambda app, player, user: user.post("/auth/logout"),
    "removing the app": lambda app, player, user: player.delete(f"/me/apps/{app.id}"),
    "deleting the app": lambda app, player, user: app.owner.delete(f"/apps/{app.id}"),
    "deleting the player": lambda app, player, user: player.delete("/me"),
    "deleting the owner": lambda app, player, user: app.owner.delete("/me"),
    "banning the owner": lambda app, player, user: Client.staff().post(f"/admin/players/{app.owner.id}/ban"),
    "merging": lambda app, player, user: player.post(
        "/auth/login", {"username": ok(app.owner.get("/me"))["username"], "password": PASSWORD, "merge": True}
    ),
}


def revoke(app, token):
    return post_form("/oauth/revoke", {"client_id": app.id, "token": token})


@pytest.mark.slow
@pytest.mark.parametrize("ending", ENDINGS)
def test_what_ends_a_grant(app, ayla, baran, ending):
    other = TheirApp()
    user, bystander = app.sign_in(ayla), other.sign_in(baran)
    assert revoke(other, user.token).status_code == revoke(app, "unknown").status_code == 200
    assert works(user)
    assert ENDINGS[ending](app, ayla, user).status_code < 300
    assert (works(user), works(bystander)) == (False, True)
    assert app.refresh(user).status_code in (400, 401)
    assert not Grant.objects.filter(app=app.id).exists()
    assert App.objects.filter(pk=app.id).exists() == (ending not in ("deleting the app", "deleting the owner"))


def test_a_new_password_ends_every_grant_and_personal_token(app):
    ayla = Client.registered("ayla")
    code = ok(ayla.post("/me/recovery-code", {"password": PASSWORD}))["recovery_code"]
    for path, body in {
        "/me/password": {"current_password": PASSWORD, "new_password": f"{PASSWORD}2"},
        "/auth/recover": {"username": "ayla", "code": code, "password": PASSWORD},
    }.items():
        user, script, unused = app.sign_in(ayla), ayla.scoped("play"), app.code(ayla)
        assert ayla.post(path, body).status_code < 300
        assert (works(user), works(script)) == (False, False)
        assert error_of(app.refresh(user)) == error_of(app.exchange(unused)) == "invalid_grant"


def test_a_ban_shuts_a_player_s_grants_and_apps_until_it_is_lifted(app, ayla, baran):
    staff, user = Client.staff(), app.sign_in(ayla)
    ok(staff.post(f"/admin/players/{ayla.id}/ban"))
    refused(user.get("/me"), 403, "banned")
    assert error_of(app.refresh(user)) == "invalid_grant"
    ok(staff.post(f"/admin/players/{ayla.id}/unban"))
    assert works(acting_for(ayla, app.refresh(user)))
    ok(staff.post(f"/admin/players/{app.owner.id}/ban"))
    refused(baran.post("/consent", {"request": app.request()}), 400, "invalid")
    ok(staff.post(f"/admin/players/{app.owner.id}/unban"))
    assert works(app.sign_in(baran))


def test_grants_crowd_out_only_each_other(app, ayla, monkeypatch):
    monkeypatch.setattr(grants, "MAX_GRANTS", 2)
    monkeypatch.setattr(tokens, "MAX_TOKENS", 1)
    assert [works(each) for each in [ayla, *(app.sign_in(ayla) for _ in range(3))]] == [True, False, True, True]


def test_a_token_cannot_grant_what_it_lacks(app, ayla):
    consent = {"request": app.request()}
    for token in (ayla.scoped("account"), ayla.scoped("play"), app.sign_in(ayla)):
        refused(token.post("/consent", consent), 403, "insufficient_scope")
    ok(ayla.scoped("account", "play").post("/consent", consent))


def test_the_forms_are_read_as_libraries_send_them_and_nonsense_is_refused(app, ayla):
    form = {"grant_type": "authorization_code", "code": app.code(ayla), "code_verifier": VERIFIER}
    basic = {"Authorization": f"Basic {base64.b64encode(f'{app.id}:'.encode()).decode()}"}
    assert works(acting_for(ayla, post_form("/oauth/token/", form, headers=basic)))
    for path in ("/oauth/token", "/oauth/revoke"):
        for body in ("", "%%%=%ff", "code=1&code=2", "token=%00", "a" * 9000):
            assert error_of(post_form(path, body, headers={"Authorization": "Basic ş"}))
        assert "in the body" in ok(post_form(f"{path}?token=1", ""), 400)["error_description"]
        assert "urlencoded" in ok(django.test.Client().post(path, {}, "application/json"), 400)["error_description"]
        assert django.test.Client().get(path).status_code == 405


def test_other_origins_may_call_all_but_the_consent_page_within_a_quota(app, quotas, monkeypatch):
    client = django.test.Client(headers={"Origin": "https://app.example"})
    paths = ["/.well-known/oauth-authorization-server", "/oauth/token", "/oauth/revoke", "/oauth/authorize"]
    assert [client.get(path).get("Access-Control-Allow-Origin") for path in paths] == ["*", "*", "*", None]
    assert "www-authenticate" in client.get("/api/v1/me")["Access-Control-Expose-Headers"]
    monkeypatch.setitem(vars(OAUTH_REQUESTS), "limit", 1)
    for answer in (client.get(paths[0]), client.post(paths[1]), client.post(paths[2]), client.get(paths[3])):
        refused(answer, 429, "rate_limited")


def test_an_owner_registers_and_changes_apps(app, monkeypatch):
    assert "webhook_secret" not in app.view()
    changed = ok(app.change(name="  Okey   Cep ", redirect_uris=[f" {HOME}2\r\n", "", f"{HOME}2"]))
    assert (changed["name"], changed["redirect_uris"], changed["webhook"]) == ("Okey Cep", [f"{HOME}2"], None)
    for field, value in [("name", "Admin"), ("name", "\u202e"), ("redirect_uris", [" "])]:
        assert field in refused(app.change(**{"name": "Other", field: value}), 400, "invalid")["errors"]
        refused(app.owner.post("/apps", NEW_APP | {field: value}), 400, "invalid")
    assert ok(app.owner.get("/apps"))["results"] == [changed]
    monkeypatch.setattr("players.oauth.registry.MAX_APPS", 1)
    assert refused(app.owner.post("/apps", NEW_APP), 429, "rate_limited")["facts"]["name"] == "apps_per_player"
