import re
import secrets

from playwright.sync_api import expect

from tests.decks import stack
from tests.e2e.browser.visitor import WINNING

MARKUP = "<img src=x onerror=alert(1)>"
AT_A_TABLE = re.compile("/play/")


def test_one_click_starts_a_game_that_the_lobby_then_offers_to_resume(visit):
    stranger = visit(phone=True)
    policy = stranger.page.goto("/").headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self'; style-src 'self'" in policy
    stranger.button("Play now").tap()
    expect(stranger.page.locator(".rack .tile").first).to_be_visible()
    table = stranger.page.url
    stranger.page.get_by_role("link", name="Lobby").tap()
    resume = stranger.page.get_by_role("link", name="Resume")
    expect(resume).to_be_visible()
    assert stranger.fits_the_screen()
    resume.tap()
    expect(stranger.page).to_have_url(table)


def test_two_browsers_share_a_table_by_its_link_and_a_name_made_of_html_stays_text(visit):
    ayla, friend = visit("Ayla"), visit(phone=True)
    deck = stack({0: "Y12", 1: WINNING.replace("Y12", "")}, "R5")
    game = ayla.create(deck, seats=["me", "open", "open", "bot:easy"], rules={"start_score": 2}, turn_seconds=600)
    ayla.page.goto(f"/play/{game['id']}")
    friend.page.goto(ayla.page.get_by_label("Invite friends").input_value())
    friend.page.get_by_label("Your name").fill(MARKUP)
    friend.page.locator("[data-seat='1']").get_by_role("button").tap()
    ayla.sees(MARKUP, ".chair.right")
    ayla.button("Start with bots").click()

    friend.sees("Ayla is playing", ".prompt")
    expect(friend.page.locator(".seat.left .clock")).to_be_visible()
    ayla.tile("Y12").drag_to(ayla.stack(0))
    friend.button("Take yellow 12").tap()
    expect(ayla.stack(0).locator(".tile")).to_have_count(0)
    friend.button("Finish").tap()
    ayla.sees(f"{MARKUP} won", ".result")
    assert ayla.page.locator("img").count() == 0

    friend.button("Rematch").tap()
    ayla.button("Accept the rematch").click()
    for player in (ayla, friend):
        expect(player.page.locator(".rack .tile").first).to_be_visible()
        expect(player.page.locator(".result")).to_have_count(0)
    expect(ayla.page).to_have_url(friend.page.evaluate("location.href"))


def test_a_spectator_follows_a_public_game_and_a_private_one_is_not_found(visit):
    name = f"Host {secrets.token_hex(3)}"
    host, stranger = visit(name), visit()
    private = host.create()
    host.create(stack({0: "K1"}, "R5"), visibility="public", bot_delay_ms=60_000)
    stranger.page.goto("/")
    stranger.page.locator("li", has_text=name).get_by_role("link", name="Watch").click()
    stranger.sees(f"{name} is playing", ".prompt")
    host.move("discard", tile="K1")
    expect(stranger.stack(0).locator(".tile")).to_have_accessible_name("black 1")
    expect(stranger.page.locator(".rack")).to_have_count(0)

    stranger.will_be_refused(404)
    stranger.page.goto(f"/play/{private['id']}")
    stranger.sees("it is private and needs its code")


def test_a_search_ends_at_the_table_that_it_finds(visit):
    ayla = visit("Ayla")
    ayla.page.goto("/")
    ayla.button("Find a match").click()
    ayla.page.get_by_role("combobox", name="Game").select_option("101 with partners")
    ayla.page.get_by_label("Wait for three people").check()
    ayla.button("Search").click()
    ayla.sees("Looking for players", "dialog[open]")
    for name in ("Bora", "Cem", "Defne"):
        token = ayla.api("POST", "/auth/guest", name=name)["token"]
        wish = {"variant": "101", "rules": {"teams": True}, "bots_after_seconds": None}
        ayla.client.post("/matchmaking", json=wish, headers={"Authorization": f"Bearer {token}"}).raise_for_status()
    expect(ayla.page).to_have_url(AT_A_TABLE)
    ayla.sees("Defne", ".felt")


def test_a_guest_registers_and_logs_in_on_another_device(visit):
    username, password = f"ayşe{secrets.token_hex(3)}", "demli bir çay lütfen"
    guest, phone = visit("Ayla"), visit(phone=True)

    def submit(visitor, password):
        visitor.page.get_by_label("Username").fill(username)
        visitor.page.get_by_label("Password").fill(password)
        visitor.page.keyboard.press("Enter")

    guest.will_be_refused(400)
    guest.page.goto("/")
    guest.button("Ayla").click()
    guest.button("Register").click()
    submit(guest, "short")
    guest.sees("at least 8 characters", "dialog[open]")
    submit(guest, password)
    guest.button("I have saved it").click()
    expect(guest.page.get_by_role("dialog")).to_have_count(0)

    phone.will_be_refused(401)
    phone.page.goto("/")
    phone.button("Log in").tap()
    submit(phone, "not the password")
    phone.sees("The username or the password is wrong", "dialog[open]")
    submit(phone, password)
    expect(phone.button("Ayla")).to_be_visible()


def test_a_section_opens_at_its_top(visit):
    reader = visit(phone=True)
    reader.page.goto("/")
    reader.page.locator("footer").scroll_into_view_if_needed()
    reader.page.evaluate("location.hash = '#/how'")
    reader.sees("How to play", "h1")
    assert reader.page.evaluate("scrollY") == 0


def test_the_language_follows_the_browser_until_it_is_switched(visit):
    reader = visit(locale="tr-TR")
    reader.page.goto("/#/how")
    reader.sees("Nasıl oynanır", "h1")
    reader.page.locator(".language").click()
    reader.sees("How to play", "h1")
    expect(reader.page.locator("html")).to_have_attribute("lang", "en")
