"""Refusals straight from the connection, on a real socket, in front of a lane that the test closes and opens."""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from prometheus_client import REGISTRY

from okeyserver.http import connections, door
from okeyserver.http.gateway import Gateway
from okeyserver.http.lanes import Lane, Limits
from okeyserver.http.visits import Answer
from tests.e2e.stack import eventually
from tests.http.sockets import get, idle, read_answer, request, serving

GAME = "/api/v1/games/abcdefgh"
AYLA, BARAN = "Authorization: ayla", "Authorization: baran"


class House:
    """Its lane answers with the request's body, and has no room for the clients in `unwelcome`."""

    def __init__(self):
        self.failures, self.tasks, self.unwelcome = [], 0, set()
        self.gateway = Gateway(idle, self.failures.append)
        self.gateway.lanes["urgent"] = lane = Lane(Limits(1, patience=5, deadline=5), self._echo)
        lane._overload.refuses = lambda visit, *_: visit.client in self.unwelcome

    async def __call__(self, scope, receive, send):
        self.tasks += scope["type"] == "http"
        await self.gateway(scope, receive, send)

    def _echo(self, visit):
        visit.player, body = f"player:{visit.header(b'authorization')}", visit.body.read()
        answer = Answer(200, [(b"content-length", b"%d" % len(body))], body)
        return asyncio.create_task(asyncio.sleep(0.01, answer))

    def ask(self, sent, method="GET"):
        self.client.sendall(sent)
        return read_answer(self.client, method)


@pytest.fixture
def house(monkeypatch):
    """Both players are known, Ayla has just been refused by the lane, and so the door is guarded."""
    monkeypatch.setattr(door, "TALLY_SECONDS", 60)
    monkeypatch.setattr(connections, "_CHECK_SECONDS", 0.1)
    house = House()
    with serving(house) as house.server:
        house.client = house.server.connect()
        assert [house.ask(get(GAME, each)).status for each in (AYLA, BARAN)] == [200, 200]
        house.unwelcome.add("player:ayla")
        house.from_the_lane = house.ask(get(GAME, AYLA))
        house.tasks = 0
        house.failures.clear()
        yield house


def move(who, body):
    return request("POST", f"{GAME}/moves", who, f"Content-Length: {len(body)}") + body


def alike(answer):
    headers = {name.lower(): value for name, value in answer.getheaders()}
    return (
        answer.status,
        headers | {"date": "date" in headers, "x-request-id": len(headers["x-request-id"])},
        answer.body,
    )


def test_the_door_answers_as_the_lane_would_and_starts_no_task(house):
    answers = [house.ask(get(GAME, AYLA)) for _ in range(3)]
    assert [alike(answer) for answer in answers] == [alike(house.from_the_lane)] * 3
    assert (answers[0].status, answers[0].headers["Retry-After"], house.tasks) == (503, "1", 0)


def test_each_refusal_is_in_its_own_language_and_under_its_own_id(house):
    for _ in range(2):
        for language, word in (("en", "busy"), ("tr", "Sunucu")):
            answer = house.ask(get(GAME, AYLA, f"Accept-Language: {language}", f"X-Request-Id: request-{language}"))
            assert word in json.loads(answer.body)["detail"]
            assert answer.headers["X-Request-Id"] == f"request-{language}"


def test_a_refusal_gets_a_new_id_unless_it_brings_a_fit_one(house):
    ids = [
        house.ask(get(GAME, AYLA, *given)).headers["X-Request-Id"] for given in ([], [], ["X-Request-Id: şöyle böyle"])
    ]
    assert len(set(ids)) == 3
    assert all(re.fullmatch("[0-9a-f]{16}", each) for each in ids)


def test_a_request_that_was_refused_is_run_once_there_is_room_and_judged_anew_each_time(house):
    for _ in range(2):
        house.unwelcome.add("player:ayla")
        assert [house.ask(move(AYLA, b"hers")).status for _ in range(2)] == [503, 503]
        house.unwelcome.clear()
        assert house.ask(move(AYLA, b"hers")).body == b"hers"
    assert house.tasks == 2


def test_a_refused_body_is_thrown_away_even_where_it_reads_like_a_request(house):
    assert (house.ask(move(AYLA, move(BARAN, b"inside"))).status, house.tasks) == (503, 0)
    assert house.ask(move(BARAN, b"his")).body == b"his"


def test_half_a_request_on_one_connection_changes_nothing_for_another(house):
    house.server.connect(move(BARAN, b"x" * 500)[:-500])
    eventually(lambda: house.tasks)
    assert (house.ask(get(GAME, AYLA)).status, house.tasks) == (503, 1)


def test_a_body_that_reads_like_a_request_reaches_its_view(house):
    body = get(GAME, AYLA)
    house.client.sendall(move(BARAN, body).removesuffix(body))
    eventually(lambda: house.tasks)
    assert house.ask(body).body == body


@pytest.mark.parametrize("order", ["abab", "baab", "aa"])
def test_requests_sent_together_are_answered_in_order_however_often(house, order):
    for _ in range(3):
        house.client.sendall(b"".join(move({"a": AYLA, "b": BARAN}[who], b"x") for who in order))
        assert [read_answer(house.client).status for _ in order] == [{"a": 503, "b": 200}[who] for who in order]


@pytest.mark.parametrize(
    ("sent", "method"),
    [
        (request("HEAD", GAME, AYLA), "HEAD"),
        (get(GAME, AYLA, "Connection: close"), "GET"),
        (get(GAME, AYLA).replace(b"HTTP/1.1", b"HTTP/1.0"), "GET"),
        (get(GAME.replace("h", "%68"), AYLA), "GET"),
        (get(GAME, AYLA, "X: " + "a" * door.MAX_REQUEST_BYTES), "GET"),
        (get(GAME, AYLA) + b"GET /", "GET"),
    ],
    ids=["head", "close", "old", "escaped", "long", "more"],
)
def test_an_unusual_request_is_left_to_its_lane(house, sent, method):
    house.ask(get(GAME, AYLA))
    assert (house.ask(sent, method).status, house.tasks) == (503, 1)


def test_what_is_not_http_gets_its_400(house):
    assert house.ask(b"merhaba\r\n\r\n").status == 400


def test_a_probe_passes_the_door(house):
    house.unwelcome.add("127.0.0.1")
    assert [house.ask(get(path)).status for path in (GAME, "/healthz")] == [503, 200]


def test_refusals_are_counted_and_a_players_failure_is_reported(house):
    labels = {"method": "GET", "route": "api/v1/games/<id:game_id>", "status": "503"}
    before = REGISTRY.get_sample_value("okey_requests_total", labels)
    for _ in range(5):
        house.ask(get(GAME, AYLA))
    assert {(visit.client, visit.route.kwargs["game_id"]) for visit in house.failures} == {("player:ayla", "abcdefgh")}

    [connection] = house.server.open
    connection.loop.call_soon_threadsafe(house.gateway.door._tally)
    eventually(lambda: REGISTRY.get_sample_value("okey_requests_total", labels) == before + 5)
    connection.loop.call_soon_threadsafe(house.gateway.door._tally)
    eventually(lambda: not house.gateway.door.guarded and not house.gateway.door._known)


def test_the_door_remembers_only_so_much_and_only_of_known_players(house, monkeypatch):
    monkeypatch.setattr(door, "MAX_KNOWN", 3)
    house.unwelcome.add("127.0.0.1 with a token")
    assert house.ask(get(GAME, "Authorization: new")).status == 503
    assert (house.gateway.door._known, house.tasks) == ({}, 0)
    for number in range(10):
        house.ask(get(f"{GAME}{number}", AYLA))
    assert 0 < len(house.gateway.door._known) <= 3


def test_requests_that_differ_only_in_their_query_id_or_body_are_worked_out_once(house, monkeypatch):
    monkeypatch.setattr(door, "RETRY_SECONDS", 60)
    for number in range(5):
        sent = request("POST", f"{GAME}/moves?n={number}", AYLA, f"X-Request-Id: request-{number}", "Content-Length: 1")
        assert house.ask(sent + b"%d" % number).headers["X-Request-Id"] == f"request-{number}"
    assert (len(house.gateway.door._known), len(house.failures), house.tasks) == (1, 1, 0)


def test_the_lane_is_asked_about_each_requests_own_query(house):
    queries = []
    house.gateway.lanes["urgent"]._overload.refuses = lambda visit, *_: not queries.append(visit.scope["query_string"])
    for at in (1, 2):
        assert house.ask(get(f"{GAME}?at={at}", AYLA)).status == 503
    assert queries == [b"at=1", b"at=2"]


def test_a_strangers_address_is_read_as_the_lane_reads_it(house, settings):
    settings.OKEY_PROXIES = 1
    house.unwelcome.add("192.0.2.1")
    assert [house.ask(get(GAME, f"X-Forwarded-For: 192.0.2.{last}")).status for last in (1, 2)] == [503, 200]
    assert house.tasks == 1


def test_a_connection_that_is_only_ever_refused_is_closed_once_idle(house):
    house.server.config.timeout_keep_alive = 0.2
    client = house.server.connect(get(GAME, AYLA))
    assert (read_answer(client).status, client.recv(1)) == (503, b"")


def test_a_players_own_flood_is_not_reported_as_a_failure(house):
    lane = house.gateway.lanes["urgent"]
    lane.limits = replace(lane.limits, per_client=0)
    assert (house.ask(get(GAME, BARAN)).status, house.tasks, house.failures) == (429, 0, [])


def test_the_door_writes_no_more_to_a_client_that_has_stopped_reading(house):
    [connection] = house.server.open
    connection.flow.write_paused = True
    house.client.sendall(get(GAME, AYLA))
    eventually(lambda: house.tasks)


def test_refusals_do_not_pile_up_for_a_client_that_never_reads(house):
    [connection] = house.server.open
    house.client.settimeout(1)
    with suppress(TimeoutError):
        house.client.sendall(get(GAME, AYLA) * 40_000)
    eventually(lambda: connection.flow.write_paused)
    assert connection.transport.get_write_buffer_size() < 100_000


def test_the_end_of_a_request_is_not_taken_for_a_new_one(house):
    [connection] = house.server.open
    house.client.sendall(request("POST", "/healthz", f"Content-Length: {len(get(GAME, AYLA))}"))
    read_answer(house.client)
    house.client.sendall(get(GAME, AYLA))
    eventually(lambda: not connection._mid_request)
    assert house.ask(move(BARAN, b"his")).body == b"his"


def test_the_door_never_answers_ahead_of_an_earlier_request(house):
    lane = house.gateway.lanes["urgent"]
    lane._start = lambda visit: asyncio.create_task(asyncio.sleep(0.5, Answer(200, [(b"content-length", b"0")])))
    house.client.sendall(get(GAME, BARAN))
    eventually(lambda: house.tasks)
    house.client.sendall(get(GAME, AYLA))
    assert [read_answer(house.client).status for _ in range(2)] == [200, 503]


def test_a_token_is_not_lent_to_the_next_request(house):
    assert [house.ask(get(GAME, *who)).status for who in ([AYLA], [])] == [503, 200]


def test_a_request_to_upgrade_is_left_to_its_lane(house):
    assert (house.ask(get(GAME, AYLA, "Connection: Upgrade", "Upgrade: h2c")).status, house.tasks) == (503, 1)


def test_each_refused_ticket_is_reported(house):
    house.unwelcome.add("127.0.0.1")
    for ticket in ("a", "b#fragment"):
        house.ask(get(f"{GAME}?ticket={ticket}"))
    assert ([visit.scope["query_string"] for visit in house.failures], house.tasks) == ([b"ticket=a", b"ticket=b"], 0)


def test_each_method_is_judged_apart(house):
    assert [house.ask(request(method, GAME, AYLA)).status == 503 for method in ("GET", "OPTIONS")] == [True, False]


def test_a_failure_is_reported_again_after_retry_after(house, monkeypatch):
    monkeypatch.setattr(door, "RETRY_SECONDS", 0)
    for _ in range(2):
        house.ask(get(GAME, AYLA))
    assert len(house.failures) == 2


def test_space_after_a_token_does_not_hide_its_player(house):
    assert (house.ask(get(GAME, AYLA + " ")).status, house.tasks) == (503, 0)
