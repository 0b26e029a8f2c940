import re

from django.core.management import call_command
from playwright.sync_api import expect

from tests.decks import stack
from tests.e2e.browser.scenes import crowded_101
from tests.e2e.browser.test_phones import MEASURE
from tests.e2e.browser.visitor import WINNING
from tests.e2e.stack import CHECKOUT

OPEN_TILES = ".hand.open .tile"


def play_two_rounds(ayla):
    """Ayla passes up a finish with the okey, and the next bot finishes; in the second round it finishes at once."""
    bots_hand = "R1 R2 R3 K7 K8 K9 B4 B5 B6 Y4 Y5 Y6 Y7 K13"
    first = stack({0: WINNING.replace("B13", "R6"), 1: bots_hand}, "R5", pile="Y8")
    ayla.create(first, stack({1: WINNING}, "R5", dealer=1), rules={"max_rounds": 2}, break_seconds=0)
    ayla.move("discard", tile="B3")
    return ayla.wait_for_the_end()


def test_a_replay_is_scrubbed_stepped_played_and_shared(visit):
    ayla, friend = visit("Ayla"), visit(phone=True)
    game = play_two_rounds(ayla)
    ayla.page.goto(f"/play/{game['id']}")
    ayla.page.get_by_role("link", name="Watch the replay").click()
    ayla.sees("Round 1 is dealt. Ayla starts.", ".caption")
    expect(ayla.page.locator(OPEN_TILES)).to_have_count(15 + 3 * 14)
    expect(ayla.page.locator(".plot .series")).to_have_count(4 + 4)

    ayla.page.keyboard.press("ArrowRight")
    ayla.sees("Ayla threw blue 3.", ".caption")
    timeline = ayla.page.get_by_role("slider")
    timeline.fill(timeline.get_attribute("max"))
    ayla.sees("Demli finished the round", ".result")
    ayla.page.get_by_role("combobox", name="Round").select_option("Round 2")
    expect(ayla.page.locator(".plate .score")).to_have_text(["18", "20", "18", "18"])
    ayla.page.get_by_role("combobox", name="Speed").select_option("8×")
    ayla.button("Play").click()
    ayla.sees("Demli won", ".result")

    ayla.page.keyboard.press("ArrowUp")
    ayla.sees("Round 1 is dealt", ".caption")
    ayla.button("Step forward").click()
    ayla.page.get_by_role("combobox", name="Point of view").select_option("As Salep saw it")
    expect(ayla.page).to_have_url(re.compile("seat=2"))
    friend.page.goto(ayla.page.url)
    friend.sees("Ayla threw blue 3.", ".caption")
    friend.sees("Salep", ".seat.bottom")
    expect(friend.page.locator(OPEN_TILES)).to_have_count(14)
    assert friend.fits_the_screen()


def test_the_review_marks_a_thrown_away_win_and_shows_the_better_move(visit):
    ayla = visit("Ayla")
    ayla.page.goto(f"/replay/{play_two_rounds(ayla)['id']}?seat=0")
    ayla.button("End of the round").click()
    ayla.button("Review this round").click()
    ayla.page.locator(".timeline .mark").click()
    ayla.sees("Better: Finish with red 6 (okey).", ".caption")
    expect(ayla.page.locator(".tile.worse")).to_have_attribute("data-tile", "B3")
    expect(ayla.page.locator(".tile.better")).to_have_attribute("data-tile", "R6")
    expect(ayla.page.locator(".fault .cost")).to_have_text(re.compile(r"costs [\d.]+ points"))
    ayla.is_accessible()

    expect(ayla.page).to_have_url(re.compile("review=1"))
    friend = visit(phone=True)
    friend.page.goto(ayla.page.url)
    friend.page.get_by_role("button", name="Review", exact=True).tap()
    friend.is_accessible()
    # A tablet that is turned on its side has room for the open panel beside the table.
    friend.page.set_viewport_size({"width": 1180, "height": 820})
    assert friend.page.evaluate(MEASURE) == []
    friend.page.set_viewport_size({"width": 820, "height": 1180})
    expect(friend.page.locator(".scrim")).to_be_visible()
    friend.page.locator(".fault").tap()
    expect(friend.page.locator("aside")).to_be_hidden()
    friend.sees("Ayla · Blunder: Throw blue 3. Better: Finish with red 6 (okey).", ".caption")


def test_the_review_of_101_names_and_marks_both_sets_of_melds_and_compares_their_figures(visit):
    ayla = visit("Ayla")
    company = crowded_101(ayla)
    company.lay(0, "B11 B12 B13, K11 K12 K13, B9 B10 R6")
    company.throw(0, "K7")
    company.play_the_round_out()
    ayla.page.goto(f"/replay/{company.id}?review=1")
    laid = ayla.page.locator(".fault", has_text="Played: Lay blue 11–13, black 11–13, and blue 9–11 with an okey")
    laid.click()
    expect(laid.locator(".played-move small")).to_have_text("Tiles left: 13 · their sum: 82")
    expect(laid.locator(".better-move")).to_contain_text(
        "Better: Lay black 11–13, blue 11–13, black 4–10, and blue 4–10"
    )
    expect(laid.locator(".better-move small")).to_have_text("Tiles left: 2 · their sum: 104")
    expect(ayla.page.locator(".hand .worse")).to_have_count(9)
    expect(ayla.page.locator(".hand .better")).to_have_count(20)
    ayla.page.locator(".fault").first.press("Enter")
    ayla.sees("Throw yellow 3. Better: Lay yellow 3 on yellow 4–7.", ".caption")
    expect(ayla.page.locator(".meld.better")).to_have_attribute("data-meld", "3")


def test_a_move_that_the_clock_made_is_not_held_against_its_player(visit):
    ayla = visit("Ayla")
    game = ayla.create(stack({0: WINNING}, "R5"), rules={"turn_limit": 1, "max_rounds": 1}, turn_seconds=5)
    ayla.wait_for_the_end()
    ayla.page.goto(f"/replay/{game['id']}?review=1")
    ayla.sees("No mistakes found.", ".review")
    [decision] = ayla.api("GET", f"/games/{game['id']}/rounds/1/review")["decisions"]
    assert (decision["auto"], decision["verdict"]) == (True, "blunder")


def test_the_arrows_step_and_change_round_while_a_menu_has_the_focus(visit):
    ayla = visit("Ayla")
    ayla.page.goto(f"/replay/{play_two_rounds(ayla)['id']}?seat=1")
    eyes = ayla.page.get_by_role("combobox", name="Point of view")
    eyes.press("ArrowRight")
    ayla.sees("Ayla threw blue 3.", ".caption")
    eyes.press("ArrowDown")
    ayla.sees("Round 2 of 2", "#top")
    expect(eyes).to_have_value("1")


def test_an_exported_file_opens_in_the_viewer_and_a_broken_one_names_its_line(visit, tmp_path):
    ayla, stranger = visit("Ayla"), visit()
    ayla.page.goto(f"/replay/{play_two_rounds(ayla)['id']}")
    with ayla.page.expect_download() as download:
        ayla.button("Export").click()
    whole, broken = download.value.path(), tmp_path / "broken.jsonl"
    broken.write_bytes(whole.read_bytes().replace(b"tile_discarded", b"tile_eaten"))

    stranger.will_be_refused(422)
    stranger.page.goto("/")
    stranger.page.get_by_label("Open a file").set_input_files(broken)
    expect(stranger.page.locator("#toast")).to_contain_text(re.compile(r"not a valid exported game\. Line \d+"))
    stranger.page.get_by_label("Open a file").set_input_files(whole)
    stranger.sees("Round 1 is dealt. Player 1 starts.", ".caption")


def test_a_game_that_the_arena_recorded_opens_in_the_viewer(visit, tmp_path):
    call_command("arena", "medium", "easy", decks=1, record=tmp_path)
    author = visit()
    author.page.goto("/")
    author.page.get_by_label("Open a file").set_input_files(tmp_path / "deck-00001-seat-0.jsonl")
    author.sees("Round 1 is dealt.", ".caption")
    author.sees("Medium bot", ".seat.bottom")
    expect(author.page.locator(OPEN_TILES)).to_have_count(15 + 3 * 14)


def test_a_game_that_the_first_release_exported_shows_its_result_without_figures(visit):
    reader = visit()
    reader.page.goto("/")
    reader.page.get_by_label("Open a file").set_input_files(CHECKOUT / "tests/golden/101.jsonl")
    reader.button("End of the round").click()
    expect(reader.page.locator(".result .line").first).to_have_text(re.compile(r"^[A-Z][\w, ]+ [+−]\d+$"))
