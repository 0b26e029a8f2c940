"""What the operator's settings do to the pages."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.test_phones import assert_fits
from tests.e2e.browser.visitor import Visitor
from tests.e2e.stack import Stack

NOTICE = "<b>Closed</b> on Sunday."
TERMS = "https://okey.example/terms"


@pytest.fixture
def closed_server():
    with Stack(env={"OKEY_REGISTRATION": "closed", "OKEY_NOTICE": NOTICE, "OKEY_TERMS_URL": TERMS}) as stack:
        yield stack


def test_a_closed_server_shows_its_notice_and_terms_and_offers_only_to_log_in(browser, closed_server):
    username, password = closed_server.create_admin()
    reader = Visitor(browser.new_page(base_url=closed_server.url), closed_server.url, None)
    page = reader.page
    page.goto("/")
    reader.sees(NOTICE, ".notice")
    reader.sees("This server takes no new players", ".hero")
    expect(page.get_by_role("link", name="Terms of use")).to_have_attribute("href", TERMS)
    expect(reader.button("Play now")).to_have_count(0)
    reader.is_accessible()
    page.locator(".hero button").click()
    expect(page.get_by_label("Username")).to_be_visible()
    expect(reader.button("Create an account")).to_have_count(0)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    reader.button("Play now").click()
    assert_fits(reader, "body:has(> .notice) .rack")
    reader.button("Menu").click()
    reader.sees(NOTICE, "dialog")
    reader.button("Leave the table").press("Enter")
    reader.button("End the game").press("Enter")
    page.get_by_role("link", name="Replay").click()
    assert_fits(reader, ".viewer:has(.notice)")
    page.locator("aside .notice button").click()
    expect(page.locator(".notice")).to_have_count(0)
    with page.expect_response("**/api/v1/server"):
        page.goto("/")
    expect(page.locator(".list-own")).to_be_visible()
    expect(page.locator(".notice")).to_have_count(0)
    page.close()
    assert reader.errors == []
