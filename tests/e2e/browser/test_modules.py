"""The two places where a script repeats what the engine knows are held to the engine's answers."""

import random

from games.engine.moves import NewMeld
from games.engine.yuzbir import melds
from tests.decks import SIZES_101, stack

FOLD = """async ([start, events]) => {
    const { fold } = await import("/static/okey/table/fold.js");
    return events.map((event) => (start = fold(start, event)));
}"""
READ_RACKS = """async ([racks, okey]) => {
    const { meldsOn } = await import("/static/okey/play/melds.js");
    return racks.map((rack) => meldsOn(rack, okey)[0] ?? null);
}"""


def table_in(view):
    seats = [
        [seat[name] for name in ("score", "tiles", "discards", "taken", "opened", "fines")] for seat in view["seats"]
    ]
    return seats, [view["round"][name] for name in ("pile", "turn", "phase", "melds")]


def test_folding_events_gives_the_table_that_the_server_shows(visit):
    ayla = visit("Ayla")
    hand = "K9 R6 R6 K12 K13 B10 B11 B12 R12 Y12 B12 K11 B9 B13"
    game = ayla.create(stack({0: hand}, "R5", sizes=SIZES_101), variant="101", rules={"rounds": 1})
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
    racks = [chance.choices(chance.choice(pools).split(), k=chance.randint(2, 5)) for _ in range(1500)]
    racks = [rack for rack in racks if rack.count(okey) <= 2]
    reader = visit()
    reader.page.goto("/#/how")
    read = reader.page.evaluate(READ_RACKS, [racks, okey])
    assert {meld["kind"] for meld in read if meld} == {"run", "group", "pair"}
    for rack, meld in zip(racks, read, strict=True):
        ways = [NewMeld(kind, tuple(rack)) for kind in ("run", "group", "pair")] + [NewMeld("run", tuple(rack[::-1]))]
        valid = [way for way in ways if not melds.fault(way, okey)]
        assert bool(meld) == bool(valid), rack
        if meld:
            laid = NewMeld(meld["kind"], tuple(meld["tiles"]))
            assert laid in valid
            assert meld["points"] == (0 if laid.kind == "pair" else melds.points([laid], okey))
