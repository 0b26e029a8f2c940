"""An account's settings."""

import httpx
from playwright.sync_api import expect

from tests.e2e.browser.visitor import PASSWORD


def log_in(visitor, password, **more):
    body = {"username": visitor.username, "password": password, **more}
    return httpx.post(f"{visitor.client.base_url}auth/login", json=body, trust_env=False)


def test_a_password_is_changed_even_if_the_answer_is_lost(visit, proxy):
    ayla = visit("Ayla", proxied=True).register()
    log_in(ayla, PASSWORD, device="Old phone")
    ayla.page.goto("/")
    ayla.button("Ayla").click()
    ayla.page.get_by_role("link", name="Account settings").click()
    ayla.sees("Old phone", ".account")
    ayla.page.get_by_label("Current password").fill("not my password")
    ayla.page.get_by_label("New password").fill("bir bardak daha alayım")
    ayla.button("Change the password").click()
    ayla.sees("not your current password", "form .refusal")
    ayla.page.get_by_label("Current password").fill(PASSWORD)
    proxy.fail("/me/password", "drop answer")
    ayla.page.keyboard.press("Enter")
    ayla.sees("The password is changed", "#toast")
    expect(ayla.page.locator(".account li")).to_have_count(1)
    assert log_in(ayla, "bir bardak daha alayım").is_success


def test_a_device_that_is_logged_out_from_another_is_told(visit):
    ayla, phone = visit("Ayla").register(), visit(phone=True)
    phone.will_be_refused(401)
    phone.page.goto("/")
    phone.button("Log in").tap()
    phone.page.get_by_label("Username").fill(ayla.username)
    phone.page.get_by_label("Password").fill(PASSWORD)
    with phone.page.expect_event("load"):
        phone.page.keyboard.press("Enter")
    ayla.page.goto("/#/account")
    ayla.page.locator("li", has_text="Chrome · Linux").get_by_role("button", name="Log out").click()
    phone.sees("You have been logged out", "#toast")
    expect(phone.button("Log in")).to_be_visible()
    expect(ayla.page.locator(".account li")).to_contain_text(["This device"])


def test_an_account_is_deleted_only_after_asking(visit, proxy):
    ayla = visit("Ayla", proxied=True).register()
    ayla.page.goto("/#/account")
    ayla.button("Delete the account").click()
    ayla.button("Keep it").click()
    assert ayla.api("GET", "/me")["name"] == "Ayla"
    ayla.button("Delete the account").click()
    proxy.fail("DELETE /api/v1/me", "drop answer")
    ayla.button("Delete it for good").click()
    expect(ayla.button("Play now")).to_be_visible()
    reader = visit(locale="tr-TR")
    reader.page.goto(f"/#/player/{ayla.id}")
    reader.sees("Silinmiş oyuncu", "h1")


def test_a_guest_who_logs_in_brings_their_games_even_if_the_answer_is_lost(visit, proxy):
    ayla, guest = visit("Ayla").register(), visit("Misafir", proxied=True)
    guest.sit_down(bot_delay_ms=60_000)
    guest.button("Misafir").click()
    guest.button("Log in").click()
    expect(guest.page.get_by_label("Bring the games")).to_be_checked()
    guest.page.get_by_label("Username").fill(ayla.username)
    guest.page.get_by_label("Password").fill(PASSWORD)
    proxy.fail("/auth/login", "drop answer")
    with guest.page.expect_event("load"):
        guest.page.keyboard.press("Enter")
    guest.sees("Ayla", ".seat.bottom")
    expect(guest.page.locator(".rack")).to_be_visible()
    assert [game["id"] for game in ayla.api("GET", "/games?player=me")["results"]] == [guest.game["id"]]
