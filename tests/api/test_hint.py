import pytest

from tests.client import ok, refused, run_due, table_of
from tests.decks import stack


def test_a_hint_is_a_move_with_its_reason_in_words_and_as_data(ayla):
    game = ayla.new_game(decks=[stack({0: "Y1 Y2 Y3 Y4 B5 B6 B7 B8 K11 K12 K13 R2 R3 R8 R8"}, "Y11")])
    seq = ayla.view(game)["seq"]
    assert ok(ayla.get(f"/games/{game}/hint")) == {
        "seq": seq,
        "move": {"type": "discard", "tile": "R8"},
        "reason": "Throw R8: that leaves you 1 tile from a win, and 6 unseen tiles would help.",
        "code": "throw",
        "facts": {"tile": "R8", "kind": "sets", "distance": 1, "helping": ["Y12", "R1", "R4"], "unseen": 6},
    }
    assert ayla.view(game)["seq"] == seq


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["classic", "101"])
def test_a_round_can_be_played_on_hints_alone(ayla, variant):
    game = ayla.new_game(variant=variant, break_seconds=60)
    while not (view := ayla.view(game))["last_round"]:
        if view["you"]["legal_moves"]:
            ok(ayla.post(f"/games/{game}/moves", ok(ayla.get(f"/games/{game}/hint"))["move"]))
        run_due(game)
    refused(ayla.get(f"/games/{game}/hint"), 409, "wrong_phase")


def test_hints_obey_the_games_setting(ayla):
    refused(ayla.get(f"/games/{ayla.new_game(hints=False)}/hint"), 403, "forbidden")
    game, guests = table_of(2)
    refused(guests[0].get(f"/games/{game}/hint"), 403, "forbidden")


def test_a_hint_is_for_ones_own_seat_on_ones_own_turn(nobody, baran, ayla):
    game, guests = table_of(2, hints=True)
    ok(guests[0].get(f"/games/{game}/hint"))
    refused(guests[1].get(f"/games/{game}/hint"), 409, "not_your_turn")
    refused(baran.get(f"/games/{game}/hint"), 403, "not_seated")
    refused(nobody.get(f"/games/{game}/hint"), 401, "unauthenticated")
    refused(baran.get(f"/games/{ayla.new_game()}/hint"), 404, "not_found")
    waiting = ayla.new_game(seats=["me", "open", "open", "open"])
    refused(ayla.get(f"/games/{waiting}/hint"), 409, "not_started")
