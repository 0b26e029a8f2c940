"""A duplicate evening of 16 players, with the server killed in the second stage.

It takes minutes, so it runs only by name: ./run test tests/e2e/browser/evening.py -s
OKEY_TEST_BROWSERS, from 2 to 16, says how many of the players have a browser. The others use the API.
"""

import csv
import os
import re
import time
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.e2e.browser.club import Club
from tests.e2e.browser.conftest import PHONE
from tests.e2e.browser.visitor import Visitor
from tests.e2e.stack import Stack, eventually

NAMES = "Ayşe Mehmet Şükrü Zeynep İsmail Gülşen Çağrı Özge Hüseyin Elif Burak Müzeyyen Cem Işıl Kadir =1+1"
BROWSERS = int(os.environ.get("OKEY_TEST_BROWSERS", 4))
STAGES = 3
STAGE_SECONDS = 300
# All the pages load at the same moment, on one machine.
CROWDED_MS = 120_000


def organise(host):
    page = host.page
    page.goto("/")
    host.button("Organise a tournament").click()
    page.get_by_label("The tournament's name").fill("Çınaraltı gecesi")
    page.get_by_label("System").select_option("mixer")
    page.get_by_label("Duplicate").check()
    page.get_by_label("Most rounds").fill("1")
    page.get_by_text("House rules").click()
    page.get_by_label("Most turns in a round").fill("4")
    page.get_by_text("Start, pace and who can join").click()
    page.get_by_label("Time for a turn").select_option("120")
    host.button("Make the tournament").click()
    return page.locator(".invitation .share input").input_value()


def take_turn(player):
    """Draws and throws, if the page says that it is this player's turn."""
    page = player.page
    if not page.locator(".next.mine:not(.sending)").is_visible():
        return
    if page.locator(".rack .tile").count() == 14:
        page.keyboard.press("d")
        player.holds(15)
    page.locator(".slot:has(.tile)").last.click()
    page.keyboard.press("x")
    player.holds(14)


def kill_everything(stack):
    for process in stack.processes().values():
        with suppress(psutil.NoSuchProcess):
            process.kill()
    stack.process.kill()
    stack.process.wait()
    stack.start()


@pytest.mark.timeout(1800)
def test_an_evening(browser):
    expect.set_options(timeout=CROWDED_MS)
    with Stack() as stack:

        def arrive(**device):
            visitor = Visitor(browser.new_page(base_url=stack.url, reduced_motion="reduce", **device), stack.url, None)
            visitor.expected_errors.append("Failed to load resource")
            visitor.page.set_default_timeout(CROWDED_MS)
            return visitor

        began = time.monotonic()
        host, screen = arrive(locale="en-GB"), arrive(locale="tr-TR", viewport={"width": 1920, "height": 1080})
        link = organise(host)
        screen.page.goto(f"{link}&screen=1")
        players = [arrive(locale=("tr-TR", "en-GB")[n % 2], **PHONE) for n in range(BROWSERS)]
        for player, name in zip(players, NAMES.split(), strict=False):
            player.page.goto(link)
            player.page.locator(".entry [name=name]").fill(name)
            player.page.keyboard.press("Enter")
            screen.sees(name, ".arrived")
        host.adopt()
        club = Club(host, *NAMES.split()[BROWSERS:], made=re.search(r"/tournaments/([\w-]+)", link)[1])
        host.button("Start the tournament").click()
        host.page.locator("dialog .primary").press("Enter")

        def play(stage):
            for player in players:
                if any(table["game"] in player.page.url for table in tables):
                    take_turn(player)
            for table in tables:
                club.play_at(table)
            return (now := club.view())["stage"] > stage or now["status"] == "finished"

        ids = [entrant["id"] for entrant in club.view()["entrants"][:BROWSERS]]
        leaver = players[1]
        for stage in range(1, STAGES + 1):
            tables = club.tables(stage)
            for player, id in zip(players, ids, strict=True):
                game = next(table["game"] for table in tables if id in table["players"])
                expect(player.page).to_have_url(re.compile(f"/play/{game}"))
                expect(player.page.locator(".rack")).to_be_visible()
            print(f"All are at their tables of stage {stage} after {time.monotonic() - began:.0f} s")
            if stage == 2:
                leaver.button("Menu").click()
                leaver.button("Leave the table").press("Enter")
                leaver.button("Leave all the same").press("Enter")
                leaver.sees("Your table is playing")
                play(stage)
                kill_everything(stack)
            eventually(lambda n=stage: play(n), STAGE_SECONDS, f"stage {stage} to end")

        results = host.api("GET", f"{club.path}/standings")["results"]
        assert [line["played"] for line in results] == [STAGES] * 16
        assert {line["player"]["id"]: line["forfeits"] for line in results if line["forfeits"]} == {ids[1]: [2]}
        assert len(club.view()["tables"]) == STAGES * 4
        for player, id in zip(players, ids, strict=True):
            rank = next(line["rank"] for line in results if line["player"]["id"] == id)
            expect(player.page.locator(".standings .me .place")).to_have_text(str(rank))
        names = [line["player"]["name"] for line in results]
        expect(screen.page.locator(".ranks bdi")).to_have_text(names)
        screen.sees("Bitti", ".progress")
        with host.page.expect_download() as download:
            host.button("Download for Excel (CSV)").click()
        rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        assert [row["name"] for row in rows] == [name.replace("=", "'=") for name in names]
        assert [error for visitor in (host, screen, *players) for error in visitor.errors] == []
        print(f"The evening took {time.monotonic() - began:.0f} s")
