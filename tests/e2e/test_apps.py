"""An app against a real server: its webhooks through a kill, its streams, and what the log keeps of its secrets."""

import json
from itertools import islice

import httpx
from standardwebhooks.webhooks import Webhook

from tests.apps import CHALLENGE, HOME, NEW_APP, VERIFIER, Receiver, query_of
from tests.e2e.guest import Guest
from tests.e2e.stack import Stack, eventually


def sign_in(url, player, client_id, scope):
    """The app's client for this player, and all the secrets that passed on the way."""
    asking = {"client_id": client_id, "response_type": "code", "scope": scope}
    request = str(httpx.QueryParams(asking | {"code_challenge": CHALLENGE, "code_challenge_method": "S256"}))
    code = query_of(player.post("/consent", {"request": request})["redirect_url"])["code"]
    form = {"client_id": client_id, "grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
    first = player.http.post(f"{url}/oauth/token", data=form | {"redirect_uri": HOME}).json()
    form = {"client_id": client_id, "grant_type": "refresh_token", "refresh_token": first["refresh_token"]}
    second = player.http.post(f"{url}/oauth/token", data=form).json()
    secrets = [each[name] for each in (first, second) for name in ("access_token", "refresh_token")]
    return Guest(url, second["access_token"]), [code, VERIFIER, *secrets]


def test_a_webhook_survives_a_kill_a_scope_holds_in_a_stream_and_no_secret_is_logged():
    settings = {"OKEY_WEBHOOKS_TO_LOOPBACK": "on", "OKEY_LOG_LEVEL": "DEBUG"}
    with Receiver() as receiver, Stack(env=settings) as stack:
        maker, ayla = Guest(stack.url), Guest(stack.url)
        maker.post("/auth/register", {"username": "maker", "password": "a long test password"})
        app = maker.post("/apps", NEW_APP | {"webhook_url": f"{receiver.url}/hook?key=hush-hush"})
        user, secrets = sign_in(stack.url, ayla, app["client_id"], "play")
        receiver.status = None
        game = ayla.new_game(visibility="public")
        eventually(lambda: receiver.received, what="the first try")
        receiver.status = 204
        stack.kill("scheduler")

        # While the dead scheduler's lease runs out.
        social, _ = sign_in(stack.url, ayla, app["client_id"], "social")
        ayla.play_turn(game)
        public = maker.events(game)
        assert social.events(game)[: len(public)] == public != user.events(game)[: len(public)]
        for follower in (social, user):
            assert list(islice(follower.stream(game), len(public))) == follower.events(game)[: len(public)]

        cut_short = receiver.received[0]
        eventually(lambda: [each.body for each in receiver.received].count(cut_short.body) == 2, what="the second try")
        messages = [Webhook(app["webhook_secret"]).verify(each.body, each.headers) for each in receiver.received]
        assert {message["data"]["game"] for message in messages} == {game}

        with user.http.stream("GET", "/me/stream") as notices:
            assert ayla.send("DELETE", f"/me/apps/{app['client_id']}").status_code == 204
            assert json.loads(notices.read().partition(b"data: ")[2].splitlines()[0])["type"] == "snapshot"
        log = stack.output()
    assert '"level": "error"' not in log
    assert [secret for secret in (*secrets, app["webhook_secret"], "hush-hush") if secret in log] == []
