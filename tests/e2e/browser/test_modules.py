"""Wherever a script repeats what the server knows, it is held to the server's answers."""

import random
from collections import Counter

from games.engine.classic.scoring import is_okey
from games.engine.moves import NewMeld
from games.engine.options import VARIANTS, ClassicRules, options_of
from games.engine.tiles import FACES, FULL_SET, TILES
from games.engine.yuzbir import melds
from games.engine.yuzbir.solver import best_pairs, best_sets
from games.store import racks
from tests.decks import SIZES_101, stack

FOLD = """async ([start, events]) => {
    const { fold } = await import("/static/okey/table/fold.js");
    return events.map((event) => (start = fold(start, event)));
}"""
READ_RACKS = """async ([racks, okey]) => {
    const { meldsOn } = await import("/static/okey/play/melds.js");
    return racks.map((rack) => meldsOn(rack, okey));
}"""

LINE_UP = """async ([cases, okey]) => {
    const { meldsOn } = await import("/static/okey/play/melds.js");
    const { laidOut } = await import("/static/okey/play/slots.js");
    return cases.map(([sets, hand]) => laidOut(sets, hand)).map((rack) => [rack, meldsOn(rack, okey)]);
}"""
FIT = """async (cases) => {
    const { fitted } = await import("/static/okey/play/slots.js");
    return cases.map(([rack, hand]) => fitted(rack, hand));
}"""
WILDS = """async ([tiles, views]) => {
    const { isWild } = await import("/static/okey/table/tile.js");
    return views.map((view) => tiles.filter((tile) => isWild(tile, view)));
}"""


def run(visit, script, given):
    reader = visit()
    reader.page.goto("/#/how")
    return reader.page.evaluate(script, given)


def table_in(view):
    seats = [
        [seat[name] for name in ("score", "tiles", "discards", "taken", "opened", "fines")] for seat in view["seats"]
    ]
    return seats, [view["round"][name] for name in ("pile", "turn", "phase", "melds", "must_use", "opening_needed")]


def test_folding_events_gives_the_table_that_the_server_shows(visit):
    ayla = visit("Ayla")
    hand = "K9 R6 R6 K12 K13 B10 B11 B12 R12 Y12 B12 K11 B9 B13"
    game = ayla.create(stack({0: hand}, "R5", sizes=SIZES_101), variant="101", rules={"rounds": 1, "escalating": True})
    sets = [("run", "K9 R6 R6 K12 K13"), ("run", "B10 B11 B12"), ("group", "R12 Y12 B12")]
    ayla.move("meld", melds=[{"kind": kind, "tiles": tiles} for kind, tiles in sets])
    ayla.move("swap", meld=1, tile="K11")
    ayla.move("lay_off", meld=2, tile="B9")
    ayla.move("lay_off", meld=3, tile="R6")
    ayla.move("discard", tile="B13")
    ayla.move("draw", source="discard")
    ayla.move("return")
    ayla.api("POST", f"/games/{game['id']}/leave")
    ayla.wait_for_the_end()

    events = ayla.api("GET", f"/games/{game['id']}/rounds/1")["events"]
    assert {"fined", "okey_swapped", "tile_returned"} <= {event["type"] for event in events}
    ayla.page.goto("/#/how")
    for event, folded in zip(events, ayla.page.evaluate(FOLD, [game, events]), strict=True):
        assert table_in(folded) == table_in(ayla.api("GET", f"/games/{game['id']}?at={event['seq']}")), event


def test_the_rack_counts_the_melds_and_points_that_the_engine_accepts(visit):
    okey, chance = "R2", random.Random(7)
    pools = ["R1 J R3 R4 R2", "Y2 B2 K2 J R2", "K11 K12 K13 K1 R2", "B13 K13 Y13 B12 R2"]
    rows = [chance.choices(chance.choice(pools).split(), k=chance.randint(2, 5)) for _ in range(1500)]
    rows = [rack for rack in rows if rack.count(okey) <= 2]
    read = run(visit, READ_RACKS, [rows, okey])
    assert {meld["kind"] for found in read for meld in found} == {"run", "group", "pair"}
    for row, found in zip(rows, read, strict=True):
        assert (len(found) == 1) == bool(readings(row, okey)), row
        assert [slot for meld in found for slot in meld["slots"]] in ([], list(range(len(row))))
        for meld in found:
            laid = NewMeld(meld["kind"], tuple(meld["tiles"]))
            assert laid in readings([row[slot] for slot in meld["slots"]], okey)
            assert meld["points"] == (0 if laid.kind == "pair" else melds.points([laid], okey))


def readings(tiles, okey):
    ways = [NewMeld(kind, tuple(tiles)) for kind in ("run", "group", "pair")] + [NewMeld("run", tuple(tiles[::-1]))]
    return [way for way in ways if not melds.fault(way, okey)]


def test_melds_that_are_lined_up_are_all_read_back_however_many_they_are(visit):
    okey, chance, cases = "Y2", random.Random(7), []
    for size in (26, 30, 40) * 30:
        hand = tuple(chance.sample(FULL_SET[:size], 22))
        best = chance.choice([best_pairs, best_sets])(hand, okey)
        cases.append(([meld.tiles for meld in best], hand))
    assert max(len(sets) for sets, _ in cases) >= 10
    for (sets, hand), (rack, found) in zip(cases, run(visit, LINE_UP, [cases, okey]), strict=True):
        assert (len(rack), sorted(filter(None, rack))) == (racks.SLOTS, sorted(hand))
        assert Counter(map(tuple, sets)) <= Counter(tuple(meld["tiles"]) for meld in found), rack


def test_a_rack_is_fitted_to_a_hand_as_the_server_fits_it(visit):
    chance, cases = random.Random(7), []
    for _ in range(500):
        tiles = chance.sample(FULL_SET[:40] + FULL_SET[-2:], 30)
        held = chance.randint(0, 22)
        rack = chance.sample(tiles[:held] + [None] * (racks.SLOTS - held), racks.SLOTS)
        cases.append((rack, tiles[chance.randint(0, 8) :][: chance.randint(1, 22)]))
    assert run(visit, FIT, cases) == [racks._fitted(rack, tuple(hand), None) for rack, hand in cases]


def test_the_tiles_drawn_as_okeys_are_those_that_the_engine_counts_as_okeys(visit):
    cases = [(variant.rules, okey) for variant in VARIANTS.values() for okey in FACES]
    views = [{"rules": options_of(rules), "round": {"okey": okey}} for rules, okey in cases]
    assert run(visit, WILDS, [TILES, views]) == [
        [tile for tile in TILES if is_okey(tile, okey, rules)] if isinstance(rules, ClassicRules) else [okey]
        for rules, okey in cases
    ]
