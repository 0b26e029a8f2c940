import pytest
import time_machine
from django.utils import timezone

from bots import brain
from bots.models import Review
from bots.review import cache
from okeyserver.infra.queues import backlog
from tests.client import ok, refused, run_due
from tests.decks import SIZES_101, stack

WINNING = "Y1 Y2 Y3 Y4 B5 B6 B7 B8 K11 K12 K13 R2 R3 R4"
HARD_BOTS = ["me", "bot:hard", "bot:hard", "bot:hard"]


@pytest.fixture
def game(ayla):
    """Ayla could finish at once, but throws a tile of a run; the next seat takes it and finishes."""
    hands = {0: f"{WINNING} R8", 1: "K1 K2 K3 K4 Y6 Y7 Y8 Y9 R11 R12 R13 B3 Y3 B13"}
    game = ayla.new_game(seats=HARD_BOTS, decks=[stack(hands, "B10")], break_seconds=60)
    ok(ayla.move(game, "discard", tile="R3"))
    run_due(game)
    return game


def review(client, game, number=1, **query):
    path = f"/games/{game}/rounds/{number}/review"
    ok(client.get(path, **query), 202)
    cache.compute(game, number)
    return ok(client.get(path, **query))


def test_each_decision_stands_beside_the_best_with_its_cost(ayla, game):
    found = review(ayla, game)
    thrown, *others = found["decisions"]
    assert (thrown["move"], thrown["best"]) == ({"type": "discard", "tile": "R3"}, {"type": "finish", "tile": "R8"})
    assert (thrown["seat"], thrown["verdict"], thrown["code"], thrown["distance"]) == (0, "blunder", "finish", 1)
    assert ayla.events(game, after=thrown["seq"] - 1)[0]["type"] == "tile_discarded"
    assert [(each["seat"], each["verdict"], each["cost"]) for each in others] == [(1, "best", 0)] * 2
    own, finisher, *idle = found["seats"]
    assert own["cost"] == thrown["cost"] > 0.4
    assert own["accuracy"] < 50
    assert [seat["accuracy"] for seat in (finisher, *idle)] == [100, None, None]


def test_the_played_move_and_the_better_one_each_have_their_figures(ayla):
    deck = stack({0: WINNING.replace("R4", "K5") + " Y10"}, "B10")
    game = ayla.new_game(seats=HARD_BOTS, decks=[deck], rules={"turn_limit": 1}, break_seconds=60)
    ok(ayla.move(game, "discard", tile="K12"))
    [thrown] = review(ayla, game)["decisions"]
    assert (thrown["figures"]["distance"], thrown["best_figures"]["distance"]) == (2, 1)
    assert thrown["best_figures"]["unseen"] == thrown["facts"]["unseen"]


def test_the_figures_of_101_count_what_a_meld_leaves_and_what_a_throw_costs(ayla):
    sets = ["K10 K11 K12 K13", "B10 B11 B12 B13", "Y10 Y11 Y12 Y13", "R10 R11 R12 R13", "Y1 Y2 Y3 Y4 Y5"]
    deck = stack({0: " ".join([*sets, "B1"])}, "R5", sizes=SIZES_101)
    game = ayla.new_game(variant="101", rules={"rounds": 1}, seats=HARD_BOTS, decks=[deck])
    ok(ayla.move(game, "meld", melds=[{"kind": "run", "tiles": tiles} for tiles in [*sets[:3], "Y1 Y2 Y3 Y4"]]))
    ok(ayla.move(game, "discard", tile="Y5"))
    ayla.play_out(game)
    found = review(ayla, game)
    laid, thrown, *_ = found["decisions"]
    assert found["bot_version"] == brain.YUZBIR_VERSION
    assert (laid["figures"], laid["best_figures"]) == ({"tiles": 6, "count": 52}, {"tiles": 1, "count": 1})
    assert thrown["figures"] == {"tiles": 5, "count": 47, "fine": 101}


def test_a_review_is_queued_once_on_its_own_queue_and_again_if_its_task_was_lost(ayla, game):
    path, reviews, moves = f"/games/{game}/rounds/1/review", backlog("reviews"), backlog("moves")
    for _ in range(3):
        assert ayla.get(path)["Retry-After"] == "1"
    assert (backlog("reviews"), backlog("moves")) == (reviews + 1, moves)
    with time_machine.travel(timezone.now() + cache.LEASE):
        ok(ayla.get(path), 202)
    assert backlog("reviews") == reviews + 2


def test_a_review_is_kept(ayla, game, monkeypatch):
    found = review(ayla, game)
    monkeypatch.delattr(cache, "report")
    cache.compute(game, 1)
    assert ok(ayla.get(f"/games/{game}/rounds/1/review")) == found


def test_a_review_names_the_bot_that_made_it_and_not_todays(ayla, game, monkeypatch):
    monkeypatch.setattr(brain, "CLASSIC_VERSION", 7)
    assert review(ayla, game)["bot_version"] == 7
    monkeypatch.setattr(brain, "CLASSIC_VERSION", 8)
    assert ok(ayla.get(f"/games/{game}/rounds/1/review"))["bot_version"] == 7


def test_a_review_that_was_stored_without_a_version_is_the_first_bots(ayla, game, monkeypatch):
    monkeypatch.setattr(brain, "CLASSIC_VERSION", 7)
    stored = review(ayla, game)
    del stored["bot_version"]
    Review.objects.filter(game_id=game).update(report=stored)
    assert ok(ayla.get(f"/games/{game}/rounds/1/review")) == stored | {"bot_version": 1}


def test_a_review_needs_a_token_and_a_private_games_code(nobody, ayla, baran, game):
    code = ayla.view(game)["watch_code"]
    refused(nobody.get(f"/games/{game}/rounds/1/review", code=code), 401, "unauthenticated")
    refused(baran.get(f"/games/{game}/rounds/1/review"), 404, "not_found")
    refused(baran.get(f"/games/{game}/rounds/1/distances"), 404, "not_found")
    assert review(baran, game, code=code)["round"] == 1


@pytest.mark.parametrize("route", ["review", "distances"])
def test_nothing_is_told_of_a_round_that_has_not_ended(ayla, route):
    game = ayla.new_game()
    refused(ayla.get(f"/games/{game}/rounds/1/{route}"), 409, "not_ended")
    for number in (0, 2, 10**30):
        refused(ayla.get(f"/games/{game}/rounds/{number}/{route}"), 404, "not_found")


def test_distances_follow_each_hand_from_the_deal(nobody, ayla, game):
    rows = ok(nobody.get(f"/games/{game}/rounds/1/distances", code=ayla.view(game)["code"]))["results"]
    assert [(row["seat"], row["tiles"]) for row in rows[:4]] == [(0, 15), (1, 14), (2, 14), (3, 14)]
    assert [(row["seat"], row["distance"]) for row in rows[:2] + rows[4:]] == [(0, 0), (1, 1), (0, 1), (1, 0), (1, 0)]
    assert rows[0]["arrangement"]["rest"] == ["R8"]


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "rules"), [("canak", {"max_rounds": 2}), ("101", {"rounds": 2})])
def test_a_later_round_of_any_variant_is_reviewed(ayla, variant, rules):
    game = ayla.new_game(variant=variant, rules=rules, seats=HARD_BOTS)
    ayla.play_out(game)
    found = review(ayla, game, 2)
    moves = [event["seq"] for event in ayla.events(game) if event["round"] == 2 and "seat" in event and "next" in event]
    assert [each["seq"] for each in found["decisions"]] == moves
    assert {each["cost"] for each in found["decisions"] if each["seat"]} <= {0}
    assert len(ok(ayla.get(f"/games/{game}/rounds/2/distances"))["results"]) >= 4 + len(moves) - 1
