from datetime import timedelta

import psycopg
import pytest
from django.utils import timezone

from games.models import EventRow, Game, Receipt
from games.store import receipts
from tests.client import at_once, ok, refused, run_due, table_of
from tests.decks import stack

WINNING = "Y1 Y2 Y3 B4 B5 B6 K7 K8 K9 R9 R10 R11 R12 R13 K1"
DECK = stack({0: WINNING, 1: "B1"}, "B1", pile="R5")


@pytest.fixture
def table(db):
    game, guests = table_of(2, decks=[DECK])
    return game, *guests


def keyed(client, path, body, key="key", **query):
    return client.send("POST", path, body, {"Idempotency-Key": key}, **query)


def test_a_turn_is_a_draw_and_a_discard(table):
    game, ayla, baran = table
    after = ok(ayla.move(game, "discard", tile="K1"))
    assert (after["seats"][0]["discards"], after["round"]["turn"], after["you"]["legal_moves"]) == (["K1"], 1, [])
    assert baran.view(game)["you"]["legal_moves"] == [
        {"type": "draw", "source": "pile"},
        {"type": "draw", "source": "discard"},
        {"type": "show"},
    ]
    after = ok(baran.move(game, "draw", source="discard"))
    assert (after["seats"][0]["discards"], after["seats"][1]["taken"], after["round"]["phase"]) == (
        [],
        ["K1"],
        "discard",
    )


def test_a_finish_scores_and_the_next_round_is_dealt_at_once(table):
    game, ayla, _ = table
    view = ok(ayla.move(game, "finish", tile="K1"))
    assert [seat["score"] for seat in view["seats"]] == [20, 18, 18, 18]
    assert (view["last_round"]["winner"], view["last_round"]["seed"]) == (0, None)
    assert (view["round"]["number"], view["round"]["dealer"]) == (2, 1)


def test_a_break_lasts_until_its_deadline(ayla, time_machine):
    game = ayla.new_game(decks=[DECK], break_seconds=5, bot_delay_ms=700)
    ended = ok(ayla.move(game, "finish", tile="K1"))["round"]
    assert (ended["phase"], ended["turn"]) == ("ended", None)
    refused(ayla.move(game, "draw", source="pile"), 409, "wrong_phase")
    run_due(game)
    assert ayla.view(game)["round"] == ended
    time_machine.move_to(ended["deadline"])
    run_due(game)
    assert ayla.view(game)["round"]["number"] == 2


@pytest.mark.parametrize("typed", ["r9", " R 9 ", "9R", "R09", "red 9", "kırmızı 9", "KIRMIZI 9"])
def test_a_tile_comes_in_as_people_type_it(table, typed):
    game, ayla, _ = table
    assert ok(ayla.move(game, "discard", tile=typed))["seats"][0]["discards"] == ["R9"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("move", "status", "code"),
    [
        ({"type": "draw", "source": "pile"}, 409, "wrong_phase"),
        ({"type": "discard", "tile": "Y13"}, 422, "tile_not_in_hand"),
        ({"type": "finish", "tile": "Y1"}, 422, "not_a_winning_hand"),
        ({"type": "show"}, 422, "cannot_show"),
        ({"type": "discard", "tile": "K1", "expected_seq": 1}, 409, "stale"),
        ({"type": "discard", "tile": "K1", "expected_seq": 99}, 409, "stale"),
        ({"type": "discard", "tile": "S5"}, 400, "invalid"),
        ({"type": "discard", "tile": "okey"}, 400, "invalid"),
        ({"type": "discard", "tile": "K1", "slot": 30}, 400, "invalid"),
        ({"type": "discard", "tile": "K1", "source": "pile"}, 400, "invalid"),
        ({"type": "discard"}, 400, "invalid"),
        ({"type": "return"}, 400, "invalid"),
        ({"type": "pass"}, 400, "invalid"),
        ({}, 400, "invalid"),
    ],
)
def test_a_refused_move_stores_nothing_and_a_dry_run_says_the_same(table, move, status, code):
    game, ayla, _ = table
    before = EventRow.objects.count()
    problem = refused(keyed(ayla, f"/games/{game}/moves", move), status, code)
    assert ayla.post(f"/games/{game}/moves", move, dry_run="true").json() == problem
    assert (EventRow.objects.count(), Receipt.objects.count()) == (before, 0)


def test_only_the_seat_on_turn_of_a_game_in_play_moves(table, ayla):
    game, _, baran = table
    refused(baran.move(game, "draw", source="pile"), 409, "not_your_turn")
    refused(ayla.move(game, "draw", source="pile"), 403, "not_seated")
    waiting = ayla.new_game(seats=["me", "open", "open", "open"])
    refused(ayla.move(waiting, "show"), 409, "not_started")
    ok(ayla.delete(f"/games/{waiting}"), 204)
    refused(ayla.move(waiting, "show"), 409, "game_over")


def test_a_dry_run_tells_nothing_and_changes_nothing(table):
    game, ayla, baran = table
    seq = ok(ayla.move(game, "discard", tile="K1"))["seq"]
    draw = {"type": "draw", "source": "pile"}
    verdict = ok(keyed(baran, f"/games/{game}/moves", draw, dry_run="true"))
    assert verdict == {"legal": True, "fine": 0, "why": None, "melds": [], "fines": []}
    for slip in ({"dry_run": ""}, {"dryrun": "true"}):
        refused(baran.post(f"/games/{game}/moves", draw, **slip), 400, "invalid")
    assert (baran.view(game)["seq"], Receipt.objects.count()) == (seq, 0)


def test_someone_leaving_does_not_make_a_move_stale(table):
    game, ayla, baran = table
    seq = ayla.view(game)["seq"]
    ok(baran.post(f"/games/{game}/leave"))
    ok(ayla.move(game, "discard", tile="K1", expected_seq=seq))


def test_a_repeat_gets_the_first_answer_even_after_the_game_has_moved_on(table):
    game, ayla, baran = table
    path = f"/games/{game}/moves"
    ok(ayla.move(game, "discard", tile="K1"))
    first = keyed(baran, path, {"type": "draw", "source": "pile"})
    baran.play_turn(game)
    run_due(game)
    # It is now Baran's draw again, so the repeat would be a legal move.
    seq = ayla.play_turn(game)["seq"]

    again = keyed(baran, path + "/", {"source": "pile", "type": "draw"})

    assert (again.status_code, again.content, again["Idempotent-Replayed"]) == (200, first.content, "true")
    assert "Idempotent-Replayed" not in first
    assert baran.view(game)["seq"] == seq


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "rules"), [("canak", {"turn_limit": 6, "max_rounds": 2}), ("101", {"rounds": 1})])
def test_every_move_of_a_match_is_answered_again_to_the_byte_from_a_small_receipt(ayla, variant, rules):
    game, sent = ayla.new_game(variant=variant, rules=rules), []
    while (view := ayla.view(game))["status"] == "playing":
        move = view["you"]["legal_moves"][0]
        sent.append((move, keyed(ayla, f"/games/{game}/moves", move, key=str(len(sent))).content))
        ok(ayla.post(f"/games/{game}/rack/sort", {"by": "pairs"}))
        run_due(game)
    ok(ayla.post(f"/games/{game}/rematch"), 201)
    for key, (move, first) in enumerate(sent):
        assert keyed(ayla, f"/games/{game}/moves", move, key=str(key)).content == first
    assert max(len(receipt.body) for receipt in Receipt.objects.all()) < 110


def test_a_key_belongs_to_one_request_of_one_player_for_a_day(ayla, baran, time_machine):
    game = ok(keyed(ayla, "/games", {}), 201)["id"]
    assert ok(keyed(ayla, "/games", None), 201)["id"] == game
    refused(keyed(ayla, "/games", {"variant": "101"}), 409, "key_reused")
    refused(keyed(ayla, f"/games/{game}/moves", {"type": "show"}), 409, "key_reused")
    refused(keyed(ayla, "/games", {}, key="k" * 256), 400, "invalid")
    assert Game.objects.count() == 1
    assert ok(keyed(baran, "/games", {}), 201)["id"] != game

    time_machine.move_to(timezone.now() + timedelta(hours=24, seconds=1))
    assert ok(keyed(ayla, "/games", {}), 201)["id"] != game
    receipts.forget_old()
    assert Receipt.objects.count() == 1


def test_the_error_that_undoes_a_repeat_quotes_no_tile_for_postgresqls_log(transactional_db, monkeypatch):
    game, (ayla, baran) = table_of(2)
    ok(keyed(baran, "/games", {}), 201)
    ayla.play_turn(game)
    quoted, error_in = [], psycopg.errors.error_from_result
    monkeypatch.setattr(
        psycopg.errors, "error_from_result", lambda got: quoted.append(got.error_message) or error_in(got)
    )
    refused(keyed(baran, f"/games/{game}/moves", {"type": "draw", "source": "pile"}), 409, "key_reused")
    [error] = quoted
    assert b"Failing row" in error
    assert rb"\x" not in error


def test_of_racing_moves_exactly_one_lands(transactional_db):
    game, (ayla, _) = table_of(2, decks=[DECK])
    seq = ayla.view(game)["seq"]
    answers = at_once([lambda tile=tile: ayla.move(game, "discard", tile=tile) for tile in WINNING.split()[:6]])
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert [event["type"] for event in ayla.events(game, after=seq)] == ["tile_discarded"]


def test_racing_repeats_all_get_the_one_answer(transactional_db):
    game, (ayla, _) = table_of(2, decks=[DECK])
    for path, body in ((f"/games/{game}/moves", {"type": "discard", "tile": "K1"}), ("/games", {})):
        answers = at_once([lambda path=path, body=body: keyed(ayla, path, body, key=path)] * 5)
        assert len({answer.content for answer in answers}) == 1
        assert sorted(answer.get("Idempotent-Replayed", "") for answer in answers) == ["", *["true"] * 4]
    assert Game.objects.count() == 2


def test_moves_land_while_redis_is_down(transactional_db, settings, tmp_path, monkeypatch, quotas):
    game, (ayla, baran) = table_of(2, decks=[DECK])
    settings.REDIS_URL = f"unix://{tmp_path}/no.sock"
    monkeypatch.setattr("okeyserver.infra.bus._resting_until", 0)
    ok(ayla.move(game, "discard", tile="K1"))
    assert baran.play_turn(game)["round"]["turn"] == 2
