from playwright.sync_api import expect

from tests.decks import SIZES_101, stack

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
    ayla.sees("not enough to open", "#toast")
    ayla.tile("Y11").drag_to(ayla.slot(9))
    ayla.button("Open 102/101").click()
    ayla.holds(13)

    ayla.tile("B13").drag_to(meld(ayla, 1))
    expect(meld(ayla, 1)).to_have_text("10111213")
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
