import re

from playwright.sync_api import expect

from tests.decks import stack
from tests.e2e.browser.visitor import WINNING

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
