from dataclasses import replace

import pytest

from games.engine.evolve import replay
from games.engine.options import VARIANTS, BadOption, ClassicRules, options_of, recorded_rules, resolve
from tests.engine.tables import Game

CLASSIC = {
    **dict.fromkeys(("wrap", "pairs", "show", "dealer_extra_tile"), True),
    **dict.fromkeys(("false_jokers_wild", "reshuffle", "teams", "pot_on_pairs"), False),
    **{"turn_limit": 400, "start_score": 20, "max_rounds": 100, "pot_growth": 0},
    **{"late_show": False, "show_can_end": True, "stop_at_zero": True, "red_black_double": False},
}
YUZBIR = {
    **{"rounds": 11, "lay_off_limit": 2, "opening_points": 101, "opening_pairs": 5, "score_limit": None},
    **dict.fromkeys(("teams", "escalating", "swap_fine", "return_fine", "feeding_fine"), False),
    **{"okey_in_hand": "multiplied", "playable_fine": "always", "lay_off_limit_per": "end"},
}
CASUAL = {
    **dict.fromkeys(("wrap", "pairs", "show", "dealer_extra_tile"), False),
    **{"false_jokers_wild": True, "reshuffle": True, "turn_limit": 150, "start_score": 1},
}
RANGES = [
    ("classic", "turn_limit", 1, 400),
    ("casual", "start_score", 1, 100),
    ("partnership", "max_rounds", 1, 100),
    ("canak", "pot_growth", 0, 10),
    ("101", "rounds", 1, 20),
    ("101", "lay_off_limit", 1, 10),
    ("101", "opening_points", 51, 201),
    ("101", "opening_pairs", 4, 7),
    ("101", "score_limit", 101, 5000),
]


def test_the_presets():
    assert {name: options_of(variant.rules) for name, variant in VARIANTS.items()} == {
        "classic": CLASSIC,
        "casual": CLASSIC | CASUAL,
        "partnership": CLASSIC | {"teams": True},
        "canak": CLASSIC | {"pot_growth": 2},
        "101": YUZBIR,
    }


@pytest.mark.parametrize("variant", ["casual", "partnership", "canak"])
def test_a_preset_is_nothing_but_its_options(variant):
    preset, spelled_out = Game(variant).skip(40), Game("classic", **options_of(VARIANTS[variant].rules)).skip(40)
    assert replace(preset.match, variant="classic") == spelled_out.match
    assert resolve(variant, CLASSIC) == VARIANTS["classic"].rules


@pytest.mark.parametrize(("variant", "option", "low", "high"), RANGES)
def test_a_number_must_be_whole_and_in_its_range(variant, option, low, high):
    assert [getattr(resolve(variant, {option: value}), option) for value in (low, high)] == [low, high]
    for value in (low - 1, high + 1, 1.5, "3", True, [1]):
        with pytest.raises(BadOption, match=f"{option} must be a whole number from {low} to {high}") as error:
            resolve(variant, {option: value})
        assert error.value.option == option


@pytest.mark.parametrize("value", [1, "true", None])
def test_a_flag_must_be_true_or_false(value):
    with pytest.raises(BadOption, match="teams must be true or false"):
        resolve("classic", {"teams": value})


def test_only_a_limit_may_be_null():
    assert resolve("101", {"lay_off_limit": None}).lay_off_limit is None
    with pytest.raises(BadOption, match="rounds"):
        resolve("101", {"rounds": None})


@pytest.mark.parametrize(("variant", "option"), [("classic", "warp"), ("classic", "escalating"), ("101", "wrap")])
def test_an_unknown_option_is_refused_by_name(variant, option):
    with pytest.raises(BadOption, match=f"'{option}' is not an option of {variant}"):
        resolve(variant, {option: True})


def test_an_old_game_replays_the_same_after_its_preset_changes(monkeypatch):
    game = Game("canak").skip(49)
    monkeypatch.setitem(VARIANTS, "canak", replace(VARIANTS["canak"], rules=ClassicRules(start_score=5, wrap=False)))
    assert replay(game.entries) == game.match


def test_a_log_from_before_an_option_existed_plays_without_it():
    assert recorded_rules("canak", {"start_score": 7}) == ClassicRules(start_score=7)


@pytest.mark.parametrize("typed", ["multiplied", " Multiplied ", "MULTIPLIED\r\n", "MULTİPLİED", "multıplıed"])
def test_a_word_is_read_as_typed_and_stored_in_its_own_spelling(typed):
    assert Game("101", okey_in_hand=typed).entries[0].event.rules["okey_in_hand"] == "multiplied"


@pytest.mark.parametrize("wrong", ["double", "", True, None, ["flat"]])
def test_a_word_must_be_one_of_its_choices(wrong):
    with pytest.raises(BadOption, match="okey_in_hand must be one of: multiplied, flat"):
        resolve("101", {"okey_in_hand": wrong})
