"""The lists of games, in the lobby and on a player's page."""

from playwright.sync_api import expect

from games.tables.allowances import MAX_UNFINISHED
from tests.decks import stack
from tests.e2e.browser.visitor import EASY_BOTS, WINNING, Visitor
from tests.e2e.stack import Stack


def test_a_list_goes_on_and_the_opponents_filter_reaches_recent_games(visit):
    ayla, bora = visit("Ayla"), visit("Bora")
    for seats in [["me", "open", "bot:easy", "bot:easy"]] + [EASY_BOTS] * 26:
        game = ayla.create(stack({0: WINNING}, "R5"), seats=seats, rules={"start_score": 2})
        if "open" in seats:
            bora.api("POST", "/games/join", code=game["code"])
        ayla.move("finish", tile="B13")
    ayla.page.goto("/")
    own = ayla.page.locator(".list-own")
    for shown in range(4, 27, 4):
        expect(own.locator("li")).to_have_count(shown)
        own.get_by_role("button", name="Show more").press("Enter")
    expect(own.locator("li")).to_have_count(27)
    expect(own.get_by_role("button", name="Show more")).to_have_count(0)

    ayla.page.goto(f"/#/player/{ayla.id}")
    expect(ayla.page.locator(".games li")).to_have_count(8)
    ayla.page.get_by_role("link", name="People").click()
    expect(ayla.page.locator(".games li")).to_contain_text(["Bora"])
    expect(ayla.page.locator(".games li")).to_have_count(1)


def test_a_draw_is_listed_as_one_and_stars_nobody(visit):
    ayla = visit("Ayla")
    game = ayla.create(rules={"max_rounds": 1, "turn_limit": 1, "show": False})
    ayla.move("discard", tile=game["you"]["hand"][0])
    ayla.page.goto(f"/#/player/{ayla.id}")
    expect(ayla.page.locator(".games .tag")).to_have_text("Draw")
    expect(ayla.page.locator(".won")).to_have_count(0)
    ayla.sees("Matches1Matches won0", ".figures")


def test_a_left_bot_game_says_that_it_ends_and_stays_listed_when_it_has(visit):
    ayla = visit("Ayla")
    ayla.create(bot_delay_ms=60_000)
    ayla.page.goto("/")
    expect(ayla.button("End")).to_be_visible()
    expect(ayla.page.locator(".absence")).to_have_count(0)
    ayla.api("POST", f"/games/{ayla.game['id']}/leave")
    ayla.page.reload()
    ayla.sees("The game ends within 10 minutes", ".resume")
    ayla.button("End").click()
    ayla.button("End the game").click()
    ayla.sees("Not finished", ".list-own")
    expect(ayla.page.locator(".resume")).to_have_count(0)
    ayla.page.locator(".list-own").get_by_role("link", name="Replay").click()
    expect(ayla.page.locator(".felt")).to_be_visible()


def test_at_the_limit_of_unfinished_games_one_can_be_ended_for_a_new_one(browser):
    with Stack(env={"OKEY_RATE_LIMITS": "on"}) as server:
        ayla = Visitor(browser.new_page(base_url=server.url, locale="tr-TR"), server.url, "Ayla")
        ayla.will_be_refused(429)
        for _ in range(MAX_UNFINISHED):
            ayla.create()
        ayla.page.goto("/")
        expect(ayla.button("Bitir")).to_have_count(MAX_UNFINISHED)
        ayla.button("Hemen oyna").click()
        ayla.sees(f"Bitmemiş {MAX_UNFINISHED} oyunun var. Birini bitir", "#toast")
        ayla.button("Bitir").last.click()
        ayla.button("Oyunu bitir").press("Enter")
        expect(ayla.button("Bitir")).to_have_count(MAX_UNFINISHED - 1)
        ayla.button("Hemen oyna").click()
        expect(ayla.page.locator(".rack")).to_be_visible()
        ayla.page.close()
    assert ayla.errors == []
