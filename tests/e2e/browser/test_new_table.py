"""The form for a new table, and the games that the lobby offers."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.engine.options import VARIANTS


def open_form(visitor, game):
    visitor.page.goto("/")
    visitor.page.locator(".variant").first.click()
    choose(visitor, game)


def choose(visitor, game):
    visitor.page.locator("dialog select").first.select_option(game)


def create(visitor):
    visitor.page.locator("dialog [type=submit]").click()
    visitor.page.wait_for_url("**/play/**")
    return visitor.api("GET", urlsplit(visitor.page.url).path.replace("play", "games"))


def test_the_lobby_offers_the_variants_that_the_server_has(visit):
    reader = visit()
    reader.page.goto("/")
    offered = reader.page.evaluate("import('/static/okey/lobby/variants.js').then((module) => module.VARIANTS)")
    assert sorted(offered) == sorted(VARIANTS)
    expect(reader.page.locator(".variant:has(.tile)")).to_have_count(len(VARIANTS))


@pytest.mark.parametrize("name", ["classic", "101"])
def test_every_house_rule_can_be_set(visit, name):
    ayla = visit("Ayla")
    [variant] = [each for each in ayla.api("GET", "/variants")["results"] if each["name"] == name]
    open_form(ayla, name)
    ayla.page.get_by_text("House rules").click()
    wanted = {}
    for option in variant["options"]:
        control, preset = ayla.page.locator(f"[data-rule={option['name']}]"), option["default"]
        if option["type"] == "boolean":
            control.set_checked(value := not preset)
        elif option["type"] == "string":
            control.select_option(value := next(choice for choice in option["choices"] if choice != preset))
        elif option["nullable"] and preset is not None:
            value = None
            control.fill("")
        else:
            value = option["minimum"] + 1
            control.fill(str(value))
        wanted[option["name"]] = value
    ayla.page.get_by_role("combobox", name="Opposite", exact=True).select_option("Hard bot")
    view = create(ayla)
    assert view["rules"] == wanted
    assert [seat["bot"] for seat in view["seats"]] == [None, "medium", "hard", "medium"]


@pytest.mark.parametrize("typed", ["500", "2.5", ""])
def test_a_folded_rule_that_is_out_of_range_is_pointed_out_in_the_pages_language(visit, typed):
    ayla = visit("Ayla", locale="tr-TR")
    open_form(ayla, "classic")
    fold, score = ayla.page.get_by_text("Masa kuralları"), ayla.page.get_by_label("Başlangıç puanı")
    fold.click()
    score.fill(typed)
    fold.click()
    ayla.button("Masayı kur").click()
    ayla.sees("Başlangıç puanı: 1 ile 100 arasında bir tam sayı yaz.", "dialog .refusal")
    expect(score).to_be_focused()


def test_edited_rules_outlast_a_change_of_game(visit):
    ayla = visit("Ayla")
    open_form(ayla, "classic")
    ayla.page.get_by_text("House rules").click()
    ayla.page.get_by_label("Starting score").fill("7")
    choose(ayla, "101")
    choose(ayla, "canak")
    ayla.sees("Rules changed: 1", "dialog")
    rules = create(ayla)["rules"]
    assert (rules["start_score"], rules["pot_growth"]) == (7, 2)


@pytest.mark.parametrize(
    ("label", "variant", "rules"),
    [
        ("Eşli 101", "101", {"teams": True, "escalating": False}),
        ("Katlamalı 101", "101", {"teams": False, "escalating": True}),
        ("Renkli Klasik", "classic", {"red_black_double": True}),
        ("Belirli sayıda el", "classic", {"stop_at_zero": False, "max_rounds": 10}),
    ],
)
def test_the_common_sets_of_rules_are_offered_by_name(visit, label, variant, rules):
    ayla = visit("Ayla", locale="tr-TR")
    open_form(ayla, label)
    view = create(ayla)
    assert view["variant"] == variant
    assert rules.items() <= view["rules"].items()
