"""Bot accounts are rated among themselves, on a leaderboard of their own."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from games.results.ratings.skill import NEW_PLAYER, Placing, rate
from games.tables import matchmaking
from tests.client import Client, ok, refused
from tests.played import forget_projections, hours_ago, manage, play_on, played, projected


@pytest.fixture
def programs(db):
    return [Client.registered(f"program{number}", bot=True) for number in range(4)]


def board(**query):
    return ok(Client().get("/leaderboard", **{"variant": "casual"} | query))


def ask(client, **wish):
    return ok(client.post("/matchmaking", {"variant": "casual", "rated": True, **wish}), 201)["game"]


def test_rated_bot_accounts_meet_only_each_other_and_have_their_own_board(programs):
    people = [Client.registered(f"person{number}") for number in range(3)]
    assert [ask(client) for client in (*people, *programs[:3])] == [None] * 6
    play_on(ask(programs[3]))
    matchmaking.seat_waiting()
    assert [ok(person.get("/matchmaking"))["game"] for person in people] == [None] * 3
    leaders = board(bots="true")["results"]
    assert {leader["player"]["id"] for leader in leaders} == {program.id for program in programs}
    assert [(leader["rank"], leader["games"]) for leader in leaders] == [(1, 1), (2, 1), (3, 1), (4, 1)]
    assert board()["results"] == board(bots="false")["results"] == []
    (rating,) = ok(people[0].get(f"/players/{leaders[0]['player']['id']}/ratings"))["results"]
    assert rating["rating"] == leaders[0]["rating"] > 1500


def test_their_games_leave_peoples_board_as_it_was_and_a_rebuild_gives_both_again(programs):
    played(*(Client.guest() for _ in range(4)), rated=True, start=hours_ago(5))
    before = board()
    for hours in (4, 6):
        played(*programs, rated=True, seed=hours, start=hours_ago(hours))
    assert board() == before
    first = board(bots="true", limit=3)
    second = board(**dict(parse_qsl(urlsplit(first["next"]).query)))
    assert first["results"] + second["results"] == board(bots="true")["results"]
    assert [leader["player"]["bot"] for leader in second["results"]] == [True]
    figures = projected()
    assert "agrees" in manage("rebuild", "--check")
    forget_projections()
    manage("rebuild")
    assert projected() == figures


def test_an_owner_cannot_set_a_rated_table_up(programs):
    owner = programs[0]
    seats = ["me", *(f"player:{other.id}" for other in programs[1:])]
    refused(owner.post("/games", {"seats": seats, "rated": True}), 400, "invalid")
    assert owner.view(ask(owner, bots_after_seconds=0))["rated"] is False
    refused(owner.send("PATCH", "/me", {"bot": False}), 400, "invalid")


@pytest.mark.parametrize(("fresh", "reached"), [(False, [1922, 2208, 2578]), (True, [1989, 2425, 2967])])
def test_what_farming_gains_is_what_the_docs_say(fresh, reached):
    table, placings = [NEW_PLAYER] * 4, [Placing(seat, 2 if seat else 1, False) for seat in range(4)]
    ratings = {}
    for games in range(1, 1001):
        table = rate([table[0], *[NEW_PLAYER] * 3] if fresh else table, placings)
        ratings[games] = round(table[0].rating)
    assert [ratings[games] for games in (10, 100, 1000)] == reached
