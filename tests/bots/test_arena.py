import json
import resource
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from bots.arena import recording
from bots.arena.results import Estimate, ratio
from bots.kit import Game
from games.records.checking import check_file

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


@pytest.mark.parametrize(("typed", "variant"), [("Yüzbir", "101"), ("EŞLİ", "partnership"), ("KLASIK", "classic")])
def test_a_variant_is_spelt_as_in_the_api(typed, variant):
    assert figures(f"easy easy --decks 1 --variant {typed}")["variant"] == Game(typed).variant == variant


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
        ("hard easy --variant poker", "'poker' is not a variant"),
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


def saved(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    ("options", "games", "rounds", "status"),
    [
        ("--variant classic", 4, 1, "abandoned"),
        ("--variant casual --rounds 9", 4, 1, "finished"),
        ("--variant partnership --rounds 2", 2, 2, "abandoned"),
        ("--variant 101 --rounds 2 --rule rounds=2 --rule teams=true", 2, 2, "finished"),
    ],
)
def test_recorded_games_verify_and_recording_changes_no_result(tmp_path, options, games, rounds, status):
    line, folder = f"medium easy --decks 1 {options}", tmp_path / "new" / "games"
    assert figures(f"{line} --record {folder}") == figures(line)
    files = saved(folder)
    assert sorted(files) == [f"deck-00001-seat-{seat}.jsonl" for seat in range(games)]
    for seat in range(games):
        match = check_file(files[f"deck-00001-seat-{seat}.jsonl"]).match
        assert (match.dealt.number, match.status) == (rounds, status)
        assert (match.sitter(seat).bot, match.sitter((seat + 1) % 4).bot) == ("medium", "easy")


@pytest.mark.slow
def test_the_files_do_not_depend_on_the_jobs(tmp_path):
    for jobs in (1, 2):
        arena(f"easy easy --decks 6 --rule turn_limit=4 --jobs {jobs} --record {tmp_path / str(jobs)}")
    assert len(saved(tmp_path / "1")) == 24
    assert saved(tmp_path / "1") == saved(tmp_path / "2")


def test_recording_overwrites_nothing(tmp_path):
    line = f"easy easy --decks 1 --rule turn_limit=4 --record {tmp_path}"
    (tmp_path / "notes.txt").write_text("mine")
    assert f"The games are in {tmp_path}" in arena(line)
    before = saved(tmp_path)
    for more, message in {" --seed other": "earlier run", "/notes.txt": "is a file", "/notes.txt/in": "Not a"}.items():
        with pytest.raises(CommandError, match=message):
            arena(line + more)
    assert saved(tmp_path) == before


def test_a_folder_that_cannot_be_written_is_refused_before_any_play(tmp_path, monkeypatch):
    # Real permissions would not stop root.
    monkeypatch.setattr(recording, "TemporaryFile", Mock(side_effect=PermissionError(13, "Permission denied")))
    with pytest.raises(CommandError, match=r"Cannot record in .*: Permission denied"):
        arena(f"{OWN}:broken easy --record {tmp_path}")


def test_a_disk_that_fills_leaves_no_half_of_a_file(tmp_path):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        with pytest.raises(CommandError, match=r"Cannot write .*seat-0\.jsonl: File too large"):
            arena(f"easy easy --rule turn_limit=4 --record {tmp_path}")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert not saved(tmp_path)


def test_an_interrupted_run_keeps_the_decks_that_were_played(tmp_path, monkeypatch):
    def until_a_deck_is_saved(sight, rng):
        if saved(tmp_path):
            raise KeyboardInterrupt
        return sight.legal_moves[0]

    monkeypatch.setattr(f"{OWN}.first_move", until_a_deck_is_saved)
    with pytest.raises(CommandError, match="Stopped") as stopped:
        arena(f"{OWN}:first_move easy --rule turn_limit=4 --record {tmp_path}")
    assert stopped.value.returncode == 130
    assert [check_file(file).match.dealt.throws for file in saved(tmp_path).values()] == [4] * 4


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_game_in_which_a_bot_fails_is_recorded_up_to_there(tmp_path, jobs):
    with pytest.raises(CommandError, match=r"(?s)no idea.*up to there is in .*deck-00001-seat-0\.jsonl"):
        arena(f"easy {OWN}:broken --jobs {jobs} --record {tmp_path}")
    (file,) = saved(tmp_path).values()
    assert check_file(file).match.dealt.throws == 1
