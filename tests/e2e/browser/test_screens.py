"""Every screen of the lobby and the waiting room fits a phone held either way, and axe-core finds nothing serious."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.test_words import areas
from tests.e2e.browser.visitor import PASSWORD

SIZES = [(320, 520), (360, 740), (667, 331), (932, 430), (1280, 800)]
LONG_NAME = "Abdurrahman Büyükçekmecelioğlu W"

MISFITS = """() => {
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const root = dialog ?? document.documentElement;
    const box = (element) => element.getBoundingClientRect();
    const { width, height } = visualViewport;
    const controls = [...root.querySelectorAll("a, button, select, input:not(.unseen)")]
        .filter((control) => control.checkVisibility());
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    // The phrases scroll inside their box, so the box stands for them.
    const still = [...controls.filter((control) => !control.closest(".send, p, footer, .phrases")),
        ...root.querySelectorAll(".phrases")];
    return [
        root.scrollWidth > root.clientWidth && "it scrolls sideways",
        ...controls.map((it) => (box(it).left < 0 || box(it).right > width) && `off the side: ${it.outerHTML}`),
        ...controls.map((it) => it.matches("button") && it.scrollWidth > it.clientWidth + 1 && `cut: ${it.outerHTML}`),
        ...still.map((a) => still.some((b) => a !== b && overlap(box(a), box(b))) && `covered: ${a.outerHTML}`),
        ...[dialog, dialog?.querySelector("[type=submit]")].map(
            (it) => it && (box(it).top < 0 || box(it).bottom > height) && `out of sight: ${it.outerHTML}`),
    ].filter(Boolean);
}"""


def screens(visitor, friend, language):
    """Opens each screen in turn, and yields its name."""
    page, words = visitor.page, {key: text for area in areas(language).values() for key, text in area.items()}

    def press(key, sign="dialog[open]"):
        visitor.button(words[key]).first.click()
        expect(page.locator(sign).last).to_be_visible()

    def open_page(address, sign):
        page.goto(address)
        expect(page.locator(sign).first).to_be_visible()

    visitor.create(variant="101", rules={"teams": True, "escalating": True}, bot_delay_ms=60_000)
    friend.create(seats=["me", f"player:{visitor.id}", "open", "open"], visibility="public")
    visitor.api("POST", "/auth/login", username=visitor.username, password=PASSWORD, device="Safari · iPhone")
    open_page("/", ".resume li")
    yield "front"
    for key in ("home.find", "home.join", "games.end"):
        press(key)
        yield key
        page.keyboard.press("Escape")
    press("home.invite")
    yield "new table"
    page.locator("dialog select").first.select_option("101")
    for fold in page.locator("dialog summary").all():
        fold.click()
    yield "house rules"
    page.keyboard.press("Escape")
    page.locator(".who").click()
    yield "account"
    page.keyboard.press("Escape")
    sections = {"how": ".how", "leaderboard": ".tabs", f"player/{visitor.id}": ".figures", "account": ".account li"}
    for section, sign in sections.items():
        open_page(f"/#/{section}", sign)
        yield f"section {section.partition('/')[0]}"
    press("account.delete")
    yield "deleting"

    open_page(f"/play/{friend.game['id']}", ".gathering")
    yield "invited"
    table = visitor.create(variant="101", rules={"teams": True}, seats=["me", "open", "open", "bot:hard"])
    friend.api("POST", "/games/join", code=table["code"])
    open_page(f"/play/{table['id']}", ".gathering")
    yield "waiting room"
    press("waiting.invite_one")
    yield "inviting"
    page.keyboard.press("Escape")
    page.locator(".chair.right .kick").click()
    yield "removing"
    page.evaluate("localStorage.removeItem('okey.account')")
    open_page(f"/play/{table['id']}?code={table['code']}", "[name=name]")
    yield "arriving"
    page.locator(".who").click()
    yield "logging in"


@pytest.mark.parametrize("locale", ["en-GB", "tr-TR"])
def test_every_screen_fits_and_is_accessible(visit, locale):
    visitor, friend = visit(LONG_NAME, phone=True, locale=locale).register(), visit(LONG_NAME)
    faults = {}
    for screen in screens(visitor, friend, locale[:2]):
        for width, height in SIZES:
            visitor.page.set_viewport_size({"width": width, "height": height})
            faults[screen, width] = visitor.page.evaluate(MISFITS)
        if locale == "en-GB":
            visitor.is_accessible()
    assert {where: found for where, found in faults.items() if found} == {}


@pytest.mark.parametrize("locale", ["en-GB", "tr-TR"])
def test_a_long_name_makes_room_for_the_bars_links_in_a_wide_font(visit, locale):
    page = visit(LONG_NAME, phone=True, locale=locale).register().page
    page.goto("/#/how")
    expect(page.locator(".how").first).to_be_visible()
    # Every device has its own font, so the machine's is widened.
    page.evaluate("document.getElementById('top').style.letterSpacing = '0.05em'")
    # Each width is the narrowest of its layout.
    for width in (320, 381, 521, 641):
        page.set_viewport_size({"width": width, "height": 331})
        assert page.evaluate(MISFITS) == [], width
