from collections import Counter

import pytest

from games.engine.shuffle import sha
from games.engine.tiles import FULL_SET
from tests.client import ok, refused
from tests.played import log_of, play_on, played, started, statements


@pytest.fixture
def in_round_two(ayla):
    game = started(ayla, variant="classic", break_seconds=0)
    play_on(game, rounds=1)
    return game


def test_summaries_follow_the_log(ayla, nobody):
    game = played(ayla, variant="classic", rules={"max_rounds": 3})
    rounds = ok(nobody.get(f"/games/{game}/rounds"))["results"]
    assert [round["number"] for round in rounds] == [1, 2, 3]
    for round, deal, end in zip(rounds, log_of(game, "round_dealt"), log_of(game, "round_ended"), strict=True):
        assert (round["first_seq"], round["last_seq"], round["okey"]) == (deal["seq"], end["seq"], deal["okey"])
        assert (round["reason"], round["winner"], round["scores"]) == (end["reason"], end["winner"], [*end["scores"]])
    assert len(statements(lambda: nobody.get(f"/games/{game}/rounds"))) == 5


def test_an_ended_round_hides_nothing(in_round_two, nobody):
    deal, *moves, end = ok(nobody.get(f"/games/{in_round_two}/rounds/1"))["events"]
    assert Counter(
        [deal["indicator"], *(tile for hand in deal["hands"] for tile in hand), *deal["pile_tiles"]]
    ) == Counter(FULL_SET)
    drawn = [move["tile"] for move in moves if move.get("source") == "pile"]
    assert drawn == deal["pile_tiles"][: len(drawn)] != []
    assert sha(end["seed"]) == nobody.view(in_round_two)["commitment"]
    assert "carried" not in deal


def test_the_round_in_play_is_in_no_replay(in_round_two, ayla):
    assert ayla.view(in_round_two)["round"]["number"] == 2
    assert [round["number"] for round in ok(ayla.get(f"/games/{in_round_two}/rounds"))["results"]] == [1]
    assert {event["round"] for event in ok(ayla.get(f"/games/{in_round_two}/rounds/1"))["events"]} == {1}
    refused(ayla.get(f"/games/{in_round_two}/rounds/2"), 409, "not_ended")
    refused(ayla.get(f"/games/{in_round_two}/export"), 409, "not_ended")
    refused(ayla.get(f"/games/{in_round_two}", seat=1), 409, "not_ended")
    for number in (0, 3, 10**30):
        refused(ayla.get(f"/games/{in_round_two}/rounds/{number}"), 404, "not_found")


def test_an_ended_round_keeps_its_etag_while_the_game_goes_on(in_round_two, nobody):
    one, all = f"/games/{in_round_two}/rounds/1", f"/games/{in_round_two}/rounds"
    tags = {path: {"If-None-Match": nobody.get(path)["ETag"]} for path in (one, all)}
    play_on(in_round_two, rounds=2)
    again = nobody.get(one, headers=tags[one])
    assert (again.status_code, again.content) == (304, b"")
    assert "private" in again["Cache-Control"]
    assert nobody.get(all, headers=tags[all]).status_code == 200


@pytest.mark.parametrize("path", ["rounds", "rounds/1", "export"])
def test_a_private_game_is_replayed_only_with_its_code(ayla, baran, path):
    game = played(ayla, visibility="private")
    tag = ayla.get(f"/games/{game}/{path}")["ETag"]
    refused(baran.get(f"/games/{game}/{path}", headers={"If-None-Match": tag}), 404, "not_found")
    assert baran.get(f"/games/{game}/{path}", code=ayla.view(game)["watch_code"]).status_code == 200


def test_a_game_that_has_not_started_has_no_rounds(ayla):
    game = ayla.new_game(seats=["me", "open", "open", "open"])
    assert ok(ayla.get(f"/games/{game}/rounds")) == {"results": [], "next": None}
    refused(ayla.get(f"/games/{game}/rounds/1"), 404, "not_found")
