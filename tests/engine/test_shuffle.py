import json
from collections import Counter
from pathlib import Path

import pytest

from games.engine.options import VARIANTS
from games.engine.referees import referee_for
from games.engine.shuffle import SeededDecks, deal, earlier_seed, join_entropy, sha, shuffled
from games.engine.tiles import FULL_SET
from tests.decks import stack
from tests.engine.tables import Game

DEALS = [json.loads(line) for line in (Path(__file__).parents[1] / "vectors/deals.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("known", DEALS, ids=lambda known: f"{known['variant']}-{known['round']}")
def test_a_seed_gives_the_deal_on_record(known):
    referee = referee_for(VARIANTS[known["variant"]].rules)
    deck = shuffled(FULL_SET, known["seed"], known["entropy"], 0)
    indicator, hands, pile = deal(deck, known["dealer"], referee.dealer_tiles, referee.other_tiles)
    assert earlier_seed(known["seed"], known["round"]) == known["commitment"]
    assert indicator == known["indicator"]
    assert [" ".join(hand) for hand in hands] == known["hands"]
    assert " ".join(pile) == known["pile"]


def test_the_secret_is_the_seed_of_round_one_hundred():
    known = next(known for known in DEALS if known["round"] == 100)
    deck_source = SeededDecks(known["seed"])
    assert deck_source.commitment == known["commitment"]
    assert deck_source.deck(100, known["entropy"])[0] == known["indicator"]


def test_each_round_reveals_a_seed_that_hashes_to_the_one_before():
    game = Game(turn_limit=1).skip()
    for _ in range(2):
        game.deal()
        game.skip()
    seeds = [ended.seed for ended in game.events("round_ended")]
    assert [sha(seed) for seed in seeds] == [game.match.commitment, *seeds[:-1]]
    assert [deal.dealer for deal in game.events("round_dealt")] == [0, 1, 2]


def test_entropy_is_joined_in_seat_order_and_changes_the_deal():
    assert join_entropy([None, "c0ffee", None, "42"]) == "c0ffee|42"
    assert join_entropy([None] * 4) == ""
    assert SeededDecks("ab").deck(1, "") != SeededDecks("ab").deck(1, "0")


def test_false_jokers_at_the_front_go_to_the_bottom_of_the_pile():
    indicator, hands, pile = deal(("J", "J", *FULL_SET[:-2]), 0, 15, 14)
    assert (indicator, hands[0][:3], pile[-3:]) == ("Y1", ("Y1", "Y2", "Y2"), ("R13", "J", "J"))


def test_a_stacked_round_reveals_no_seed_but_uses_one_up():
    deck = stack({}, "R4")
    assert Counter(deck) == Counter(FULL_SET)
    game = Game(decks=[deck], turn_limit=1).skip()
    assert game.ended.seed is None
    game.deal()
    assert earlier_seed(game.skip().ended.seed, 2) == game.match.commitment


def test_no_secret_shows_in_a_repr():
    game = Game.dealt("classic", {1: "J"}, "R4", "R5")
    assert game.deck_source.secret not in repr(game.deck_source)
    assert "'J'" not in repr(game.match)


@pytest.mark.parametrize("known", DEALS, ids=lambda known: f"{known['variant']}-{known['round']}")
@pytest.mark.parametrize("docs", ["docs", "tests/releases/6bb22b3/examples"])
def test_the_program_on_the_rules_page_repeats_a_deal(known, docs):
    page = (Path(__file__).parents[2] / docs / "rules.md").read_text(encoding="utf-8")
    program = {}
    exec(page.split("```python")[1].split("```")[0], program)
    sizes = sorted((len(hand.split()) for hand in known["hands"]), reverse=True)
    given = [known[name] for name in ("commitment", "round", "seed", "entropy", "dealer")]
    dealt = (known["indicator"], [hand.split() for hand in known["hands"]], known["pile"].split())
    assert program["check_deal"](*given, sizes) == dealt
