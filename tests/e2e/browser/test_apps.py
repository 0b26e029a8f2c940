"""The consent page, and the page of one's apps and tokens."""

import os
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect

from tests.apps import CHALLENGE, VERIFIER, Receiver, query_of
from tests.e2e.browser.visitor import PASSWORD
from tests.e2e.test_docs import blocks

NAME = "<b>Çay</b> Ocağı"
COME_TO_THE_FRONT = "dispatchEvent(new Event('focus')) && document.querySelector('.consent .primary').disabled"
LOOPBACK = "http://127.0.0.1/back"


def test_the_guide_s_program_signs_a_player_in_knowing_only_the_metadata(visit, server):
    visitor = visit("Baran").register()
    client_id = visitor.api("POST", "/apps", name=NAME, redirect_uris=[LOOPBACK])["client_id"]
    ayla = visit("Ayla").register()
    program = "\n".join([f"SERVER, CLIENT_ID = {server.url!r}, {client_id!r}", *blocks("docs/apps.md", "python")])
    command, direct = [sys.executable, "-c", program], os.environ | {"no_proxy": "*"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=direct) as running:
        try:
            visitor.page.goto(running.stdout.readline().split()[1])
            visitor.sees(NAME, "h1")
            visitor.sees(f"belongs to \u2068Baran (@{visitor.username})", ".consent")
            visitor.button("Use another account").click()
            visitor.page.get_by_label("Username").fill(ayla.username)
            visitor.page.get_by_label("Password", exact=True).fill(PASSWORD)
            with visitor.page.expect_event("load"):
                visitor.page.keyboard.press("Enter")
            visitor.sees("See your games and tiles", ".consent ul")
            visitor.is_accessible()
            expect(visitor.button("Allow")).to_be_enabled()
            assert visitor.page.evaluate(COME_TO_THE_FRONT), "A click that was meant for another window could allow it."
            visitor.button("Allow").click()
            visitor.sees("You can close this tab")
            said = running.communicate(timeout=60)[0]
        finally:
            running.kill()
    assert (running.returncode, said.splitlines()[0]) == (0, "Hello, Ayla")
    assert ayla.api("GET", "/games?player=me")["results"]
    assert ayla.api("GET", "/me/apps")["results"] == []


def test_on_a_phone_in_turkish_a_visitor_refuses_then_allows_as_a_guest_and_removes_the_app(visit, server):
    maker, phone = visit("Baran").register(), visit(phone=True, locale="tr-TR")
    client_id = maker.api("POST", "/apps", name="W" * 48, redirect_uris=[LOOPBACK])["client_id"]
    phone.will_be_refused(400)
    with Receiver() as app:
        both = {"client_id": client_id, "redirect_uri": f"{app.url}/back"}
        asking = both | {"response_type": "code", "code_challenge": CHALLENGE, "code_challenge_method": "S256"}

        def ask(**changes):
            phone.page.goto(f"/oauth/authorize?{httpx.QueryParams(asking | {'scope': 'social'} | changes)}")

        def press(name):
            phone.page.get_by_role("button", name=name).tap()
            phone.sees("Back at the app")
            return query_of(phone.page.url)

        ask(redirect_uri=f"{app.url}/elsewhere")
        phone.sees("uygulamanın kaydettiği bir adrese dönmüyor")
        ask(scope="account")
        phone.sees("invalid_scope", ".consent")
        assert app.received == []
        assert press("uygulamasına dön")["error"] == "invalid_scope"
        ask()
        assert press("Reddet")["error"] == "access_denied"
        ask()
        phone.button("Misafir ol").tap()
        phone.sees("olarak devam ediyorsun")
        assert phone.fits_the_screen()
        form = both | {"grant_type": "authorization_code", "code": press("İzin ver")["code"], "code_verifier": VERIFIER}
    token = httpx.post(f"{server.url}/oauth/token", data=form, trust_env=False).json()["access_token"]

    phone.page.goto("/#/apps")
    phone.sees("Arkadaşlar", ".apps li")
    assert phone.fits_the_screen()
    phone.button("İzni kaldır").tap()
    phone.page.get_by_role("dialog").get_by_role("button", name="İzni kaldır").tap()
    phone.sees("Hesabını kullanabilen bir uygulama yok")
    assert maker.client.get("/me", headers={"Authorization": f"Bearer {token}"}).status_code == 401


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def test_a_player_makes_a_token_and_an_app(visit, receiver):
    ayla = visit("Ayla").register()
    page, dialog = ayla.page, ayla.page.get_by_role("dialog")
    ayla.will_be_refused(400)
    page.goto("/#/account")
    page.get_by_role("link", name="See your apps and tokens").click()
    ayla.button("New token").click()
    dialog.get_by_label("Name", exact=True).fill("My bot")
    ayla.button("Make the token").click()
    bot = {"Authorization": f"Bearer {page.get_by_role('textbox', name='Your new token').input_value()}"}
    ayla.button("I have copied it").click()
    assert [ayla.client.get(path, headers=bot).status_code for path in ("/me", "/me/friends")] == [200, 403]

    ayla.button("New app").click()
    dialog.get_by_label("Name").fill(NAME)
    dialog.get_by_label("Redirect addresses").fill(f" {LOOPBACK}\n\nokey://back\n")
    dialog.get_by_label("Webhook address").fill(receiver.url)
    ayla.button("Register the app").click()
    ayla.sees("'okey://back' must start with", "dialog .refusal")
    ayla.is_accessible()
    dialog.get_by_label("Redirect addresses").fill(f"{LOOPBACK}\ncom.example.okey:/back")
    ayla.button("Register the app").click()
    assert page.get_by_role("textbox", name="secret").input_value().startswith("whsec_")
    ayla.button("I have copied it").click()
    [app] = ayla.api("GET", "/apps")["results"]
    assert app["redirect_uris"] == [LOOPBACK, "com.example.okey:/back"]
    ayla.sees(f"{NAME}client_id: {app['client_id']}", ".apps")
    ayla.is_accessible()

    ayla.button("Change").click()
    dialog.get_by_label("Webhook address").fill("")
    ayla.button("Save").click()
    expect(ayla.button("New secret")).to_have_count(0)
    for action, left in (("Delete", 1), ("Revoke", 0)):
        ayla.button(action).click()
        dialog.get_by_role("button", name=action).click()
        expect(page.locator(".apps li")).to_have_count(left)
    assert ayla.client.get("/me", headers=bot).status_code == 401
