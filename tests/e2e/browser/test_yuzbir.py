import pytest
from playwright.sync_api import expect

from games.engine.tiles import without
from tests.decks import SIZES_101, stack
from tests.e2e.browser.scenes import Company, deal_101
from tests.e2e.stack import eventually

# With indicator R5 these are 33 + 36 + 33 = 102 points, the okey standing for K12.
OPENING = [["B10", "B11", "B12"], ["K11", "R6", "K13"], ["R11", "Y11", "K11"]]
REST = ["B13", "K12", "B9", "Y1", "Y3", "Y5", "Y7", "R1", "R3", "K2", "K4", "B6", "R8"]


def sit_down_with(ayla, sets, rest, **others):
    """The first row holds `sets`, apart; the second holds the rest."""
    row = [tile for tiles in sets for tile in (*tiles, None)]
    hand = " ".join(filter(None, row + rest))
    game = ayla.create(stack({0: hand}, "R5", sizes=SIZES_101), variant="101", **others)
    rack = (row + [None] * 15)[:15] + (rest + [None] * 15)[:15]
    ayla.api("PUT", f"/games/{game['id']}/rack", rack=rack)
    ayla.page.goto(f"/play/{game['id']}")


def meld(ayla, number):
    return ayla.page.locator(f"[data-meld='{number}']")


def test_a_hand_is_opened_from_the_rack_then_laid_off_and_swapped(visit):
    ayla = visit("Ayla")
    sit_down_with(ayla, OPENING, REST)
    ayla.tile("Y11").drag_to(ayla.slot(29))
    ayla.will_be_refused(422)
    ayla.button("Open 69/101").click()
    ayla.sees("An opening needs 101 points. You laid 69: 32 short.", ".prompt .refusal")
    ayla.tile("Y11").drag_to(ayla.slot(9))
    expect(ayla.page.locator(".prompt .refusal")).to_have_count(0)
    ayla.button("Open 102/101").press("Enter")
    ayla.holds(13)

    ayla.sees("drag a tile marked + onto its meld", ".prompt")
    ayla.tile("B13").drag_to(meld(ayla, 3))
    ayla.sees("does not extend set 3", ".prompt .refusal")
    expect(ayla.page.locator(".felt .lit")).to_have_attribute("data-meld", "3")
    expect(ayla.page.locator(".prompt .tile").first).to_have_accessible_name("blue 13")
    ayla.tile("B13").drag_to(meld(ayla, 1))
    expect(meld(ayla, 1)).to_have_text("10111213")
    expect(ayla.page.locator(".felt .lit")).to_have_count(0)
    ayla.tile("K12").click()
    meld(ayla, 2).click()
    expect(meld(ayla, 2)).to_have_text("111213")
    ayla.tile("R6").click()
    meld(ayla, 3).click()
    expect(meld(ayla, 3).locator(".wild")).to_be_visible()

    ayla.tile("B9").drag_to(ayla.stack(0))
    ayla.sees("Throwing blue 9 costs 101 points", "dialog[open]")
    ayla.button("Throw it anyway").click()
    ayla.sees("Fine 101", ".seat.bottom")


def test_five_pairs_open_on_a_phone(visit):
    ayla = visit("Ayla", phone=True)
    sit_down_with(ayla, [[tile, tile] for tile in ("Y2", "B4", "K6", "R10", "Y13")], REST[1:])
    ayla.button("Open pairs 5/5").tap()
    expect(ayla.page.locator("[data-laid='0'] .meld")).to_have_count(5)
    assert ayla.fits_the_screen()


def test_scattered_melds_are_lined_up_on_request(visit):
    ayla = visit("Ayla")
    scattered = ["B10", "Y13", "K12", "B11", "R13", "Y12", "B12", "K13", "R12", "Y9", "Y1", "Y3", "Y5", "R1"]
    sit_down_with(ayla, [scattered], ["R3", "K2", "K4", "B6", "R8", "Y7", "K7", "B8"])
    expect(ayla.button("Open 0/101")).to_be_disabled()
    ayla.button("Line up melds").click()
    expect(ayla.button("Open 108/101")).to_be_enabled()


def test_an_okey_is_laid_off_on_the_end_that_the_player_chooses(visit):
    ayla = visit("Ayla")
    sets = [["B10", "B11", "B12"], ["K11", "K12", "K13"], ["R11", "Y11", "K11"]]
    sit_down_with(ayla, sets, ["R6", *REST[1:]])
    ayla.button("Open 102/101").click()
    ayla.holds(13)
    ayla.tile("R6").drag_to(meld(ayla, 1))
    ayla.button("Low end").click()
    expect(meld(ayla, 1)).to_have_text("6101112")


def test_a_taken_tile_that_cannot_be_used_is_given_back(visit):
    ayla = visit("Ayla")
    sit_down_with(ayla, OPENING, REST)
    ayla.move("discard", tile="Y1")
    ayla.page.locator("[data-stack='3'] .ready").click()
    ayla.sees("or give it back", ".prompt")
    ayla.button("Give back").click()
    ayla.sees("Your turn: draw from the pile.", ".prompt")
    ayla.holds(21)


def test_the_copies_that_were_laid_are_the_ones_that_leave_the_rack(visit):
    ayla = visit("Ayla")
    sit_down_with(ayla, OPENING, ["B10", "Y1", "R6", "Y3", "K13", *REST[5:]])
    ayla.holds(22)
    loose = ayla.rack()[15:]
    ayla.button("Open 102/101").click()
    ayla.holds(13)
    assert ayla.rack() == [None] * 15 + loose
    eventually(lambda: ayla.view()["you"]["rack"] == ayla.rack(), what="the rack to be saved")


@pytest.mark.parametrize("by", ["Line up melds", "Sort pairs"])
def test_nine_pairs_are_all_read_though_the_rack_has_no_room_for_every_gap(visit, by):
    ayla = visit("Ayla")
    faces = ["Y1", "B3", "K5", "R7", "Y9", "B11", "K13", "R2", "Y4"]
    sit_down_with(ayla, [[*faces, "B6", "K8", "R10", "Y12"]], faces)
    ayla.button(by).click()
    ayla.button("Open pairs 9/5").click()
    ayla.holds(4)


def test_an_opening_of_21_tiles_is_offered_whatever_it_is_worth(visit):
    ayla = visit("Ayla")
    runs = [[f"{colour}{number}" for number in range(1, 8)] for colour in "YBK"]
    sit_down_with(ayla, runs[:2], [*runs[2], None, "R13"])
    expect(ayla.button("Open with 21 tiles")).to_have_class("win")
    ayla.button("Open with 21 tiles").click()
    ayla.sees("Ayla opened with 21 tiles, worth 84.", ".prompt")


def test_an_opening_glows_only_once_it_holds_the_taken_tile_and_a_returned_tile_is_announced(visit):
    ayla = visit("Ayla")
    pairs = "Y2 Y2, B4 B4, K6 K6, R10 R10, Y13 Y13"
    company = Company(ayla, deal_101({3: "K9", 0: f"{pairs} K9"}, dealer=3), dealer=3, variant="101")
    company.throw(3, "K9")
    rack = [tile for pair in pairs.split(", ") for tile in (*pair.split(), None)]
    rest = without(tuple(ayla.view()["you"]["hand"]), *filter(None, rack), "K9")
    company.api(0, "PUT", "/rack", rack=[*rack, "K9", None, None, *rest, None, None])
    company.show_table().host.stack(3).click()
    ayla.holds(22)
    expect(ayla.button("Open pairs 5/5")).to_be_enabled()
    expect(ayla.button("Open pairs 5/5")).not_to_have_class("win")
    ayla.slot(28).drag_to(ayla.slot(16))
    expect(ayla.button("Open pairs 6/5")).to_have_class("win")
    ayla.button("Give back").click()
    ayla.sees("Ayla gave black 9 back.", ".prompt")


def test_a_throw_shows_as_sent_while_it_is_judged_and_its_question_closes_when_the_turn_has_passed(visit):
    ayla, held = visit("Ayla"), []
    company = Company(ayla, deal_101({0: "R6 Y1"}), variant="101").show_table()
    ayla.page.route("**/moves?dry_run=true", lambda route: held.append(route), times=1)
    ayla.tile("R6").drag_to(ayla.stack(0))
    ayla.sees("Sending your move", ".prompt")
    eventually(lambda: ayla.rack() and held, what="the dry run")[0].continue_()
    expect(ayla.page.get_by_role("dialog")).to_be_visible()
    company.throw(0, "Y1")
    expect(ayla.page.get_by_role("dialog")).to_have_count(0)
