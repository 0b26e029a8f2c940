import secrets
from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

PLOTTED = (
    "[...document.querySelectorAll('[data-plot]')].map((canvas) => Chart.getChart(canvas)?.data.datasets.length > 0)"
)
GAMES, PLAYERS, AUDIT = "/admin/games/game/", "/admin/players/player/", "/admin/games/staffaction/"
# The boxes whose contents reach past their edge, and are clipped or have to be scrolled to.
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll("#main *")]
    .filter((box) => box.matches("html") || getComputedStyle(box).overflowX !== "visible")
    .filter((box) => box.textContent.trim() && box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.tagName} ${box.className}: ${box.scrollWidth} in ${box.clientWidth}`)"""

# The form is held back, since the next page could otherwise come between the two clicks.
SENT_BY_A_DOUBLE_CLICK = """(button) => {
    let sent = 0;
    button.form.onsubmit = (event) => { sent += 1; event.preventDefault() };
    for (const detail of [1, 2])
        button.dispatchEvent(new MouseEvent("click", { detail, bubbles: true, cancelable: true }));
    return sent;
}"""


@pytest.fixture(scope="module")
def account(server):
    return server.create_admin("operator")


@pytest.fixture
def operator(visit):
    operator = visit()
    yield operator
    operator.context.clear_cookies()


def log_in(page, account):
    page.goto("/admin/")
    page.get_by_label("Username").fill(account[0])
    page.get_by_label("Password").fill(account[1])
    page.get_by_role("button", name="Log in").click()
    expect(page.locator("#health")).to_be_visible()


def search(page, path, typed):
    page.goto(path)
    page.locator("#searchbar").fill(typed)
    page.locator("#searchbar").press("Enter")
    page.wait_for_url("**/?q=*")
    return page.locator("#result_list tbody tr")


def confirm_next(page):
    page.once("dialog", lambda dialog: dialog.accept())


def test_an_operator_watches_ends_and_bans_with_no_error_and_no_outside_request(server, visit, operator, account):
    player, page, asked = visit("Gürültücü"), operator.page, []
    page.on("request", lambda request: asked.append(request.url))
    log_in(page, account)
    expect(page.locator("#health .mark")).to_have_text(["1 up"] * 4)
    page.wait_for_function(f"String({PLOTTED}) === 'true,true,true,true,true'")

    game = player.create()
    page.locator("#live li", has_text="Gürültücü").get_by_role("link").click()
    confirm_next(page)
    page.get_by_role("button", name="End game").click()
    expect(page.locator(".timeline")).to_contain_text("Game ended (admin)")
    page.wait_for_function(f"String({PLOTTED}) === 'true'")
    page.get_by_role("link", name="Replay", exact=True).click()
    expect(page.locator(".viewer .tile").first).to_be_visible()
    assert page.url.startswith(f"{server.url}/replay/{game['id']}")
    page.go_back()

    page.get_by_role("link", name="Gürültücü").click()
    with player.client.stream("GET", "/me/stream", timeout=httpx.Timeout(10)) as stream:
        confirm_next(page)
        page.get_by_role("button", name="Ban", exact=True).click()
        assert b"snapshot" in stream.read()
    expect(page.get_by_role("button", name="Lift the ban")).to_be_visible()
    for section, shown in (("Games", "Gürültücü"), ("Players", "Gürültücü"), ("Audit log", game["id"])):
        page.locator("#nav-sidebar-apps").get_by_role("link", name=section).click()
        expect(page.locator("#result_list")).to_contain_text(shown)
    assert [url for url in asked if not url.startswith((f"{server.url}/", "data:"))] == []


def test_ids_codes_and_names_are_shown_as_they_are_and_find_their_rows(visit, operator, account):
    tag = secrets.token_hex(3)
    player, page = visit(f"ışıl {tag}"), operator.page
    game = player.create()
    player.api("POST", f"/games/{game['id']}/pause")
    log_in(page, account)
    search(page, PLAYERS, f"ISIL {tag}").get_by_role("link").click()
    expect(page.locator("h1 bdi")).to_have_text(f"ışıl {tag} (guest)", use_inner_text=True)
    for typed in (game["id"], game["code"]):
        expect(search(page, GAMES, typed)).to_contain_text([game["code"]])
    page.get_by_role("link", name=game["id"]).click()
    expect(page.locator("h1 bdi")).to_have_text(game["id"], use_inner_text=True)
    expect(page.locator("tr", has_text="Join code")).to_contain_text(game["code"])
    expect(page.get_by_text("The pause ends")).to_be_visible()

    assert page.get_by_role("button", name="Wake").evaluate(SENT_BY_A_DOUBLE_CLICK) == 1
    page.get_by_label("Reason").fill("Stuck")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_label("Reason").press("Enter")
    confirm_next(page)
    page.get_by_label("Reason").press("Enter")
    expect(page.locator(".timeline")).to_contain_text("Game ended (admin)")
    entries = search(page, AUDIT, f"isil {tag}")
    expect(entries.locator(".field-what")).to_have_text(["End game"])
    expect(entries.locator(".field-subject")).to_contain_text(f"ışıl {tag}")
    page.get_by_role("button", name="Filters").press("Enter")
    expect(page.get_by_role("link", name="Lift the ban")).to_be_visible()


def test_every_page_fits_each_screen_and_is_accessible_in_light_and_dark(visit, operator, account):
    player, page = visit("Ş" * 32), operator.page
    game = player.create()

    def check():
        for width, height in ((360, 740), (740, 360), (1280, 800)):
            page.set_viewport_size({"width": width, "height": height})
            # Plots and scroll bars take their new size a moment later.
            with suppress(TimedOut):
                page.wait_for_function(f"({CUT_OFF})().length === 0", timeout=10_000)
            assert page.evaluate(CUT_OFF) == [], (page.url, width)
        for scheme in ("light", "dark"):
            page.evaluate("theme => { Alpine.$data(document.documentElement).adminTheme = theme }", scheme)
            page.wait_for_function("dark => document.documentElement.matches('.dark') === dark", arg=scheme == "dark")
            operator.is_accessible()

    page.goto("/admin/login/")
    page.get_by_label("Username").fill("nobody")
    page.get_by_label("Password").fill("wrong")
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_text("correct username")).to_be_visible()
    check()
    log_in(page, account)
    check()
    page.goto(f"{GAMES}{game['id']}/change/")
    page.get_by_role("button", name="Wake").click()
    expect(page.get_by_text("A worker has been told")).to_be_visible()
    check()
    for path in (GAMES, PLAYERS, f"{PLAYERS}{player.id}/change/", AUDIT, f"{AUDIT}?q=zzz", "/admin/password_change/"):
        page.goto(path)
        check()


def test_the_api_docs_are_accessible_and_a_link_opens_its_route(visit):
    reader = visit()
    # Swagger UI says this of any link with an underscore.
    reader.expected_errors.append("escaping deep link whitespace")
    reader.page.goto("/api/docs#/players/create_guest")
    expect(reader.page.get_by_role("button", name="Try it out")).to_be_visible()
    # The schemas are all drawn alike, and checking every one is slow.
    reader.page.add_style_tag(content=".models [data-index]:not([data-index='0']) { display: none }")
    reader.is_accessible()
