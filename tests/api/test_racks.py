import random

import pytest

from games.engine.tiles import FULL_SET
from games.store import racks
from tests.client import ok, refused, run_due, table_of
from tests.decks import stack

HAND = "Y1 Y2 Y3 B7 K7 R7 R9 R10 R11 R12 K1 K1 B13 B13 Y9"


@pytest.fixture
def game(ayla):
    return ayla.new_game(decks=[stack({0: HAND}, "B1")])


def put(client, game, rack):
    return client.send("PUT", f"/games/{game}/rack", {"rack": rack})


def rack_of(client, game):
    return client.view(game)["you"]["rack"]


def blocks(rack):
    rows = (" ".join(tile or "|" for tile in row) for row in (rack[:15], rack[15:]))
    return [sorted(block.split()) for row in rows for block in row.split("|") if block.strip()]


def test_a_layout_is_kept_and_leaves_no_event(ayla, game):
    before = ayla.view(game)
    rack = before["you"]["rack"][::-1]
    assert ok(put(ayla, game, [tile and tile.lower() for tile in rack])) == {"rack": rack}
    assert (rack_of(ayla, game), ayla.view(game)["seq"]) == (rack, before["seq"])


def test_a_rack_must_hold_exactly_the_hand(ayla, game):
    rack = rack_of(ayla, game)
    problem = refused(put(ayla, game, ["R5", *rack[1:]]), 409, "rack_mismatch")
    assert "lacks Y1 and has a spare R5" in problem["detail"]
    refused(put(ayla, game, rack[:29]), 400, "invalid")
    assert rack_of(ayla, game) == rack


def test_a_move_names_the_slot_and_no_other_tile_moves(ayla, game):
    rack = rack_of(ayla, game)
    first = rack.index("K1")
    rack[first] = None
    assert ok(ayla.move(game, "discard", tile="K1", slot=first))["you"]["rack"] == rack
    run_due(game)
    after = ok(ayla.move(game, "draw", source="pile", slot=22))["you"]["rack"]
    assert after[22] is not None
    assert after == [*rack[:22], after[22], *rack[23:]]


def test_tiles_stay_put_while_a_bot_plays_the_seat(db):
    game, (ayla, baran) = table_of(2)
    ok(baran.post(f"/games/{game}/leave"))
    before = rack_of(baran, game)
    ayla.play_turn(game)
    run_due(game)
    after = rack_of(baran, game)
    assert sum(old != new for old, new in zip(before, after, strict=True)) in (0, 2)


def test_sorting_puts_a_gap_after_each_set(ayla, game):
    by_runs = ok(ayla.post(f"/games/{game}/rack/sort", {"by": "runs"}))["rack"]
    assert by_runs == rack_of(ayla, game)
    for tiles in ("Y1 Y2 Y3", "B7 K7 R7", "R9 R10 R11 R12"):
        assert sorted(tiles.split()) in blocks(by_runs)
    by_pairs = ok(ayla.post(f"/games/{game}/rack/sort", {"by": "pairs"}))["rack"]
    assert sorted(blocks(by_pairs)[:2]) == [["B13", "B13"], ["K1", "K1"]]


def test_any_sets_fit_the_rack_whole():
    chance = random.Random(1)
    for _ in range(500):
        tiles = chance.sample(FULL_SET, chance.choice([14, 15, 21, 22]))
        sets, rest = [], tiles
        while (size := chance.choice([2, 2, 3, 3, 3, 4, 5, 13])) <= len(rest) and chance.random() < 0.9:
            sets, rest = [*sets, tuple(rest[:size])], rest[size:]
        rack = racks.laid_out(tuple(sets), tuple(rest))
        assert (len(rack), sorted(filter(None, rack))) == (30, sorted(tiles))
        for each in sets:
            assert any(tuple(row[i : i + len(each)]) == each for row in (rack[:15], rack[15:]) for i in range(15))


def test_there_is_no_rack_before_the_deal(ayla):
    game = ayla.new_game(seats=["me", "open", "open", "open"])
    refused(ayla.post(f"/games/{game}/rack/sort", {"by": "runs"}), 409, "not_started")


def test_when_there_is_no_room_for_every_gap_the_loose_tiles_still_stand_apart():
    pairs = tuple((f"R{number}",) * 2 for number in range(1, 10))
    rack = racks.laid_out(pairs, ("B1", "B5", "K7", "Y9"))
    assert rack[rack.index("B1") - 1] is None
