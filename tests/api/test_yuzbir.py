"""101 through the routes, the event store and the clock. The okey is R5."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.admin import timeline
from tests.client import ok, refused, run_due, table_of
from tests.decks import SIZES_101, stack

OPENING = [
    {"kind": "run", "tiles": ["B10", "R5", "B12"]},
    {"kind": "group", "tiles": ["Y13", "K13", "R13"]},
    {"kind": "run", "tiles": ["K9", "K10", "K11"]},
]
HAND = "B10 R5 B12 Y13 K13 R13 K9 K10 K11 B11 K8 K7 K6 Y1 Y2 Y3 R12"


@pytest.fixture
def table(db):
    """Four people; seat 0 deals and can open."""
    deck = stack({0: HAND, 1: "Y12 B12 K12 B13 Y13 K13 Y11 B11 K11"}, "R4", "Y9", sizes=SIZES_101)
    game, (first, second, *_) = table_of(4, variant="101", decks=[deck])
    return game, first, second


def test_the_view_shows_the_board(table):
    game, first, second = table
    before = first.view(game)
    assert (before["round"]["melds"], before["round"]["must_use"], before["round"]["pile"]) == ([], None, 20)
    assert before["round"]["opening_needed"] == {"points": 101, "pairs": 5}
    ok(first.move(game, "meld", melds=OPENING))
    after = second.view(game)
    assert after["round"]["melds"] == [{"id": at, "seat": 0, **meld} for at, meld in enumerate(OPENING, 1)]
    assert [(seat["opened"], seat["fines"], seat["tiles"]) for seat in after["seats"][:2]] == [
        ("sets", 0, 13),
        (None, 0, 21),
    ]


def test_a_turn_of_melds_swaps_and_lay_offs_is_logged_and_keeps_the_rack_in_step(table):
    game, first, second = table
    start = first.view(game)["seq"]
    ok(first.move(game, "meld", melds=[{**meld, "tiles": ", ".join(meld["tiles"]).lower()} for meld in OPENING]))
    ok(first.move(game, "swap", meld=1, tile="mavi 11"))
    ok(first.move(game, "lay_off", meld=3, tile="K8"))
    you = ok(first.move(game, "lay_off", meld=1, tile="R5", end="low"))["you"]
    assert sorted(filter(None, you["rack"])) == sorted(you["hand"])
    melded, *rest = second.events(game, after=start)
    assert (melded["type"], melded["points"], melded["next"]["phase"]) == ("tiles_melded", 102, "discard")
    assert [(event["type"], event["meld"], event["tile"]) for event in rest] == [
        ("okey_swapped", 1, "B11"),
        ("tile_laid_off", 3, "K8"),
        ("tile_laid_off", 1, "R5"),
    ]
    assert second.view(game, at=start + 1)["round"]["melds"][0]["tiles"] == OPENING[0]["tiles"]


def test_refusals_name_their_cause_and_store_nothing(table):
    game, first, _ = table
    seq = first.view(game)["seq"]
    low = refused(first.move(game, "meld", melds=OPENING[:2]), 422, "opening_too_low")
    assert "29 short" in low["detail"]
    assert low["facts"] == {"points": 72, "needed": 101, "short": 29}
    wrong = [OPENING[0], {"kind": "group", "tiles": "K9 K10 K11"}]
    assert "Set 2 (K9 K10 K11)" in refused(first.move(game, "meld", melds=wrong), 422, "invalid_meld")["detail"]
    refused(first.move(game, "lay_off", meld=1, tile="K8"), 422, "not_opened")
    refused(first.move(game, "return"), 409, "wrong_phase")
    assert refused(first.move(game, "show"), 400, "invalid")["errors"]
    refused(first.move(game, "finish", tile="K8"), 400, "invalid")
    assert first.view(game)["seq"] == seq


def test_an_open_player_is_refused_by_the_table_too(table):
    game, first, _ = table
    ok(first.move(game, "meld", melds=OPENING))
    ok(first.move(game, "swap", meld=1, tile="B11"))
    assert "end" in refused(first.move(game, "lay_off", meld=1, tile="R5"), 400, "invalid")["detail"]
    refused(first.move(game, "lay_off", meld=9, tile="K8"), 422, "invalid_meld")
    for tile in ("K8", "K7"):
        ok(first.move(game, "lay_off", meld=3, tile=tile))
    refused(first.move(game, "lay_off", meld=3, tile="K6"), 422, "lay_off_limit")


def test_a_dry_run_warns_of_a_fine_which_a_real_throw_then_pays(table):
    game, first, second = table
    ok(first.move(game, "meld", melds=OPENING))
    for tile, said in (("Y1", [0, None, []]), ("K8", [101, "playable", [3]])):
        verdict = first.post(f"/games/{game}/moves", {"type": "discard", "tile": tile}, dry_run="true")
        assert [ok(verdict)[name] for name in ("fine", "why", "melds")] == said
    seat = ok(first.move(game, "discard", tile="K8"))["seats"][0]
    assert (seat["fines"], seat["score"]) == (101, 0)
    assert [(event["type"], event["tile"]) for event in second.events(game)[-2:]] == [
        ("tile_discarded", "K8"),
        ("fined", "K8"),
    ]


def test_a_taken_tile_is_used_by_the_listed_meld(table):
    game, first, second = table
    ok(first.move(game, "discard", tile="R12"))
    view = ok(second.move(game, "draw", source="discard"))
    meld, give_back = view["you"]["legal_moves"]
    assert (view["round"]["must_use"], give_back) == ("R12", {"type": "return"})
    refused(second.move(game, "discard", tile="Y12"), 422, "must_use_taken_tile")
    view = ok(second.post(f"/games/{game}/moves", meld))
    assert (view["round"]["must_use"], view["seats"][1]["opened"]) == (None, "sets")


def test_a_dry_run_says_whom_a_fine_would_fall_on(db):
    deck = stack({0: HAND, 1: "Y12 B12 K12 B13 Y13 K13 Y11 B11 K11"}, "R4", sizes=SIZES_101)
    rules = {"feeding_fine": True, "return_fine": True, "okey_in_hand": " Flat "}
    game, (first, second, *_) = table_of(4, variant="101", decks=[deck], rules=rules)
    assert ok(first.move(game, "discard", tile="R12"))["rules"]["okey_in_hand"] == "flat"
    meld, give_back = ok(second.move(game, "draw", source="discard"))["you"]["legal_moves"]
    opening, giving = (ok(second.post(f"/games/{game}/moves", move, dry_run="true")) for move in (meld, give_back))
    assert (giving["fine"], giving["why"], giving["fines"][0]["seat"]) == (101, "returned", 1)
    fed = {"seat": 0, "tile": "R12", "points": 101, "why": "fed", "melds": [2]}
    assert opening == {"legal": True, "fine": 0, "why": "fed", "melds": [2], "fines": [fed]}
    assert [seat["fines"] for seat in ok(second.post(f"/games/{game}/moves", meld))["seats"]] == [101, 0, 0, 0]
    assert first.events(game)[-1].items() >= fed.items()
    assert timeline._words(first.events(game)[-1]) == "was fined 101 for letting the next player open with"


def test_a_tile_given_back_leaves_only_the_pile(table):
    game, first, second = table
    ok(first.move(game, "discard", tile="Y1"))
    ok(second.move(game, "draw", source="discard"))
    view = ok(second.move(game, "return"))
    assert view["you"]["legal_moves"] == [{"type": "draw", "source": "pile"}]
    assert (view["seats"][0]["discards"], view["seats"][1]["taken"]) == (["Y1"], [])


def test_a_clock_that_runs_out_in_the_middle_of_a_turn_completes_it(table):
    game, first, second = table
    ok(first.move(game, "discard", tile="Y1"))
    seq = ok(second.move(game, "draw", source="discard"))["seq"]
    with time_machine.travel(timezone.now() + timedelta(seconds=35)):
        run_due(game)
    made = [(event["type"], event["auto"]) for event in first.events(game, after=seq)]
    assert made == [("tile_returned", True), ("tile_drawn", True), ("tile_discarded", True)]


@pytest.mark.parametrize(("by", "together"), [("runs", "Y1 Y2 Y3 Y4 -"), ("pairs", "K13 K13 -")])
def test_a_rack_of_22_is_sorted_by_the_solver(ayla, by, together):
    hand = "Y1 Y2 Y3 Y4 K13 K13 B1 B3 B5 B7 B9 B11 R2 R6 R8 R10 R12 K4 K6 K8 K10 Y12"
    game = ayla.new_game(variant="101", decks=[stack({0: hand}, "R4", sizes=SIZES_101)])
    rack = ok(ayla.post(f"/games/{game}/rack/sort", {"by": by}))["rack"]
    assert " ".join(tile or "-" for tile in rack).startswith(together)
    assert sorted(filter(None, rack)) == sorted(hand.split())


def test_going_out_at_once_ends_a_match_of_one_round(ayla):
    hand = " ".join(f"{colour}{number}" for colour in "YBK" for number in range(1, 8))
    game = ayla.new_game(variant="101", rules={"rounds": 1}, decks=[stack({0: f"{hand} K13"}, "R4", sizes=SIZES_101)])
    ok(ayla.post(f"/games/{game}/moves", ayla.view(game)["you"]["legal_moves"][0]))
    view = ok(ayla.move(game, "discard", tile="K13"))
    assert [seat["score"] for seat in view["seats"]] == [-202, 404, 404, 404]
    assert (view["status"], view["ranks"], view["winners"]) == ("finished", [1, 2, 2, 2], [0])
    figures = {"base": -101, "okeys": 0, "doublings": ["elden"], "flat_okeys": 0, "spared": 0, "fines": []}
    assert view["last_round"]["lines"][0] == {"seat": 0, "cause": "finish_elden", "delta": -202, "figures": figures}


def test_the_analysis_finds_the_opening_and_the_hint_says_to_wait_with_it(ayla):
    game = ayla.new_game(variant="101", decks=[stack({0: HAND}, "R4", sizes=SIZES_101)])
    you = ayla.view(game)["you"]
    opening = ok(ayla.post("/analysis/hand", {"variant": "101", "tiles": you["hand"], "indicator": "R4"}))["opening"]
    assert you["legal_moves"][0] == {"type": "meld", "melds": opening["melds"]}
    assert opening["points"] > 101
    hint = ok(ayla.get(f"/games/{game}/hint"))
    hinted = ok(ayla.post(f"/games/{game}/moves", hint["move"]))
    assert (hint["code"], hinted["seats"][0]["opened"]) == ("throw_and_wait", None)
