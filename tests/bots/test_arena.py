import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from bots.arena.results import Estimate, ratio

OWN = "tests.bots.own_bots"


def arena(line):
    printed = StringIO()
    call_command("arena", "--jobs=1", "--decks=2", *line.split(), stdout=printed)
    return printed.getvalue()


def figures(line):
    found = json.loads(arena(f"{line} --json"))
    return {name: value for name, value in found.items() if not name.endswith("_ms")}


@pytest.mark.parametrize(("variant", "rounds", "even"), [("classic", 8, 0.25), ("partnership", 4, 0.5)])
def test_duplicate_deals_leave_a_bot_exactly_even_with_itself(variant, rounds, even):
    found = figures(f"medium medium --variant {variant}")
    assert (found["rounds"], found["share"]["value"]) == (rounds, even)
    assert found["points"]["value"] == pytest.approx(0)


@pytest.mark.slow
def test_the_seed_alone_fixes_the_result():
    once = figures("medium easy --decks 6")
    assert figures("medium easy --decks 6 --jobs 2") == once
    assert figures("medium easy --decks 6 --seed other")["points"] != once["points"]


@pytest.mark.parametrize("variant", ["classic", "101"])
def test_even_easy_beats_a_users_bot_that_does_not_try(variant):
    found = figures(f"easy {OWN}:first_move --variant {variant} --decks 3")
    assert found["points"]["value"] > 0


def test_the_report_gives_intervals_and_follows_a_match_for_so_many_rounds():
    report = arena("Baseline medium --variant Çanak --rule pot_growth=10 --rule teams=TRUE --rounds 2")
    assert "canak: 2 decks, 8 rounds" in report
    assert report.count("±") == 3
    assert "50% is even" in report


def test_a_rule_may_be_a_word():
    assert json.loads(arena("medium easy --variant 101 --rule okey_in_hand=Flat --json"))["rules"] == {
        "okey_in_hand": "flat"
    }


def test_an_interval_treats_each_deck_as_one_sample():
    estimate = ratio([(1, 4), (3, 4)] * 50)
    assert (estimate.value, estimate.margin) == (0.5, pytest.approx(1.96 * 0.25 / 99**0.5, rel=1e-4))
    assert ratio([(1, 4)]) == Estimate(0.25, None)
    assert ratio([(0, 0), (0, 0)]) == Estimate(None, None)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("expert easy", "'expert' is not a bot"),
        ("nowhere:choose easy", "No module named 'nowhere'"),
        (f"{OWN}:nothing easy", "has no attribute 'nothing'"),
        (f"{OWN} easy", "is not a function"),
        ("hard baseline --variant 101", "does not play 101"),
        ("hard easy --variant poker", "invalid choice"),
        ("hard easy --decks 0", "--decks must be from 1"),
        ("hard easy --rule wrap", "NAME=VALUE"),
        ("hard easy --rule wrap=maybe", "wrap must be true or false"),
        ("hard easy --rule wrapp=true", "'wrapp' is not an option"),
        (f"{OWN}:cheat easy", "deck 1, in seat 0, .*cheat played Finish.* illegal: Without"),
        (f"easy {OWN}:silent", "answered None, which is not a move"),
        (f"{OWN}:broken easy --jobs 2", "(?s)raised an error.*no idea"),
        (f"{OWN}:leaving easy --jobs 2", "ended its process"),
    ],
)
def test_a_mistake_is_named(line, message):
    with pytest.raises(CommandError, match=message):
        arena(line)
