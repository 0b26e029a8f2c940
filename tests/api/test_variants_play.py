"""Every variant is played to the end of a match through the same routes."""

import pytest

from tests.client import ok, refused

SEATS = ["me", "bot:easy", "bot:medium", "bot:hard"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        ("casual", {}),
        ("partnership", {"start_score": 2}),
        ("canak", {"max_rounds": 2}),
        ("101", {"rounds": 2}),
        ("101", {"rounds": 1, "teams": True, "escalating": True, "lay_off_limit": None}),
    ],
)
def test_a_match_against_bots_is_played_to_its_end(ayla, caplog, variant, rules):
    game = ayla.new_game(variant=variant, rules=rules, seats=SEATS)
    view = ayla.play_out(game)

    scores = [seat["score"] for seat in view["seats"]]
    best = min(scores) if variant == "101" else max(scores)
    assert (view["status"], view["variant"]) == ("finished", variant)
    assert view["rules"].items() >= rules.items()
    assert view["winners"] == [seat for seat in range(4) if scores[seat] == best]
    assert not view["rules"]["teams"] or scores[:2] == scores[2:]
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def another_value(option):
    if option["type"] == "string":
        return next(word for word in option["choices"] if word != option["default"])
    return not option["default"] if option["type"] == "boolean" else option["maximum"]


def test_a_form_can_be_drawn_from_the_list_of_variants(ayla):
    variants = ok(ayla.get("/variants"))["results"]
    assert [variant["id"] for variant in variants] == ["classic", "casual", "partnership", "canak", "101"]
    for variant in variants:
        options = variant["options"]
        assert ayla.view(ayla.new_game(variant=variant["id"]))["rules"] == {o["name"]: o["default"] for o in options}
        changed = {option["name"]: another_value(option) for option in options}
        assert ayla.view(ayla.new_game(variant=variant["id"], rules=changed))["rules"] == changed


@pytest.mark.parametrize(
    ("variant", "option", "value"),
    [("casual", "warp", True), ("canak", "pot_growth", 11), ("101", "rounds", 0), ("101", "wrap", True)],
)
def test_an_unknown_option_or_a_value_out_of_range_is_refused_by_name(ayla, variant, option, value):
    problem = refused(ayla.post("/games", {"variant": variant, "rules": {option: value}}), 400, "invalid")
    assert option in problem["detail"]
    assert option in str(problem["errors"])
