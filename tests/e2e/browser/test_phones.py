"""The table and the viewer on phones, measured by layout.js."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine.options import VARIANTS
from tests.decks import stack
from tests.e2e.browser.scenes import TEN_PAIRS, Company, crowded_101, deal_101, go_out_of_crowded_101, ready_to_finish

SIDEWAYS = [(667, 331), (740, 360), (844, 390), (932, 430)]
UPRIGHT = [(320, 520), (360, 640), (390, 760), (430, 932)]
LARGER = [(820, 1180), (1280, 800)]
MEASURE = f"""async () => {{
    {Path(__file__).with_name("layout.js").read_text("utf-8")}
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    return layoutFaults();
}}"""
BOXES = """() => [...document.querySelectorAll(".slot, .actions button, .stack, .pile, .prompt")]
    .map((element) => element.getBoundingClientRect().toJSON())"""


def assert_fits(visitor, showing):
    visitor.page.wait_for_selector(showing)
    faults = {}
    for width, height in SIDEWAYS + UPRIGHT + LARGER:
        visitor.page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = visitor.page.evaluate(MEASURE)
    assert {size: found for size, found in faults.items() if found} == {}


@pytest.mark.parametrize("locale", ["en-GB", "tr-TR"])
def test_101_fits_with_22_tiles_and_22_melds_at_the_table_in_its_result_and_in_the_viewer(visit, locale):
    ayla = visit("Ayla", phone=True, locale=locale)
    company = crowded_101(ayla, rules={"teams": True, "rounds": 1}, hints=True, turn_seconds=600).show_table()
    ayla.holds(22)
    expect(ayla.page.locator(".meld")).to_have_count(22)
    assert_fits(ayla, ".rack")
    crowded = ayla.view()["seq"]
    go_out_of_crowded_101(company)
    assert_fits(ayla, ".result")

    ayla.page.goto(f"/replay/{company.id}?at={crowded}")
    assert_fits(ayla, ".meld")
    ayla.page.keyboard.press("Home")
    expect(ayla.page.locator(".hand .tile")).to_have_count(22 + 3 * 21)
    assert_fits(ayla, ".felt")
    ayla.page.keyboard.press("End")
    assert_fits(ayla, ".result")


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "101"])
def test_the_classic_family_fits_at_the_table_in_its_result_and_in_the_viewer(visit, variant):
    ayla = visit("Ayla", phone=True)
    rules = {"red_black_double": variant == "canak"}
    company = ready_to_finish(ayla, variant, rules=rules, hints=True, turn_seconds=600, break_seconds=60).show_table()
    assert_fits(ayla, ".finish")
    before = ayla.view()["seq"]
    company.move(0, "finish", tile="R6")
    assert_fits(ayla, ".result")
    ayla.page.goto(f"/replay/{company.id}?at={before}")
    assert_fits(ayla, ".hand.open")


def test_the_longest_prompts_fit_beside_their_buttons(visit):
    ayla = visit("Ayla", phone=True, locale="tr-TR")
    company = Company(ayla, stack({0: "R5 R6 J"}, "R5")).show_table()
    company.api(1, "POST", "/pause")
    assert_fits(ayla, ".prompt [data-key=s]")
    Company(
        ayla, deal_101({0: TEN_PAIRS.replace("R7 R7, R8 R8, R9 R9", "B7 B7, K8 K8, Y9 Y9")}), variant="101", hints=True
    ).show_table()
    ayla.button("İpucu").tap()
    assert_fits(ayla, ".prompt:has-text('İpucu')")


def test_a_spectators_table_fits(visit):
    ayla, watcher = visit("Ayla"), visit(phone=True)
    company = crowded_101(ayla)
    watcher.page.goto(f"/play/{company.id}?code={ayla.game['watch_code']}")
    assert_fits(watcher, ".meld")


def test_the_measure_finds_a_covered_number_and_a_page_that_scrolls(visit):
    ayla = visit("Ayla", phone=True)
    ready_to_finish(ayla, "classic").show_table()
    ayla.page.locator(".corner.top .count").evaluate("count => { count.style.translate = '-130% -6px' }")
    ayla.page.locator(".actions").evaluate("actions => { actions.style.translate = '0 50px' }")
    faults = " ".join(ayla.page.evaluate(MEASURE))
    assert [
        part for part in ("12 is covered", "overlaps", "the page scrolls", "off the screen") if part not in faults
    ] == []


@pytest.mark.parametrize("size", [SIDEWAYS[0], UPRIGHT[0]], ids=["sideways", "upright"])
def test_nothing_moves_during_a_turn_and_a_double_tap_makes_one_move(visit, size):
    ayla = visit("Ayla", phone=True)
    ayla.page.set_viewport_size({"width": size[0], "height": size[1]})
    faces = "Y1 B3 K5 R7 Y9 B11 K13 R2"
    company = Company(
        ayla, deal_101({3: "B8", 0: f"{faces} {faces} B6 K8 R10 Y12 B1"}, "K1", dealer=3), dealer=3, variant="101"
    )
    company.show_table()
    boxes = ayla.page.evaluate(BOXES)

    def then(count):
        ayla.holds(count)
        expect(ayla.page.locator(".prompt .mine:not(.sending)")).to_be_visible()
        assert ayla.page.evaluate(BOXES) == boxes

    company.throw(3, "B8")
    ayla.double_tap(ayla.page.locator(".pile.ready"))
    then(22)
    ayla.button("Line up melds").tap()
    then(22)
    ayla.tile("K1").tap()
    ayla.double_tap(ayla.button("Open pairs 8/5"))
    then(6)
    events = company.api(0, "GET", "/events")["results"]
    assert [event["type"] for event in events[-3:]] == ["tile_discarded", "tile_drawn", "tiles_melded"]


def test_a_double_tap_does_not_answer_the_question_that_its_first_half_opened(visit):
    ayla = visit("Ayla", phone=True)
    ready_to_finish(ayla, "classic").show_table()
    ayla.tile("Y13").tap()
    # Wherever the dialog's button lies on some phone, here it lies under the finger.
    ayla.page.evaluate("""() => new MutationObserver(() => {
        const answer = document.querySelector("dialog .primary");
        if (answer) Object.assign(answer.style, { position: "fixed", inset: 0 });
    }).observe(document.body, { childList: true })""")
    ayla.double_tap(ayla.button("Discard"))
    expect(ayla.page.get_by_role("dialog")).to_be_visible()
    assert ayla.view()["round"]["turn"] == 0


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_axe_finds_nothing_serious_at_the_table_or_in_the_viewer(visit, phone):
    ayla = visit("Ayla", phone=phone)
    ready_to_finish(ayla, "canak", turn_seconds=600).show_table()
    ayla.is_accessible()
    company = crowded_101(ayla, rules={"teams": True, "rounds": 1}).show_table()
    ayla.is_accessible()
    ayla.button("Menu").click()
    ayla.is_accessible()
    ayla.page.keyboard.press("Escape")
    crowded = ayla.view()["seq"]
    go_out_of_crowded_101(company)
    ayla.sees("You won!", ".result")
    ayla.is_accessible()
    ayla.page.goto(f"/replay/{company.id}?at={crowded}")
    ayla.page.wait_for_selector(".meld")
    ayla.is_accessible()
