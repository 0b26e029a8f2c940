import re

import pytest
from playwright.sync_api import expect

from tests.decks import stack
from tests.e2e.browser.visitor import ONE_AWAY, WINNING, one_away
from tests.e2e.stack import eventually

PILE_READY = ".pile.ready"


def assert_won(ayla):
    ayla.sees("Ayla finished the round", ".result")
    expect(ayla.page.locator(".winning-hand .tile")).to_have_count(15)
    expect(ayla.page.locator(".result .line")).to_have_text(["Runs and groups −2"] * 3)


def test_a_round_is_played_to_a_finish_by_clicks(visit):
    ayla = visit("Ayla")
    ayla.sit_down(one_away(), break_seconds=60)
    expect(ayla.button("Discard")).to_be_disabled()
    ayla.tile("K1").click()
    expect(ayla.button("Finish")).to_be_disabled()
    ayla.button("Discard").click()
    ayla.page.locator(PILE_READY).click()
    expect(ayla.tile("B13").locator(".finishing")).to_be_visible()
    ayla.tile("B13").click()
    ayla.button("Finish").click()
    assert_won(ayla)
    ayla.page.reload()
    assert_won(ayla)


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_a_round_is_played_to_a_finish_by_dragging(visit, phone):
    ayla = visit("Ayla", phone=phone)
    ayla.sit_down(one_away(), break_seconds=60)
    drag = ayla.swipe if phone else lambda source, target: source.drag_to(target)
    drag(ayla.tile("B1"), ayla.slot(29))
    expect(ayla.slot(29)).to_have_accessible_name("blue 1")
    drag(ayla.tile("K1"), ayla.stack(0))
    drag(ayla.page.locator(PILE_READY), ayla.slot(27))
    expect(ayla.slot(27).locator(".tile")).to_be_visible()
    expect(ayla.button("Finish")).to_be_enabled()
    drag(ayla.tile("B13"), ayla.button("Drop to finish"))
    assert_won(ayla)


def test_a_round_is_played_to_a_finish_by_taps_on_a_phone(visit):
    ayla = visit("Ayla", phone=True)
    ayla.sit_down(one_away(), break_seconds=60)
    ayla.tile("B1").tap()
    ayla.slot(29).tap()
    expect(ayla.slot(29)).to_have_accessible_name("blue 1")
    ayla.tile("K1").tap()
    ayla.stack(0).tap()
    ayla.page.locator(PILE_READY).tap()
    ayla.holds(15)
    ayla.tile("B13").tap()
    assert ayla.fits_the_screen()
    ayla.button("Finish").tap()
    assert_won(ayla)


def test_a_round_is_played_to_a_finish_from_the_keyboard(visit):
    ayla = visit("Ayla")
    ayla.sit_down(one_away(), break_seconds=60)
    press = ayla.page.keyboard.press
    first, second = ayla.rack()[:2]
    ayla.slot(0).focus()
    press("Shift+ArrowRight")
    assert ayla.rack()[:2] == [second, first]
    for _ in range((ayla.rack().index("K1") - 1) % 30):
        press("ArrowRight")
    press("Enter")
    press("x")
    expect(ayla.page.locator(PILE_READY)).to_be_visible()
    press("d")
    expect(ayla.button("Finish")).to_be_enabled()
    ayla.tile("B13").press("Enter")
    press("f")
    assert_won(ayla)


def test_throwing_a_winning_tile_asks_first_and_a_won_match_offers_a_rematch(visit):
    ayla = visit("Ayla")
    ayla.sit_down(stack({0: WINNING}, "R5"), rules={"start_score": 2})
    ayla.tile("B13").drag_to(ayla.stack(0))
    ayla.page.get_by_role("dialog").get_by_role("button", name="Finish").click()
    ayla.sees("You won!", ".result")
    ayla.button("Rematch").click()
    expect(ayla.page).not_to_have_url(re.compile(ayla.game["id"]))
    expect(ayla.page.locator(".rack")).to_be_visible()


def test_the_indicator_is_offered_only_while_it_may_be_shown(visit):
    ayla = visit("Ayla")
    ayla.sit_down(stack({0: "R5 R6 J"}, "R5"))
    expect(ayla.page.locator(".rack .wild")).to_have_accessible_name("red 6 (okey)")
    expect(ayla.tile("J")).to_have_text("")
    ayla.sees("You hold the indicator's twin. Show it before you throw.", ".prompt")
    expect(ayla.page.locator(".okey .tile")).to_have_accessible_name("red 6 (okey)")
    ayla.button("Show indicator").click()
    expect(ayla.page.locator(".plate .score")).to_have_text(["20", "19", "19", "19"])
    expect(ayla.button("Show indicator")).to_have_count(0)


def test_the_menu_opens_how_to_play_beside_the_game(visit):
    ayla = visit("Ayla")
    ayla.sit_down(one_away())
    ayla.button("Menu").click()
    expect(ayla.page.get_by_role("link", name="How to play")).to_have_attribute("href", "/#/how")
    expect(ayla.page.get_by_role("link", name="How to play")).to_have_attribute("target", "_blank")


def test_a_sorted_and_rearranged_rack_survives_a_reload(visit):
    ayla = visit("Ayla")
    ayla.sit_down(stack({0: "K1 B7 Y3 K1 B7 Y3"}, "R5"))
    ayla.button("Sort pairs").click()
    eventually(lambda: ayla.rack()[0] == ayla.rack()[1], what="a pair at the front")
    free = ayla.rack().index(None)
    ayla.slot(0).click()
    ayla.slot(free).click()
    arranged = ayla.rack()
    assert arranged[0] is None
    eventually(lambda: ayla.view()["you"]["rack"] == arranged, what="the rack to be saved")
    ayla.page.reload()
    ayla.holds(15)
    assert ayla.rack() == arranged


def test_a_hint_selects_its_tile_and_a_refusal_is_shown_in_words(visit):
    ayla = visit("Ayla", locale="tr-TR")
    ayla.sit_down(stack({0: WINNING}, "R5"))
    ayla.button("İpucu").click()
    ayla.sees("mavi 13 ile bitir", ".prompt")
    expect(ayla.tile("B13")).to_have_attribute("aria-pressed", "true")
    ayla.will_be_refused(409)
    ayla.page.keyboard.press("d")
    ayla.sees("Zaten taş çektin", ".prompt")


def test_a_dropped_connection_resumes_in_place(visit):
    ayla = visit("Ayla")
    ayla.sit_down(one_away())
    ayla.expected_errors.append("ERR_INTERNET_DISCONNECTED")
    ayla.context.set_offline(True)
    ayla.sees("Reconnecting", ".prompt")
    ayla.move("discard", tile="K1")
    ayla.context.set_offline(False)
    expect(ayla.page.locator(PILE_READY)).to_be_visible()
    ayla.holds(14)


def test_partners_share_a_score_line_and_an_okey_finish_takes_the_pot(visit):
    ayla = visit("Ayla")
    deck = stack({0: ONE_AWAY.replace("B13 K1", "Y13 R6")}, "R5")
    ayla.sit_down(deck, variant="partnership", rules={"pot_growth": 3}, break_seconds=60)
    expect(ayla.page.locator(".pot")).to_have_text("3")
    ayla.sees("Team A", ".seat.top")
    ayla.button("Finish").click()
    expect(ayla.page.locator(".result .line")).to_have_text(
        ["The pot +3", "Runs and groups: −2 × 2 (okey finish) = −4"]
    )
    expect(ayla.page.locator(".result .total")).to_have_text(["23", "16"])


def test_a_player_who_left_is_offered_their_seat_back(visit):
    ayla = visit("Ayla")
    ayla.sit_down(stack({}, "R5"), bot_delay_ms=60_000)
    ayla.button("Menu").click()
    ayla.button("Leave the table").click()
    ayla.sees("the game ends in 10 minutes unless you come back", "dialog[open]")
    ayla.button("Leave").click()
    ayla.page.get_by_role("link", name="Resume").click()
    ayla.sees("A bot is playing for you", ".prompt")
    ayla.button("I am back").click()
    ayla.sees("Throw a tile", ".prompt")
