import pickle
import re
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from bots import kit
from bots.env import action_names, actions_for, as_bot, encode, env, layout
from games.engine.options import VARIANTS
from games.records.checking import check_file
from tests.e2e.stack import CHECKOUT
from tests.engine.tables import Game, mid_101, mixed_options, play_on

every_variant = pytest.mark.parametrize("variant", VARIANTS)
# PettingZoo's own card games get this warning too, for a Dict that holds the mask.
pytestmark = pytest.mark.filterwarnings("error", "ignore:Observation space for each agent probably")


def at_random(rng):
    return lambda observation: rng.choice(observation["action_mask"].nonzero()[0].tolist())


def play_as(bot, game, seed):
    """An episode of the bot's moves, and each agent's total reward."""
    game.reset(seed=seed)
    totals, waiting, rng = dict.fromkeys(game.agents, 0), [], Random(seed)
    for agent in game.agent_iter():
        observation, reward, terminated, _, _ = game.last()
        assert game.observation_space(agent).contains(observation)
        totals[agent] += reward
        if not terminated and not waiting:
            waiting = actions_for(game.sight(), bot(game.sight(), rng))
        game.step(None if terminated else waiting.pop(0))
    return totals


def fields(observation, variant):
    return {name: observation["observation"][cells] for name, cells in layout(variant).items()}


def tiles(plane):
    slots = [*kit.TILES[:52], "okey", "wild J"]
    return " ".join(name for name, count in zip(slots, plane, strict=True) for _ in range(int(count)))


@every_variant
def test_pettingzoos_own_tests_pass(variant):
    api_test(env(variant), num_cycles=150)
    seed_test(lambda: env(variant), num_cycles=50)


@pytest.mark.parametrize("variant", ["partnership", "101"])
def test_they_pass_with_opponents_and_several_rounds_too(variant):
    def made():
        return env(variant, rounds=2, opponents={0: "easy", 3: kit.medium})

    api_test(made(), num_cycles=150)
    seed_test(made, num_cycles=50)


@every_variant
def test_random_play_under_any_house_rules_ends_and_is_a_game_that_the_referee_accepts(variant):
    rng = Random(variant)
    for seed in range(5):
        game = env(variant, mixed_options(variant, rng), rounds=2)
        game.reset(seed=seed)
        for agent in game.agent_iter(2000):
            observation, _, terminated, truncated, _ = game.last()
            assert game.observation_space(agent).contains(observation)
            assert (observation["action_mask"].any(), truncated) == (not terminated, False)
            game.step(None if terminated else at_random(rng)(observation))
        assert not game.agents
        assert check_file(game.export()).match.scores == game.sight().scores


@every_variant
def test_an_observation_does_not_depend_on_hidden_tiles(variant):
    rng = Random(variant)
    game, twin = Game(variant), Game(variant)
    while game.match.turn.seat is not None:
        seat, round = rng.choice([game.match.turn.seat, rng.randrange(4)]), game.round
        hidden = [*round.pile, *(tile for other in range(4) if other != seat for tile in round.hands[other])]
        rng.shuffle(hidden)
        hands = tuple(hand if at == seat else tuple(hidden.pop() for _ in hand) for at, hand in enumerate(round.hands))
        twin.match = replace(game.match, round=replace(round, hands=hands, pile=tuple(hidden)))
        assert twin.round.hands != round.hands
        np.testing.assert_equal(encode(twin.sight_of(seat)), encode(game.sight_of(seat)))
        play_on(game, rng)


@every_variant
def test_the_environment_shows_each_agent_the_encoding_of_its_sight(variant):
    game, policy, chosen = env(variant), at_random(Random(1)), []
    game.reset(seed=2)
    while not any(game.terminations.values()):
        for agent in game.agents:
            own = chosen if agent == game.agent_selection else ()
            np.testing.assert_equal(game.observe(agent), encode(game.sight(agent), own))
        before = game.sight()
        chosen.append(policy(game.observe(game.agent_selection)))
        game.step(chosen[-1])
        if game.sight() != before:
            chosen = []


def test_the_fields_of_a_classic_observation_start_from_the_agents_own_seat():
    hands = {0: "B1 B2 B3 K7", 1: "R5 J Y2 Y2 R4 B9 B10 B11 K1 K2 K3 K4 K5 K6"}
    game = Game.dealt("canak", hands, "R4").do("throw K7", "show", "take", "throw Y2")
    seen = fields(encode(game.sight_of(1)), "canak")
    assert tiles(seen.pop("hand")) == "Y2 B9 B10 B11 K1 K2 K3 K4 K5 K6 K7 R4 R5 okey"
    assert tiles(seen.pop("indicator")) == "R4"
    for name, own in {"tops": "Y2", "discards": "Y2", "taken": "K7"}.items():
        assert [*map(tiles, seen.pop(name).reshape(4, -1))] == [own, "", "", ""]
    assert {name: cells.tolist() for name, cells in seen.items()} == {
        "turn": [0, 1, 0, 0],
        "dealer": [0, 0, 0, 1],
        "shown": [1, 0, 0, 0],
        "scores": [20, 19, 19, 19],
        "hand_sizes": [14] * 4,
        "drawing": [1],
        "pile": [48],
        "acts": [3],
        "pot": [2],
        "round": [1],
        "rounds_scored": [0],
    }
    casual = Game.dealt("casual", {0: "J R5"}, "R4")
    assert "okey wild J" in tiles(fields(encode(casual.sight), "casual")["hand"])


def test_the_fields_of_101_show_the_table_and_the_draft():
    game = mid_101("B4 B3 Y1 Y2 R5 K1 K9", "run B5 R5 B7, pair K2 K2", others={3: ("pairs", "B1")}, opening_points=81)
    names = action_names("101")
    seen = fields(encode(game.do("lay B4 on 1").sight, [names.index("run Y1 Y2 okey")]), "101")
    planes = [tiles(seen[name]) for name in ("table", "fined", "drafted", "must_use", "placing")]
    assert planes == ["B4 B5 B7 K2 K2 okey", "B3 B8 okey", "Y1 Y2 okey", "", ""]
    assert seen["melds"].reshape(40, -1)[:4].tolist() == [
        [1, 0, 0, 0, 1, 0, 0, 4, 7, 4, 3, 0],
        [0, 0, 1, 0, 0, 1, 0, 2, 2, 2, 0, 0],
        [1, 0, 0, 1, 0, 0, 0, 1, 3, 3, 3, 0],
        [0] * 12,
    ]
    assert (seen["owners"][:3].tolist(), seen["laid_off"][:3].tolist()) == ([2, 2, 0], [0, 1, 0])
    assert (seen["opened_sets"].tolist(), seen["opened_pairs"].tolist()) == ([1, 1, 0, 0], [0, 0, 0, 1])
    assert [seen[name].item() for name in ("points_needed", "pairs_needed", "drafted_points")] == [81, 5, 6]
    assert tiles(fields(encode(game.sight, [names.index("lay off okey")]), "101")["placing"]) == "okey"
    assert fields(encode(game.do("throw B3").sight), "101")["fines"].tolist() == [0, 0, 0, 101]


@pytest.mark.parametrize(("variant", "expected"), [("classic", [-2 / 3] * 3 + [2]), ("partnership", [-2, -2, 2, 2])])
def test_a_plain_finish_is_worth_2_and_the_rewards_add_up_to_nothing(variant, expected):
    game = env(variant, {"show": False})
    totals = play_as(kit.medium, game, seed=1)
    assert sorted(totals.values()) == pytest.approx(expected)
    assert totals[f"player_{game.sight().scores.index(20)}"] == 2


@pytest.mark.parametrize("teams", [False, True])
def test_in_101_the_rewards_of_a_match_are_the_lead_over_the_opponents_in_units_of_101(teams):
    game = env("101", {"teams": teams, "rounds": 2}, rounds=None)
    totals = list(play_as(kit.medium, game, seed=1).values())
    scores = game.sight().scores
    others = scores[1] if teams else sum(scores[1:]) / 3
    assert totals[0] == pytest.approx((others - scores[0]) / 101) != 0
    assert (totals[0] == totals[2], sum(totals), game.sight().rounds_scored) == (teams, pytest.approx(0), 2)


def test_an_episode_never_starts_at_its_end():
    game = env("classic", {"turn_limit": 1}, opponents=dict.fromkeys((0, 1, 3), "easy"))
    for seed in range(5):
        game.reset(seed=seed)
        assert (game.agents, game.last()[1:3], game.sight().turn) == (["player_2"], (0, False), 2)


def test_the_deals_follow_from_the_seed_however_they_are_played():
    def second_hand(bot, seed):
        game = env(opponents={1: "easy"}, rules={"turn_limit": 8})
        play_as(bot, game, seed)
        game.reset()
        return game.sight("player_3").hand

    assert second_hand(kit.easy, 1) == second_hand(kit.medium, 1) != second_hand(kit.easy, 2)


@pytest.mark.parametrize("copied", [deepcopy, lambda game: pickle.loads(pickle.dumps(game))], ids=["copy", "pickle"])
def test_a_copy_goes_on_alike_and_apart_even_in_the_middle_of_a_move(copied):
    game, rng, drafts = env("101", {"opening_points": 51}, opponents={1: "easy"}), Random(1), 0
    game.reset(seed=1)
    while not any(game.terminations.values()):
        twin, before = copied(game), game.last()
        action = rng.choice(before[0]["action_mask"].nonzero()[0][-3:])
        twin.step(action)
        np.testing.assert_equal(game.last(), before)
        game.step(action)
        np.testing.assert_equal(game.last(), twin.last())
        drafts += fields(before[0], "101")["drafted"].any()
    assert drafts


@every_variant
def test_a_policy_plays_as_a_bot(variant):
    game, bot = kit.Game(variant, seed=1, rounds=1), as_bot(at_random(Random(1)))
    while not game.over:
        game.play(bot(game.sight(), Random()))
    assert len(game.results) == 1


@pytest.mark.parametrize(
    ("action", "message"),
    [(0, r"Action 0 \(draw\) is not allowed"), (-1, "from 0 to 110"), (111, "not an action"), (None, "not an action")],
)
def test_a_wrong_action_is_named_and_changes_nothing(action, message):
    game = env()
    game.reset(seed=1)
    before = game.sight()
    with pytest.raises(ValueError, match=message):
        game.step(action)
    assert game.sight() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"variant": "poker"}, "not a variant"),
        ({"rules": {"wrapp": True}}, "not an option"),
        ({"rules": VARIANTS["101"].rules}, "not an option"),
        ({"rules": "teams"}, "must be a dict"),
        ({"rules": {1: True}}, "not an option"),
        ({"rounds": 0}, "rounds must be"),
        ({"render_mode": "rgb_array"}, "render_mode must be"),
        ({"opponents": "medium"}, "at most three"),
        ({"opponents": dict.fromkeys(range(4), "easy")}, "at most three"),
        ({"opponents": {1: "expert"}}, "is not a bot"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        env(**arguments)


def test_a_step_needs_an_episode():
    game = env(" Çanak ", {"turn_limit": 2})
    for use in (lambda: game.step(0), lambda: [game.last() for _ in game.agent_iter()], game.export):
        with pytest.raises(RuntimeError, match="reset"):
            use()
    play_as(kit.easy, game, 1)
    with pytest.raises(RuntimeError, match="reset"):
        game.step(None)


def test_an_opponents_hand_is_not_given_out():
    game = env(opponents={1: "easy"})
    game.reset(seed=1)
    for look in (game.observe, game.sight):
        with pytest.raises(ValueError, match="not an agent"):
            look("player_1")


def test_an_opponent_that_fails_is_named_and_no_action_is_played_from_its_seat():
    game = env(opponents={1: lambda sight, rng: kit.Return()})
    game.reset(seed=1)
    action = game.last()[0]["action_mask"].argmax()
    with pytest.raises(kit.Refusal, match="opponent in seat 1"):
        game.step(action)
    with pytest.raises(RuntimeError, match="reset"):
        game.step(action)


def test_the_rendering_shows_one_hand(capsys):
    game = env(101, render_mode="human")
    game.reset(seed=1)
    sight, printed = game.sight(), capsys.readouterr().out
    assert f"Seat {sight.seat} is to discard." in printed
    assert sorted(re.findall(r"\b(?:[YBKR]\d+|J)\b", printed)) == sorted((sight.indicator, sight.okey, *sight.hand))
    quiet = env(101, render_mode="ansi")
    quiet.reset(seed=1)
    assert quiet.render() == printed.strip()


@pytest.mark.slow
def test_it_needs_no_django_and_names_its_extra_where_that_is_missing():
    program = """
import sys
sys.modules.update(django=None, numpy=None, gymnasium=None, pettingzoo=None)
import bots.kit
try:
    import bots.env
except ImportError as error:
    print(error)
del sys.modules["numpy"], sys.modules["gymnasium"], sys.modules["pettingzoo"]
import bots.env
bots.env.env("101").reset()
"""
    assert "pip install '.[env]'" in subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT, text=True)
