"""The module for bot authors, and the page that describes it."""

import re
from dataclasses import fields
from random import Random
from typing import get_args

import numpy as np
import pytest

from bots import kit
from games.engine.options import VARIANTS
from games.records.checking import check_file
from tests.e2e.stack import CHECKOUT
from tests.releases.kept import python_blocks

PAGE = CHECKOUT / "docs/writing-bots.md"


def played(game, bot=kit.medium):
    rng = Random(1)
    while not game.over:
        game.play(bot(game.sight(), rng))
    return game


def listed_under(heading, page=PAGE):
    """The names in the first column of the page's table with this heading."""
    table = page.read_text().split(f"\n| {heading} |")[1].split("\n\n")[0]
    return {name for row in table.splitlines()[1:] for name in re.findall(r"`(.+?)`", row.split("|")[1])}


@pytest.mark.parametrize("kind", [kit.Sight, kit.Act, kit.Board, kit.Meld])
def test_the_page_describes_every_field(kind):
    properties = {name for name, value in vars(kind).items() if isinstance(value, property)}
    assert listed_under(f"Field of `{kind.__name__}`") == {*kind.__annotations__, *properties}


def test_the_page_describes_every_move_and_every_name():
    calls = {f"{move.__name__}({', '.join(field.name for field in fields(move))})" for move in get_args(kit.Move)}
    assert listed_under("Move") == calls
    moves = {"NewMeld", *(move.__name__ for move in get_args(kit.Move))}
    assert listed_under("In `bots.kit`") | moves == set(kit.__all__)
    assert all(hasattr(kit.Game(), name.partition("(")[0]) for name in listed_under("Of a `Game`"))


def test_the_pages_loop_plays_two_rounds():
    names = {}
    exec("\n".join(python_blocks(PAGE)), names)
    assert len(names["game"].results) == 2


@pytest.mark.parametrize("bot", [kit.easy, kit.medium, kit.hard, kit.baseline])
def test_a_built_in_bot_answers_with_a_legal_move(bot):
    sight = kit.Game(seed=1).sight()
    assert bot(sight, Random(1)) in sight.legal_moves


def test_a_game_lasts_as_long_as_its_match_and_its_gains_follow_the_scores():
    game = played(kit.Game("canak", {"start_score": 5}, seed=1))
    assert len(game.results) > 1
    assert (min(game.scores), game.turn, check_file(game.export()).match.status) == (0, None, "finished")
    assert sum(game.gains(result)[0] for result in game.results) == pytest.approx(
        game.scores[0] - sum(game.scores[1:]) / 3
    )
    with pytest.raises(kit.Refusal, match="over"):
        game.play(kit.Draw("pile"))


def test_the_seed_fixes_the_deal_and_without_one_every_deal_is_new():
    first, again, other, unseeded, too = (kit.Game(seed=seed).sight().hand for seed in (0, 0, "a", None, None))
    assert first == again
    assert len({first, other, unseeded, too}) == 4


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_can_be_exported_in_the_middle_and_go_on(variant):
    game = kit.Game(variant, seed=1, rounds=1)
    game.play(game.sight().legal_moves[0])
    assert check_file(game.export()).match.status == "abandoned"
    assert check_file(played(game).export()).match.scores == game.results[0].scores


def test_a_move_may_be_built_of_lists_and_numpys_values():
    def loosely(sight, rng):
        match kit.medium(sight, rng):
            case kit.LayMelds(melds):
                return kit.LayMelds([kit.NewMeld(meld.kind, list(np.array(meld.tiles))) for meld in melds])
            case kit.Discard(tile):
                return kit.Discard(np.str_(tile))
            case move:
                return move

    loose, plain = (played(kit.Game("101", seed=1, rounds=1), bot).export() for bot in (loosely, kit.medium))
    assert loose == plain
    assert b"tiles_melded" in loose


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        (kit.Draw("pile"), kit.Refusal, "already taken a tile"),
        (kit.Draw("Pile"), ValueError, "not one of: pile, discard"),
        (kit.LayMelds([kit.NewMeld("set", ["R1"])]), ValueError, "not one of: run, group, pair"),
        (kit.LayMelds([("run", ["R1"])]), ValueError, "is not a NewMeld"),
        (kit.LayMelds(kit.NewMeld("run", ["R1"])), ValueError, "is not a tuple of NewMeld"),
        (kit.LayMelds([kit.NewMeld("run", "R1 R2 R3")]), ValueError, "is not a tuple of tiles"),
        (kit.LayOff(1.5, "R1"), ValueError, "1.5 is not a meld's id"),
        (kit.Swap(kit.Meld(1, 0, "pair", ("R1", "R1")), "R1"), ValueError, "is not a meld's id"),
        (kit.Discard("r5"), ValueError, "'r5' is not a tile, such as 'R5'"),
        ("draw", ValueError, "not a move"),
    ],
)
def test_a_wrong_move_is_named_and_changes_nothing(move, error, message):
    game = kit.Game("101", seed=1)
    before = game.sight()
    with pytest.raises(error, match=message):
        game.play(move)
    assert game.sight() == before


def test_rules_may_hold_numpys_values():
    rules = kit.Game("101", {"opening_points": np.int64(81), "teams": np.True_}).sight().rules
    assert (rules.opening_points, rules.teams) == (81, True)


def test_there_are_four_seats():
    with pytest.raises(ValueError, match="no seat -1"):
        kit.Game().sight(-1)
