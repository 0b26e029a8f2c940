"""Pausing a game, and ending one that is played alone."""

from playwright.sync_api import expect

from tests.decks import stack
from tests.e2e.browser.scenes import Company, ready_to_finish
from tests.e2e.browser.test_phones import assert_fits


def test_a_pause_is_asked_for_withdrawn_agreed_to_and_ended_with_the_clock_stopped(visit):
    ayla = visit("Ayla", phone=True)
    company = Company(ayla, stack({0: "K1"}, "R5"), turn_seconds=90).show_table()
    ayla.button("Menu").tap()
    ayla.button("Ask for a pause").tap()
    ayla.sees("You have asked for a pause.", ".prompt")
    assert_fits(ayla, ".prompt button")
    ayla.button("Withdraw").press("Enter")
    expect(ayla.page.locator(".prompt button")).to_have_count(0)

    for seat in (1, 2, 3):
        company.api(seat, "POST", "/pause")
        ayla.sees("Pause?", f"[data-seat='{seat}']")
    ayla.sees("3 players would like a pause.", ".prompt")
    ayla.button("Pause").press("Enter")
    ayla.sees("Paused.", ".prompt")
    ayla.is_accessible()
    stopped = ayla.page.locator(".clock progress").get_attribute("value")
    assert float(stopped) == ayla.view()["clock_seconds_left"]
    ayla.tile("K1").tap()
    expect(ayla.button("Discard")).to_be_disabled()

    ayla.button("Play on").press("Enter")
    ayla.sees("The pause is over.", ".prompt")
    expect(ayla.page.locator(".clock progress")).not_to_have_attribute("value", stopped)
    ayla.button("Discard").tap()
    ayla.holds(14)


def test_a_wish_for_a_pause_between_rounds_is_shown_on_the_result_and_agreed_to_there(visit):
    ayla = visit("Ayla", phone=True)
    company = ready_to_finish(ayla, "classic", break_seconds=60).show_table()
    company.move(0, "finish", tile="R6")
    company.api(1, "POST", "/pause")
    ayla.sees("Abdurrahman Çelebioğlu would like a pause.", ".result")
    for seat in (2, 3):
        company.api(seat, "POST", "/pause")
    assert_fits(ayla, ".result [data-key=pause-start]")
    ayla.page.locator(".result").get_by_role("button", name="Pause").tap()
    ayla.sees("Paused.", ".result")


def test_a_pause_between_rounds_is_shown_on_the_result_and_left_out_of_the_replay(visit):
    ayla = visit("Ayla", locale="tr-TR")
    ayla.sit_down(stack({0: "K1"}, "R5"), rules={"turn_limit": 1}, break_seconds=60)
    ayla.button("Menü").click()
    ayla.button("Mola ver").click()
    ayla.button("Devam et").press("Enter")
    ayla.move("discard", tile="K1")
    ayla.sees("Yeni ele kalan", ".result")
    ayla.button("Menü").click()
    ayla.button("Mola ver").click()
    ayla.sees("Mola verildi.", ".result")
    ayla.page.goto(f"/replay/{ayla.game['id']}")
    expect(ayla.page.get_by_role("slider")).to_have_attribute("max", "2")


def test_a_game_against_bots_is_ended_from_the_table_even_while_it_is_paused(visit):
    ayla = visit("Ayla")
    ayla.sit_down(stack({}, "R5"))
    ayla.api("POST", f"/games/{ayla.game['id']}/pause")
    ayla.button("Menu").click()
    ayla.button("Leave the table").click()
    with ayla.page.expect_navigation():
        ayla.button("End the game").press("Enter")
    ayla.page.goto(f"/play/{ayla.game['id']}")
    expect(ayla.page.locator(".result h2")).to_have_text("The match was abandoned")
