import pytest

from tests.client import ok, refused

WAITING = "Y1 Y2 Y3 Y4 B5 B6 B7 B8 K11 K12 K13 R2 R3 Y10"


def analyse(client, tiles, indicator="R8", **fields):
    return client.post("/analysis/hand", {"tiles": tiles, "indicator": indicator, **fields})


def test_fourteen_tiles_get_distances_and_an_arrangement(nobody):
    found = ok(analyse(nobody, WAITING))
    assert (found["okey"], found["distance"]) == ("R9", {"sets": 1, "pairs": 7})
    assert (found["finishes"], found["discards"]) == ([], [])
    assert found["arrangement"] == {
        "sets": [["Y1", "Y2", "Y3", "Y4"], ["B5", "B6", "B7", "B8"], ["K11", "K12", "K13"]],
        "rest": ["R2", "R3", "Y10"],
    }


@pytest.mark.parametrize(("indicator", "points"), [("R8", 4), ("B11", 2)])
def test_a_finish_is_worth_what_the_rules_say(nobody, indicator, points):
    found = ok(analyse(nobody, f"{WAITING} R1", indicator, rules={"red_black_double": True}))
    assert found["finishes"] == [{"tile": "Y10", "kind": "sets", "points": points}]


def test_discards_are_ranked_by_distance_and_then_by_the_unseen_tiles_that_help(nobody):
    discards = ok(analyse(nobody, f"{WAITING} Y8", "R4"))["discards"]
    ranks = [(each["distance"]["sets"], -each["unseen"]) for each in discards]
    assert (len(ranks), ranks) == (15, sorted(ranks))
    best = discards[0]
    assert (best["tile"], best["unseen"]) == ("Y8", 5)
    assert best["helping"] == [{"tile": "R1", "unseen": 2}, {"tile": "R4", "unseen": 1}, {"tile": "R5", "unseen": 2}]


def test_finishes_come_with_their_points_and_the_best_first(nobody):
    found = ok(analyse(nobody, "Y1 Y1 Y3 Y3 Y5 Y5 B5 B5 B7 B7 K9 K9 R2 R2 R9"))
    assert found["finishes"][:2] == [
        {"tile": "R9", "kind": "pairs", "points": 8},
        {"tile": "Y1", "kind": "pairs", "points": 4},
    ]
    assert (found["kind"], found["arrangement"]["rest"], found["discards"][0]["tile"]) == ("pairs", ["R9"], "R9")


def test_the_variant_and_its_options_decide(nobody):
    hand = "Y12 Y13 Y1 B1 B2 B3 K1 K2 K3 R1 R2 R3 R4 R5"
    assert ok(analyse(nobody, hand, variant="casual"))["distance"] == {"sets": 1, "pairs": None}
    assert ok(analyse(nobody, hand, variant="Casual", rules={"wrap": True}))["distance"]["sets"] == 0
    assert "wrapp" in refused(analyse(nobody, hand, rules={"wrapp": True}), 400, "invalid")["detail"]


def test_tiles_are_read_as_people_type_them(nobody):
    typed = "sarı 1, y2; 3Y Y04\nblue 5 b6 B7 B8 K11 K12 K13 KIRMIZI 2 R3 Y10"
    assert ok(analyse(nobody, typed, " red 8")) == ok(analyse(nobody, WAITING.split()))


def test_a_hand_of_101_gets_its_best_opening(nobody):
    hand = "Y13 B13 R5 K10 K11 K12 K13 B4 Y4 K4 R4 Y1 Y1"
    opening = ok(analyse(nobody, hand, "R4", variant="101"))["opening"]
    assert (opening["points"], opening["pairs"], len(opening["melds"])) == (101, 2, 3)


@pytest.mark.parametrize(
    ("tiles", "fields", "field", "named"),
    [
        (f"{WAITING} Y1 Y1", {}, "tiles", "Y1 appears 3 times"),
        (WAITING.replace("R2 R3", "R8 R8"), {}, "tiles", "R8 appears twice"),
        ("Y1 Y2 Y3", {}, "tiles", "has 3"),
        ("", {}, "tiles", "has 0"),
        (f"{WAITING} R5 R6", {}, "tiles", "has 16"),
        (f"{WAITING} X9", {}, "tiles", "X9"),
        (f"{WAITING} R14", {}, "tiles", "R14"),
        (WAITING, {"indicator": "J"}, "indicator", "J, the false joker"),
        (WAITING, {"indicator": "S5"}, "indicator", "S5"),
        (f"{WAITING} K1 K2 K3 K4 K5 K6 K7 K8 K9", {"variant": "101"}, "tiles", "has 23"),
    ],
)
def test_a_bad_hand_is_refused_by_name(nobody, tiles, fields, field, named):
    assert named in refused(analyse(nobody, tiles, **fields), 400, "invalid")["errors"][field][0]


def helping(found, thrown):
    [discard] = [each for each in found["discards"] if each["tile"] == thrown]
    assert discard["unseen"] == sum(each["unseen"] for each in discard["helping"])
    return {each["tile"]: each["unseen"] for each in discard["helping"]}


@pytest.mark.parametrize("variant", ["classic", "casual", "partnership", "canak"])
def test_seen_tiles_are_not_counted_among_those_that_help(nobody, variant):
    found = ok(analyse(nobody, f"{WAITING} Y8", "R4", variant=variant, seen=["R1", "R4", "K1", "J", "J"]))
    assert helping(found, "Y8") == {"R1": 1, "R4": 0, "R5": 2} | ({"J": 0} if variant == "casual" else {})


def test_seen_tiles_change_the_best_throw(nobody):
    hand = "Y1 Y2 Y3 Y4 B5 B6 B7 B8 K11 K12 K13 R2 R3 Y10 Y11"
    best = [ok(analyse(nobody, hand, "K4", seen=seen))["discards"][0]["tile"] for seen in ("R1 R4", "Y9 Y12")]
    assert (best[0] in ("R2", "R3"), best[1] in ("Y10", "Y11")) == (True, True)


def test_seen_tiles_are_read_as_people_type_them_and_none_change_nothing(nobody):
    def found(**fields):
        return analyse(nobody, f"{WAITING} Y8", "R4", **fields).content

    assert found(seen="kırmızı 1;\r\n 5r, sahte okey") == found(seen=["R1", "R5", "J"]) != found()
    assert found(seen=[]) == found(seen=" ") == found(seen=None) == found()


@pytest.mark.parametrize("variant", ["classic", "101"])
@pytest.mark.parametrize(
    ("seen", "named"),
    [
        ("K1 K1 K1", "K1 appears 3 times"),
        ("Y1 Y1", "two of Y1, but there are 1 in the hand and 2 in `seen`"),
        ("R8 R8", "two of R8, but there is the indicator, 0 in the hand and 2 in `seen`"),
        ("S5", "ambiguous"),
    ],
)
def test_seen_tiles_that_cannot_be_are_refused_by_name(nobody, variant, seen, named):
    assert named in refused(analyse(nobody, WAITING, variant=variant, seen=seen), 400, "invalid")["errors"]["seen"][0]
    assert ok(analyse(nobody, WAITING, variant=variant, seen="K1 K1 Y1 R8"))["okey"] == "R9"
