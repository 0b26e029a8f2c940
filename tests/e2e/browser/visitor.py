"""One person at the pages, with the API at hand to set the scene."""

import json
import secrets
import time

import httpx
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.decks import stack
from tests.e2e.stack import eventually

PATIENCE_MS = 30_000
# Somewhere on the server that runs no script, from where its local storage can be reached.
BLANK = "/static/okey/images/icon.svg"
PASSWORD = "demli bir çay lütfen"
EASY_BOTS = ["me", "bot:easy", "bot:easy", "bot:easy"]

# With indicator R5. The dealer throws K1, draws Y13 and finishes with B13.
ONE_AWAY = "B1 B2 B3 K4 K5 K6 R9 Y9 K9 B9 Y11 Y12 Y10 B13 K1"
WINNING = ONE_AWAY.replace("K1", "Y13")


def one_away():
    """However many of the bots draw, the dealer's draw is Y13 or an okey."""
    return stack({0: ONE_AWAY}, "R5", pile="Y13 R6 R6 Y13")


class Visitor:
    def __init__(self, page, url, name):
        self.page, self.context = page, page.context
        self.errors = []
        self.expected_errors = ["/favicon.ico"]  # which only BLANK asks for
        self.client = httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=30)
        page.set_default_timeout(PATIENCE_MS)
        if name:
            self.keep(self.api("POST", "/auth/guest", name=name))
        self._listeners = {"console": self._hear, "pageerror": lambda error: self.errors.append(error.stack)}
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def keep(self, account):
        self.account, self.id = account, account["player"]["id"]
        self.client.headers["Authorization"] = f"Bearer {account['token']}"
        if not self.page.url.endswith(BLANK):
            self.page.goto(BLANK)
        self.page.evaluate("account => { localStorage['okey.account'] = account }", json.dumps(account))

    def adopt(self):
        """Takes up the account that the page has made."""
        self.account = self.page.evaluate("JSON.parse(localStorage['okey.account'])")
        self.id = self.account["player"]["id"]
        self.client.headers["Authorization"] = f"Bearer {self.account['token']}"
        return self.account

    def register(self):
        self.username = f"ayşe{secrets.token_hex(4)}"
        self.keep(self.api("POST", "/auth/register", username=self.username, password=PASSWORD))
        return self

    def leave(self):
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        self.client.close()
        self.context.set_offline(False)
        self.page.goto(BLANK)
        self.page.evaluate("localStorage.clear(); sessionStorage.clear()")

    def _hear(self, message):
        said = f"{message.text} ({message.location['url']})"
        if message.type == "error" and not any(part in said for part in self.expected_errors):
            self.errors.append(said)

    def will_be_refused(self, *statuses):
        """Chromium logs every refusal as an error."""
        self.expected_errors += [f"status of {status}" for status in statuses]

    def api(self, method, path, **body):
        response = self.client.request(method, path, json=body or None)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def create(self, *decks, **settings):
        settings = {"seats": EASY_BOTS, "bot_delay_ms": 0, "first_dealer": 0, **settings}
        self.game = self.api("POST", "/games", **settings, **({"decks": decks} if decks else {}))
        return self.game

    def sit_down(self, *decks, **settings):
        self.page.goto(f"/play/{self.create(*decks, **settings)['id']}")
        expect(self.page.locator(".felt")).to_be_visible()

    def view(self):
        return self.api("GET", f"/games/{self.game['id']}")

    def move(self, type, **fields):
        """Makes a move through the API, once it is this player's turn."""
        eventually(lambda: self.view()["you"]["legal_moves"], what="the player's turn")
        return self.api("POST", f"/games/{self.game['id']}/moves", type=type, **fields)

    def wait_for_the_end(self):
        eventually(lambda: self.view()["status"] == "finished", 60, "the game to end")
        return self.game

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tile(self, tile):
        return self.page.locator(f".slot:has([data-tile={tile}])").first

    def slot(self, number):
        return self.page.locator(f"[data-slot='{number}']")

    def stack(self, seat):
        return self.page.locator(f"[data-stack='{seat}'] .stack")

    def rack(self):
        return self.page.locator(".slot").evaluate_all("slots => slots.map(s => s.firstChild?.dataset.tile ?? null)")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def holds(self, count):
        expect(self.page.locator(".rack .tile")).to_have_count(count)

    def fits_the_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]

    def is_accessible(self):
        """Asserts that axe-core finds nothing serious on the page as it is now."""
        # Text that is fading in has too little contrast.
        self.page.wait_for_function(
            "() => document.getAnimations().every(a => a.playState != 'running' || a.effect.getTiming().iterations > 9)"
        )
        found = Axe().run(self.page).response["violations"]
        serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
        assert [(rule["id"], node["html"], node["failureSummary"]) for rule in serious for node in rule["nodes"]] == []

    def double_tap(self, target):
        """Two taps on one spot, 150 ms apart by their own time stamps, whatever lies there by the second."""
        target.scroll_into_view_if_needed()
        mouse, spot, start = self.context.new_cdp_session(self.page), _centre(target.bounding_box()), time.time()
        for delay in (0, 0.15):
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": start + delay}
                mouse.send("Input.dispatchMouseEvent", {**press, **spot})
            self.page.wait_for_timeout(100)

    def swipe(self, source, target):
        """A real finger's drag, which Playwright has no call for."""
        touch = self.context.new_cdp_session(self.page)
        start, end = (_centre(locator.bounding_box()) for locator in (source, target))
        halfway = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
        for kind, points in (("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])):
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def _centre(box):
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
