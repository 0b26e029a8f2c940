"""The table and the viewer say why: of fines, scores, house rules, ties and forfeits."""

import re

import pytest
from playwright.sync_api import expect

from tests.decks import stack
from tests.e2e.browser.scenes import Company, deal_101, rated_match_up_to_its_finish, ready_to_finish, runs_of
from tests.e2e.browser.visitor import WINNING

OPENING = "B9 B10 B11 B12 B13, K12 R12 Y12, Y4 Y5 Y6"
FOUR_PAIRS = "R1 R1, R2 R2, R3 R3, R4 R4"


def lines(visitor, name):
    return visitor.page.locator(".own", has_text=name).locator(".line")


def open_at_the_last(visitor, company, type):
    events = company.api(0, "GET", "/events")["results"]
    visitor.page.goto(f"/replay/{company.id}?at={[each for each in events if each['type'] == type][-1]['seq']}")


def test_a_fined_throw_names_and_lights_the_run_that_it_fits_before_and_after_and_in_the_viewer(visit):
    ayla = visit("Ayla")
    company = Company(ayla, deal_101({3: f"{OPENING} K1", 0: "B8"}, dealer=3), dealer=3, variant="101").show_table()
    company.lay(3, OPENING)
    ayla.sees("Cem opened with 106 points.", ".prompt")
    company.throw(3, "K1")
    ayla.page.locator(".pile.ready").click()
    ayla.holds(22)
    ayla.tile("B8").drag_to(ayla.stack(0))
    ayla.sees("Throwing blue 8 costs 101 points, because it fits blue 9–13 on the table. That holds even", "dialog")
    lit = ayla.page.locator(".felt .lit")
    expect(lit).to_have_attribute("data-meld", "1")
    ayla.is_accessible()
    ayla.button("Keep it").click()
    expect(lit).to_have_count(0)
    ayla.button("Discard").click()
    ayla.button("Throw it anyway").click()
    ayla.sees("Ayla is fined 101: blue 8 fits blue 9–13.", ".prompt")
    expect(lit).to_have_attribute("data-meld", "1")

    fined = ayla.view()["seq"]
    company.play_the_round_out()
    ayla.page.goto(f"/replay/{company.id}?at={fined}")
    ayla.sees("Ayla is fined 101: blue 8 fits blue 9–13.", ".caption")
    expect(lit).to_have_attribute("data-meld", "1")


def test_a_fine_for_freeing_an_okey_is_explained_and_spares_a_player_who_has_not_opened(visit):
    ayla = visit("Ayla")
    opening = OPENING.replace("B11", "R6")
    deck = deal_101({3: f"{opening} K1", 0: f"B11 B11 B8 {runs_of('K')} R9 R10 R11"}, dealer=3)
    rules = {"swap_fine": True, "playable_fine": "opened"}

    def throw(tile, *, opened):
        company = Company(ayla, deck, dealer=3, variant="101", rules=rules)
        company.lay(3, opening)
        company.throw(3, "K1")
        company.draw(0)
        if opened:
            company.lay(0, f"{runs_of('K')}, R9 R10 R11")
        company.show_table()
        ayla.tile(tile).drag_to(ayla.stack(0))

    throw("B11", opened=False)
    ayla.sees("is playing", ".prompt")
    assert ayla.view()["seats"][0]["fines"] == 0

    throw("B11", opened=True)
    fits = "costs 101 points, because it fits blue 9–13 with an okey on the table."
    reason = ayla.page.locator(".fitting + p")
    expect(reason).to_have_text(
        f"Throwing blue 11 {fits} At this table, a tile that would free an okey counts as playable."
    )
    ayla.button("Keep it").click()
    ayla.tile("B8").drag_to(ayla.stack(0))
    expect(reason).to_have_text(f"Throwing blue 8 {fits}")


@pytest.mark.parametrize(
    ("locale", "needs", "giving_back", "returned", "fed", "reasons"),
    [
        (
            "en-GB",
            ["To open: 81 points or 4 pairs", "To open: 107 points or 4 pairs"],
            "giving black 1 back costs 101 points",
            "Ayla is fined 101 for giving black 1 back.",
            "Ayla is fined 101: Abdurrahman Çelebioğlu opened with their yellow 6.",
            "Fines (tile given back, threw an opening tile) +202",
        ),
        (
            "tr-TR",
            ["Açmak için: 81 puan ya da 4 çift", "Açmak için: 107 puan ya da 4 çift"],
            "(siyah 1) geri vermenin cezası 101 puan",
            "Ayla aldığı taşı (siyah 1) geri verdiği için 101 ceza aldı.",
            "Ayla 101 ceza aldı: Abdurrahman Çelebioğlu onun attığı sarı 6 ile açtı.",
            "Cezalar (taşı geri verdi, attığı taşla açıldı) +202",
        ),
    ],
    ids=["en", "tr"],
)
def test_the_house_fines_and_opening_needs_are_told(visit, locale, needs, giving_back, returned, fed, reasons):
    ayla = visit("Ayla", locale=locale)
    rules = {"return_fine": True, "feeding_fine": True, "playable_fine": "never", "escalating": True}
    rules |= {"opening_points": 81, "opening_pairs": 4}
    deck = deal_101({3: "K1", 0: "Y6", 1: OPENING.removesuffix(" Y6")}, dealer=3)
    company = Company(ayla, deck, dealer=3, variant="101", rules=rules, break_seconds=60).show_table()
    ayla.sees(needs[0], ".needs")
    company.throw(3, "K1")
    ayla.page.locator("[data-stack='3'] .ready").click()
    ayla.page.locator("[data-key=b]").click()
    ayla.sees(giving_back, "dialog")
    ayla.page.locator("dialog .row button").last.click()
    ayla.sees(returned, ".prompt")
    company.draw(0)
    company.throw(0, "Y6")
    company.move(1, "draw", source="discard")
    company.lay(1, OPENING)
    ayla.sees(fed, ".prompt")
    ayla.sees(needs[1], ".needs")
    company.play_the_round_out()
    expect(lines(ayla, "Ayla").last).to_have_text(reasons)
    open_at_the_last(ayla, company, "tiles_melded")
    ayla.sees(needs[1], ".needs")
    ayla.page.get_by_role("button", name=re.compile("^(Rules|Kurallar)$")).click()
    expect(ayla.page.locator("dialog dd", has_text="81")).to_be_visible()


@pytest.mark.parametrize(
    ("okey_in_hand", "left"),
    [
        ("multiplied", "(65 + 101 for okeys) × 2 (opened with pairs) × 2 (okey finish) = +664"),
        ("flat", "65 × 2 (opened with pairs) × 2 (okey finish) + 101 for okeys = +361"),
    ],
)
def test_a_result_shows_its_arithmetic_and_each_partners_own_lines(visit, okey_in_hand, left):
    ayla = visit("Ayla")
    going_out = runs_of("B", "K").replace("B4", "B3 B4")
    hands = {1: f"{FOUR_PAIRS} R7 R7 R6 Y1 Y1 Y2 Y3 Y4 Y8 Y10 Y11 Y12 Y13 R13", 2: going_out}
    rules = {"teams": True, "okey_in_hand": okey_in_hand, "score_limit": 500}
    company = Company(ayla, deal_101(hands, "R6", dealer=1), dealer=1, variant="101", rules=rules)
    company.lay(1, f"{FOUR_PAIRS}, R7 R7")
    company.throw(1, "R13")
    company.draw(2)
    company.lay(2, going_out)
    company.throw(2, "R6")
    company.show_table()
    expect(lines(ayla, "Müzeyyen")).to_have_text(["Went out: −101 × 2 (okey finish) = −202"])
    expect(ayla.page.locator(".own", has_text="Ayla").locator(".lines")).to_have_text("Hand not counted")
    expect(lines(ayla, "Abdurrahman")).to_have_text([f"Tiles left: {left}"])
    expect(lines(ayla, "Cem")).to_have_text(["Never opened: 202 × 2 (okey finish) = +404"])
    ayla.sees("A total has reached 500.", ".result")


@pytest.mark.parametrize(
    ("rules", "line", "score"),
    [
        ({"stop_at_zero": False, "max_rounds": 3}, "= −8", "−3"),
        ({"max_rounds": 3}, "+ 3 (it can fall no further) = −5", "0"),
    ],
    ids=["below zero", "stopping at zero"],
)
def test_a_red_indicator_is_shown_to_double_a_finish(visit, rules, line, score):
    ayla = visit("Ayla")
    rules = {"red_black_double": True, "start_score": 5, **rules}
    ready_to_finish(ayla, "classic", rules=rules, break_seconds=60).show_table()
    ayla.sees("Round 1 of 3", "#top")
    ayla.sees("Indicator ×2", ".middle")
    ayla.button("Finish").click()
    doubled = "Runs and groups: −2 × 2 (okey finish) × 2 (red or black indicator)"
    expect(lines(ayla, "Cem")).to_have_text([f"{doubled} {line}"])
    expect(ayla.page.locator(".seat.left .score")).to_have_text(score)


def test_a_late_show_is_offered_after_the_draw(visit):
    ayla = visit("Ayla")
    company = Company(ayla, stack({3: "K1", 0: "R5"}, "R5", dealer=3), dealer=3, rules={"late_show": True})
    company.throw(3, "K1")
    company.draw(0)
    company.show_table()
    ayla.sees("Show it before you throw.", ".prompt")
    ayla.button("Show indicator").click()
    ayla.sees("Ayla showed the indicator.", ".prompt")


def test_a_void_round_makes_the_match_one_round_longer(visit):
    ayla = visit("Ayla")
    hands = {seat: ", ".join(f"{colour}{n} {colour}{n}" for n in range(7, 12)) for seat, colour in enumerate("YBKR")}
    deck = deal_101({seat: f"{hand} Y{1 + seat}" for seat, hand in hands.items()})
    company = Company(ayla, deck, variant="101", break_seconds=0).show_table()
    ayla.sees("Round 1 of 11", "#top")
    for seat, pairs in hands.items():
        if seat:
            company.throw(seat - 1, f"Y{seat}")
            company.draw(seat)
        company.lay(seat, pairs)
    ayla.sees("Round 2 of 12", "#top")
    company.play_the_round_out()
    ayla.page.goto(f"/replay/{company.id}?round=2")
    ayla.sees("Round 2 of 12", "#top")


def test_a_draw_and_a_shared_first_place_are_no_win(visit):
    ayla = visit("Ayla")
    ayla.sit_down(stack({0: "K1"}, "R5"), rules={"turn_limit": 1, "max_rounds": 1})
    ayla.move("discard", tile="K1")
    expect(ayla.page.locator(".result h2")).to_have_text("A draw")

    decks = [stack({0: WINNING}, "R5"), stack({1: WINNING}, "R5", dealer=1)]
    ayla.sit_down(*decks, rules={"max_rounds": 2}, break_seconds=0)
    ayla.move("finish", tile="B13")
    expect(ayla.page.locator(".result h2")).to_have_text("You share first place with Demli")


def test_leaving_a_rated_match_warns_and_a_win_by_the_stand_in_reads_as_a_forfeit(visit):
    ayla = visit()
    game, account, _ = rated_match_up_to_its_finish(ayla.client)
    ayla.keep(account)
    ayla.page.goto(f"/play/{game}")
    ayla.page.wait_for_selector(".rack")
    ayla.page.once("dialog", lambda warning: warning.dismiss())
    with ayla.page.expect_event("dialog"):
        ayla.page.locator(".brand").click(no_wait_after=True)
    ayla.button("Menu").click()
    ayla.button("Leave the table").click()
    ayla.sees("you forfeit: you are rated last", "dialog[open]")
    with ayla.page.expect_navigation():
        ayla.button("Leave all the same").press("Enter")
    ayla.page.goto(f"/play/{game}")
    expect(ayla.page.locator(".result h2")).to_have_text("You forfeited the match")
    ayla.sees("Forfeit: rated last", ".winner")
