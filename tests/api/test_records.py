"""Export and import through the API. What a file must hold is in test_records_files.py."""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError

from games.api.records import IMPORTED_SIZE, IMPORTS
from games.engine.options import VARIANTS
from games.models import Game
from tests.client import Client, ok, refused
from tests.decks import stack
from tests.played import log_of, manage, play_on, played, projected

GOLDEN = Path(__file__).parents[1] / "golden"
FINAL_SCORES = {
    "classic": [16, 19, 15, 15],
    "casual": [1, 0, 0, 0],
    "partnership": [18, 19, 18, 19],
    "canak": [17, 15, 15, 18],
    "101": [209, 32, 404, 216],
}
FILE = (GOLDEN / "partnership.jsonl").read_bytes()


def export(client, game):
    response = client.get(f"/games/{game}/export")
    assert (response.status_code, response["Content-Type"]) == (200, "application/x-ndjson")
    return response.content


def round_trip(client, game):
    file = export(client, game)
    view = ok(client.post("/games/import", file), 201)
    assert export(client, view["id"]) == file
    assert log_of(view["id"]) == log_of(game)
    return view


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_export_of_every_earlier_release_opens(ayla, variant):
    view = ok(ayla.post("/games/import", (GOLDEN / f"{variant}.jsonl").read_bytes()), 201)
    assert (view["variant"], view["status"]) == (variant, "finished")
    assert [seat["score"] for seat in view["seats"]] == FINAL_SCORES[variant]
    assert view["stacked"] == (variant == "canak")
    files = export(ayla, view["id"]), (GOLDEN / f"{variant}.jsonl").read_bytes()
    again, released = (list(map(json.loads, file.splitlines())) for file in files)
    assert again == released
    assert len(ayla.view(view["id"], at=view["seq"] - 9, seat=2)["you"]["hand"]) > 0
    assert "no difference" in manage("verify")
    assert "agrees" in manage("rebuild", "--check")


def test_an_export_is_a_header_and_every_event_with_no_name_in_it(ayla, nobody):
    game = played(ayla)
    file = export(nobody, game)
    header, *events = map(json.loads, file.splitlines())
    assert (header["format"], header["events"]) == (1, len(events))
    assert [event["seq"] for event in events] == list(range(1, ayla.view(game)["seq"] + 1))
    assert all(event["tile"] for event in events if event["type"] == "tile_drawn")
    assert b"Ayla" not in file
    assert ayla.id.encode() not in file


def test_an_imported_game_is_private_belongs_to_nobody_and_counts_nowhere(ayla, baran):
    game = played(ayla, *(Client.guest() for _ in range(3)), rated=True)
    before = projected()
    view = round_trip(baran, game)
    assert (view["imported"], view["rated"], view["visibility"], view["you"]) == (True, False, "private", None)
    assert [seat["player"] for seat in view["seats"]] == [None] * 4
    refused(ayla.get(f"/games/{view['id']}"), 404, "not_found")
    refused(baran.post(f"/games/{view['id']}/join"), 409, "game_over")
    assert projected() == before


def test_a_game_called_off_before_its_start_goes_out_and_in(ayla):
    game = ayla.new_game(seats=["me", "open", "bot:hard", "open"])
    ok(ayla.delete(f"/games/{game}"), 204)
    assert round_trip(ayla, game)["status"] == "abandoned"


@pytest.mark.parametrize("in_a_break", [False, True])
def test_a_game_that_staff_ended_goes_out_and_in(ayla, in_a_break):
    game = ayla.new_game(break_seconds=2.5)
    play_on(game, rounds=int(in_a_break))
    ok(Client.staff().post(f"/admin/games/{game}/end"))
    assert round_trip(ayla, game)["winners"] == []


def test_a_stacked_round_with_a_refill_and_no_seed_goes_out_and_in(ayla):
    rules = {"reshuffle": True, "turn_limit": 52, "max_rounds": 1}
    game = ayla.new_game(decks=[stack({}, "R5")], rules=rules)
    play_on(game, time_out=True)
    assert log_of(game, "pile_refilled")
    assert round_trip(ayla, game)["stacked"]
    assert "no difference" in manage("verify")


def test_a_refused_file_stores_nothing(ayla, nobody):
    problem = refused(
        ayla.post("/games/import", FILE.replace(b'"bot":"medium"', b'"bot":"hard"', 1)), 422, "invalid_record"
    )
    assert problem["detail"].startswith("Line 7: ")
    refused(nobody.post("/games/import", FILE), 401, "unauthenticated")
    assert not Game.objects.exists()


def test_a_repeated_import_with_its_key_makes_one_game(ayla):
    key = {"Idempotency-Key": "one"}
    first, second = (ayla.post("/games/import", FILE, headers=key) for _ in range(2))
    assert ok(first, 201) == ok(second, 201)
    refused(ayla.post("/games/import", (GOLDEN / "casual.jsonl").read_bytes(), headers=key), 409, "key_reused")
    assert Game.objects.count() == 1


def test_imports_have_a_quota(ayla, quotas):
    for _ in range(IMPORTS.limit):
        IMPORTS.spend(f"player:{ayla.id}")
    refused(ayla.post("/games/import", FILE), 429, "rate_limited")


def test_large_imports_share_a_quota_by_address(ayla, baran, quotas):
    for _ in range(IMPORTED_SIZE.limit - 1):
        IMPORTED_SIZE.spend("127.0.0.1")
    ok(ayla.post("/games/import", FILE + b"\n" * 2**20), 201)
    refused(baran.post("/games/import", FILE + b"\n" * 2**20), 429, "rate_limited")
    ok(baran.post("/games/import", FILE), 201)


def test_verify_checks_files_with_no_database(tmp_path):
    assert manage("verify", *GOLDEN.glob("*.jsonl")).count("no difference") == len(VARIANTS)
    cut = tmp_path / "cut.jsonl"
    cut.write_bytes(b"".join(FILE.splitlines(keepends=True)[:30]))
    with pytest.raises(CommandError, match=r"cut.jsonl: Line 30: the file is cut short(.|\n)*none.jsonl: No such file"):
        manage("verify", cut, tmp_path / "none.jsonl")
