from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Seat
from games.tables import matchmaking
from tests.client import Client, at_once, ok, refused


@pytest.fixture
def wait(time_machine):
    def later(seconds):
        time_machine.move_to(timezone.now() + timedelta(seconds=seconds))
        matchmaking.seat_waiting()

    return later


def ask(client, **wish):
    return ok(client.post("/matchmaking", wish), 201)


def found(*clients):
    return [ok(client.get("/matchmaking"))["game"] for client in clients]


def test_four_tickets_of_one_variant_make_a_game(db):
    *guests, other = [Client.guest() for _ in range(5)]
    ask(other, variant="101")
    tickets = [ask(guest, variant="canak") for guest in guests]
    game = tickets[-1]["game"]
    assert [ticket["game"] for ticket in tickets] == [None, None, None, game]
    assert found(*guests, other) == [game] * 4 + [None]
    view = guests[0].view(game)
    assert (view["variant"], view["status"], view["rated"], view["turn_seconds"]) == ("canak", "playing", False, 30)


def test_bots_fill_in_after_the_wait_for_those_who_accept_them(ayla, baran, wait):
    purist = Client.guest()
    ask(ayla, bots_after_seconds=10), ask(baran), ask(purist, bots_after_seconds=None)
    wait(9)
    assert found(ayla) == [None]
    wait(2)
    (game,) = found(ayla)
    assert found(baran, purist) == [game, None]
    assert sum(seat["bot"] is not None for seat in ayla.view(game)["seats"]) == 2


def test_a_ticket_can_be_changed_withdrawn_or_forgotten(ayla, wait):
    first = ask(ayla, bots_after_seconds=None)
    assert ok(ayla.post("/matchmaking", {"bots_after_seconds": None})) == first
    assert ask(ayla, variant="101", bots_after_seconds=None)["variant"] == "101"
    ok(ayla.delete("/matchmaking"), 204)
    refused(ayla.get("/matchmaking"), 404, "not_found")
    ask(ayla, bots_after_seconds=None)
    wait(3601)
    refused(ayla.get("/matchmaking"), 404, "not_found")


def test_asking_again_gives_the_same_game_until_one_has_left_it(ayla):
    game = ask(ayla, bots_after_seconds=0)["game"]
    assert ok(ayla.post("/matchmaking", {"bots_after_seconds": 0}))["game"] == game
    ok(ayla.post(f"/games/{game}/leave"))
    assert ask(ayla, bots_after_seconds=0)["game"] not in (game, None)


def test_bot_accounts_never_meet_people(db, wait):
    people = [Client.guest() for _ in range(3)]
    program = Client.registered("program", bot=True)
    for client in (*people, program):
        ask(client)
    assert found(*people, program) == [None] * 4
    wait(31)
    assert len(set(found(*people))) == 1
    assert found(program)[0] not in (None, *found(*people))


def test_rated_games_are_for_registered_players(ayla):
    refused(ayla.post("/matchmaking", {"rated": True}), 403, "forbidden")


def test_rated_tables_join_close_ratings_and_widen_with_the_wait(db, wait, monkeypatch):
    players = [Client.registered(f"player{number}") for number in range(8)]
    ratings = dict(zip((player.id for player in players), [1500, 2100, 1520, 2050, 1480, 900, 1550, 2000], strict=True))
    monkeypatch.setattr(matchmaking, "current_rating", lambda player_id, _: ratings[player_id])
    for player in players:
        ask(player, rated=True)
    (game,) = set(found(*players[::2]))
    assert found(*players[1::2]) == [None] * 4
    view = players[0].view(game)
    assert (view["rated"], view["turn_seconds"], view["hints"]) == (True, 30, False)
    wait(46)
    assert None not in found(*players)


def test_a_rated_ticket_that_accepts_bots_gets_an_unrated_game(db):
    player = Client.registered("ayla")
    assert player.view(ask(player, rated=True, bots_after_seconds=0)["game"])["rated"] is False


def test_nobody_is_seated_twice_however_the_requests_race(transactional_db):
    guests = [Client.guest() for _ in range(8)]
    calls = [lambda guest=guest: guest.post("/matchmaking").status_code for guest in guests * 2]
    assert set(at_once([*calls, matchmaking.seat_waiting])) == {200, 201, None}
    # A ticket that its own repeat had locked is passed over until the scheduler's next look.
    matchmaking.seat_waiting()
    assert Game.objects.count() == 2
    assert sorted(Seat.objects.values_list("player", flat=True)) == sorted(guest.id for guest in guests)


def test_withdrawing_too_late_tells_of_the_game(ayla):
    game = ask(ayla, bots_after_seconds=0)["game"]
    assert ok(ayla.delete("/matchmaking"))["game"] == game


def test_other_wishes_are_never_answered_with_the_old_game(ayla):
    ask(ayla, bots_after_seconds=0)
    assert ayla.view(ask(ayla, variant="101", bots_after_seconds=0)["game"])["variant"] == "101"


def test_a_repeat_with_its_key_makes_no_second_game(ayla):
    def keyed():
        return ok(ayla.send("POST", "/matchmaking", {"bots_after_seconds": 0}, {"Idempotency-Key": "hamle-ş1"}), 201)

    first = keyed()
    ok(ayla.post(f"/games/{first['game']}/leave"))
    assert (keyed(), Game.objects.count()) == (first, 1)


def test_a_ticket_that_waits_the_whole_hour_for_bots_is_seated_and_not_dropped(ayla, wait):
    ask(ayla, bots_after_seconds=3600)
    wait(3600.4)
    assert found(ayla) != [None]


def test_only_tickets_with_equal_rules_are_matched(db):
    *four, plain, both = [Client.guest() for _ in range(6)]
    assert ask(plain, variant="101")["rules"] == {"teams": False, "escalating": False}
    ask(both, variant="101", rules={"teams": True, "escalating": True})
    for guest, rules in zip(four, [{"teams": True}, {"escalating": False, "teams": True}] * 2, strict=True):
        game = ask(guest, variant="101", rules=rules)["game"]
    assert found(*four, plain, both) == [game] * 4 + [None] * 2
    assert plain.view(game)["rules"]["teams"] is True
    ok(plain.post("/matchmaking", {"variant": "101", "rules": {"teams": False}}), 200)
    for variant, rules in [("101", {"rounds": 3}), ("101", {"teams": "yes"}), ("classic", {"teams": True})]:
        problem = refused(plain.post("/matchmaking", {"variant": variant, "rules": rules}), 400, "invalid")
        assert "rules" in problem["errors"]


def test_a_ticket_that_is_not_renewed_lapses_and_one_that_asked_for_no_lapse_waits(db, wait):
    gone, looking, asking, silent = [Client.guest() for _ in range(4)]
    for guest in (gone, looking, asking):
        ask(guest, lapse_seconds=20)
    wait(15)
    assert found(looking) == [ok(asking.post("/matchmaking", {"lapse_seconds": 20}))["game"]] == [None]
    wait(6)
    assert ask(silent)["game"] is None
    wait(10)
    refused(gone.get("/matchmaking"), 404, "not_found")
    wait(100)
    assert len(set(found(looking, asking, silent)) - {None}) == 1
    assert Seat.objects.filter(player__isnull=False).count() == 3


@pytest.mark.parametrize("how", ["lapsed", "logged out"])
def test_a_ticket_whose_owner_has_gone_seats_nobody_even_before_it_is_cleared_away(ayla, time_machine, how):
    ask(ayla, lapse_seconds=10 if how == "lapsed" else None)
    time_machine.move_to(timezone.now() + timedelta(seconds=11))
    if how == "logged out":
        ok(ayla.post("/auth/logout"), 204)
    assert [ask(Client.guest())["game"] for _ in range(3)] == [None] * 3
