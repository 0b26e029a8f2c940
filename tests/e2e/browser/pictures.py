"""Makes the pictures of the pages in docs/images: `.venv/bin/python -m tests.e2e.browser.pictures [NAME ...]`."""

import random
import re
import shutil
import sys

from playwright.sync_api import sync_playwright

from games.engine.tiles import FULL_SET
from tests.decks import stack
from tests.e2e.browser.conftest import DESKTOP, NAMES
from tests.e2e.browser.test_dashboard import log_in
from tests.e2e.browser.visitor import Visitor
from tests.e2e.stack import CHECKOUT, Stack, eventually

SIDEWAYS = {"viewport": {"width": 844, "height": 390}, "device_scale_factor": 1.5}
TELEVISION = {"viewport": {"width": 1280, "height": 720}}
DASHBOARD = {"viewport": {"width": 1440, "height": 1050}, "color_scheme": "light"}


def save(page, name):
    page.screenshot(path=CHECKOUT / "docs" / "images" / f"{name}.png", animations="disabled")


def shuffled(seed):
    return random.Random(seed).sample(FULL_SET, len(FULL_SET))


def table(guest):
    """An easy bot takes no plain discard, so the guest's draws are known: the fourth of them wins."""
    hand = "Y8 Y9 R6 Y11 Y12 B1 B2 B3 B9 K9 R9 J R7 K6 K13"
    pile = "R1 B12 K2 Y3 R12 B5 K8 B6 Y1 K11 R3 K4 B7 Y5 K1 R8"
    guest.sit_down(stack({0: hand}, "R5", pile), variant="canak", turn_seconds=60)
    for tile in ("K13", "Y3", "B6", "K4"):
        guest.move("discard", tile=tile)
        guest.move("draw", source="pile")
    guest.api("POST", f"/games/{guest.game['id']}/rack/sort", by="runs")
    guest.page.reload()
    guest.page.wait_for_selector(".finishing")
    save(guest.page, "table")


def phone(guest):
    """The guest follows the hints until the others have laid a few melds."""
    game = guest.create(shuffled(11), variant="101", seats=["me", "bot:hard", "bot:hard", "bot:hard"])
    path = f"/games/{game['id']}"

    def my_turn():
        view = guest.view()
        return view["you"]["legal_moves"] and view

    while len((view := eventually(my_turn))["round"]["melds"]) < 8 or view["round"]["phase"] == "draw":
        guest.move(**guest.api("GET", f"{path}/hint")["move"])
    guest.api("POST", f"{path}/rack/sort", by="runs")
    guest.page.goto(f"/play/{game['id']}")
    guest.page.wait_for_selector(".meld")
    save(guest.page, "phone")


def viewer(guest):
    bots = ["bot:easy", "bot:hard", "bot:medium", "bot:medium"]
    game = guest.create(*map(shuffled, range(6)), seats=bots, rules={"max_rounds": 6}, break_seconds=0)
    guest.wait_for_the_end()
    guest.page.goto(f"/replay/{game['id']}?round=4&review=1")
    # The bots play differently each time, so no graver verdict can be counted on.
    guest.page.locator(".fault", has_text="Played: Throw").last.click()
    guest.page.locator(".fault[aria-current=true]").evaluate("fault => fault.scrollIntoView({ block: 'nearest' })")
    save(guest.page, "viewer")


def dashboard(server, page):
    server.manage("demo")
    log_in(page, server.create_admin())
    # Chart.js draws its plots over a second, and does not say when it is done.
    page.wait_for_timeout(2000)
    save(page, "dashboard")


def screen(server, page):
    said = server.manage("demo", "--games", "1").stdout
    page.goto(re.search(r"/tournaments/[\w-]+", said)[0] + "?screen=1")
    page.wait_for_selector(".ranks")
    save(page, "screen")


def main(*names):
    chromium = next(filter(None, map(shutil.which, NAMES)), None) or sys.exit("No Chromium on PATH.")
    with Stack() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for take, device in ((viewer, DESKTOP), (table, DESKTOP), (phone, SIDEWAYS)):
            if not names or take.__name__ in names:
                take(Visitor(browser.new_page(base_url=server.url, locale="en-GB", **device), server.url, "Guest"))
        if not names or "dashboard" in names:
            dashboard(server, browser.new_page(base_url=server.url, **DASHBOARD))
        if not names or "screen" in names:
            screen(server, browser.new_page(base_url=server.url, locale="en-GB", **TELEVISION))


if __name__ == "__main__":
    main(*sys.argv[1:])
