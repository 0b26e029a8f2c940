"""A round and its replay in WebKit and in Firefox, through Selenium. Every other page test runs in Chromium."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.e2e.browser.visitor import BLANK, EASY_BOTS, PATIENCE_MS, one_away
from tests.e2e.guest import Guest

MEASURE = Path(__file__).with_name("layout.js").read_text("utf-8") + "return layoutFaults();"
HEAR_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


def program(*names, hint):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"No {names[0]} on PATH: {hint}.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox", hint="`apt install firefox-esr`")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver", hint="conda-forge has it"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    path = program("WebKitWebDriver", hint="`apt install webkit2gtk-driver`")
    xvfb = [program("Xvfb", hint="`apt install xvfb`"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {
                **os.environ,
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(path, env=env)) as driver:
                yield driver
        finally:
            screen.terminate()


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, PATIENCE_MS / 1000, 0.05, [StaleElementReferenceException]).until

    def find(self, selector):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector)

    def sees(self, text, within):
        self.until(lambda _: text in self.find(within).get_property("textContent"), text)

    def drag(self, source, target):
        ActionChains(self.driver, 50).click_and_hold(self.find(source)).move_by_offset(0, -10).move_to_element(
            self.find(target)
        ).release().perform()

    def assert_fits(self):
        for width, height in ((760, 480), (500, 900), (1280, 900)):
            self.driver.set_window_size(width, height)
            self.until(lambda driver: driver.execute_script("return innerWidth") == width)  # noqa: B023
            self.until(lambda driver: not driver.execute_script(MEASURE), self.driver.execute_script(MEASURE))


@pytest.mark.parametrize("browser", [webkit, firefox])
def test_a_round_is_played_and_its_replay_opened(server, browser):
    guest = Guest(server.url)
    game = guest.new_game(seats=EASY_BOTS, decks=[one_away()], rules={"start_score": 2})
    with browser() as driver:
        page = Page(driver)
        driver.get(server.url + BLANK)
        kept = {"okey.account": json.dumps({"token": guest.token, "player": guest.get("/me")}), "okey.language": "en"}
        driver.execute_script("Object.assign(localStorage, arguments[0])", kept)
        driver.get(f"{server.url}/play/{game}")
        driver.execute_script(HEAR_ERRORS)
        page.sees("Throw a tile", ".prompt")
        page.assert_fits()
        page.drag(".slot [data-tile=K1]", "[data-stack='0'] .stack")
        page.find(".pile.ready").click()
        page.find(".slot:has([data-tile=B13].finishing)").click()
        page.find("[data-key=f]:enabled").click()
        page.sees("You won!", ".result")
        assert driver.execute_script("return errors") == []

        driver.get(page.find(".result a[href^='/replay']").get_property("href"))
        driver.execute_script(HEAR_ERRORS)
        page.sees("Round 1 is dealt", ".caption")
        page.assert_fits()
        eyes = page.find("[aria-label='Point of view']")
        eyes.send_keys(Keys.ARROW_RIGHT)
        page.sees("threw black 1", ".caption")
        assert eyes.get_property("value") == "null"
        page.find("[aria-label='End of the round']").click()
        page.sees("finished the round", ".result")
        assert driver.execute_script("return errors") == []
