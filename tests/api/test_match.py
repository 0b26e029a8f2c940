import pytest

from tests.client import ok


@pytest.mark.slow
def test_a_match_against_three_bots_is_played_to_its_last_point(ayla):
    game = ayla.new_game(rules={"start_score": 3})
    view = ayla.play_out(game)

    scores = [seat["score"] for seat in view["seats"]]
    assert view["status"] == "finished"
    assert min(scores) == 0
    assert view["winners"] == [seat for seat in range(4) if scores[seat] == max(scores)]
    events = ok(ayla.get(f"/games/{game}/events", after=view["seq"] - 2))["results"]
    assert [event["type"] for event in events] == ["round_ended", "game_ended"]
    assert view["last_round"] == events[0]
