"""Who is let into a lane that a crowd wants. Its patience is one second here."""

import asyncio
from types import SimpleNamespace

import pytest

from okeyserver.http import lanes, overload
from okeyserver.http.lanes import Lane, Limits
from okeyserver.http.overload import CROWD, MIN_ROOM, Overload
from okeyserver.http.visits import Visit


def visit(client, method="GET", **scope):
    return Visit({"method": method, "path": "/", "query_string": b"", "headers": [], **scope}, None, client)


def working(per_second, seconds=2):
    """After a crowd has been waiting for that many seconds, from 0."""
    lane = Overload(patience=1)
    for number in range(int(per_second * seconds)):
        lane.note_start(number / per_second)
    return lane


@pytest.mark.parametrize(("per_second", "room"), [(2000, 1500), (1000, 750), (10, 128)])
@pytest.mark.parametrize("seconds", [0.5, 2])
def test_the_room_is_what_the_lane_can_start_well_within_its_patience(per_second, room, seconds):
    lane = working(per_second, seconds)
    assert not lane.refuses(visit("a"), room - 2, seconds)
    assert lane.refuses(visit("b"), room + 2, seconds)


def test_a_burst_is_let_in_before_the_pace_is_known_however_slowly_a_few_clients_were_served():
    lane = working(10, seconds=5)
    assert not lane.refuses(visit("last of a few"), CROWD - 1, 5)
    assert not lane.refuses(visit("a"), 1000, 5.2)
    assert lane.refuses(visit("b"), 1000, 5.3)


def test_who_comes_back_too_soon_gets_a_quarter_of_the_room_until_they_have_waited():
    lane = working(1000)
    assert lane.refuses(visit("a"), 800, 2)
    assert not lane.refuses(visit("a"), 180, 2.1)
    assert lane.refuses(visit("a"), 200, 2.9)
    assert not lane.refuses(visit("b"), 200, 2.9)
    assert lane.refuses(visit("a"), 200, 3.8)
    assert not lane.refuses(visit("a"), 200, 4.9)


def test_in_a_slow_lane_the_hasty_still_have_room_enough_to_stay_a_crowd():
    lane = working(10)
    assert lane.refuses(visit("a"), 200, 2)
    assert [lane.refuses(visit("a"), waiting, 2) for waiting in (2 * CROWD - 1, 2 * CROWD)] == [False, True]


def test_asking_for_views_too_eagerly_does_not_cost_a_player_their_move():
    lane = working(1000)
    assert lane.refuses(visit("a"), 800, 2)
    assert not lane.refuses(visit("a", "POST"), 700, 2)


def test_a_few_clients_are_no_crowd_even_for_a_lane_that_is_stuck():
    lane = working(0)
    assert lane.refuses(visit("a"), 200, 2)
    assert not lane.refuses(visit("a"), CROWD - 1, 2)


def test_only_so_many_refused_clients_are_remembered(monkeypatch):
    monkeypatch.setattr(overload, "MAX_REMEMBERED", 10)
    lane = working(0)
    assert all(lane.refuses(visit(str(number)), 200, 2) for number in range(25))
    assert len(lane._told_to_wait_until) <= 10


def test_clients_who_have_just_passed_the_door_take_room_though_they_wait_in_no_queue_yet(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 10)
    monkeypatch.setattr(lanes, "time", clock)

    async def scenario():
        lane = Lane(Limits(1, patience=1, deadline=1), None)
        assert not any(lane.refusal_at_door(visit(str(number))) for number in range(400))
        clock.monotonic = lambda: 10.3
        assert lane.refusal_at_door(visit("late")).why == "busy"
        await asyncio.sleep(0)
        assert not lane.refusal_at_door(visit("later"))

    asyncio.run(scenario())


@pytest.mark.parametrize(
    ("crowd", "client", "first", "second", "refused"),
    [
        (MIN_ROOM, "player:a", {}, {}, True),
        (MIN_ROOM - 1, "player:a", {}, {}, False),
        (MIN_ROOM, "192.0.2.1", {}, {}, False),
        (MIN_ROOM, "player:a", {}, {"path": "/another"}, False),
        (MIN_ROOM, "player:a", {}, {"query_string": b"at=1"}, False),
        (MIN_ROOM, "player:a", {}, {"headers": [(b"authorization", b"another device")]}, False),
        (MIN_ROOM, "player:a", {"method": "PUT"}, {}, False),
        (MIN_ROOM, "player:a", {"method": "POST"}, {"method": "POST"}, False),
        (MIN_ROOM, "player:a", {"okey.hung_up": lambda: True}, {}, False),
    ],
)
def test_in_a_crowd_that_still_has_room_a_repeat_is_refused_as_the_players_own_fault(
    monkeypatch, crowd, client, first, second, refused
):
    monkeypatch.setattr(lanes, "time", SimpleNamespace(monotonic=lambda: 10))

    async def scenario():
        lane = Lane(Limits(0, patience=1, deadline=1), None)
        for number in range(crowd - 1):
            lane.run(visit(str(number)))
        lane.run(visit(client, **first))
        refusal = lane.refusal_at_door(visit(client, **second))
        assert (refusal and (refusal.why, refusal.our_fault)) == (("too_many", False) if refused else None)
        assert not lane.refusal_at_door(visit(client, path="/a-third"))

    asyncio.run(scenario())
