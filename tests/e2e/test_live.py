"""Streams, long polls and clocks, with real concurrent clients."""

import asyncio
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice

import httpx
import psycopg
import pytest

from okeyserver.loadtest.connection import Connection
from tests.e2e.guest import Guest
from tests.e2e.stack import eventually

SHORT = {"turn_limit": 10, "max_rounds": 2}


@pytest.fixture
def threads():
    with ThreadPoolExecutor(8) as pool:
        yield pool


@contextmanager
def opened(guest, path, **options):
    """The stream's lines, once it is open."""
    with guest.http.stream("GET", path, **options) as response:
        assert (response.status_code, response.headers["Content-Type"]) == (200, "text/event-stream")
        yield response.iter_lines()


def events(lines):
    return (json.loads(line.removeprefix("data:")) for line in lines if line.startswith("data:"))


def test_four_clients_who_keep_losing_their_streams_are_matched_and_play_to_the_end(server, threads):
    def play(guest):
        with opened(guest, "/me/stream") as lines:
            told = events(lines)
            assert next(told)["type"] == "snapshot"
            guest.post("/matchmaking", {"variant": "casual", "bots_after_seconds": None})
            matched = next(told)
        game, seen = matched["game"], []
        while not seen or seen[-1]["type"] != "game_ended":
            for event in islice(guest.stream(game, len(seen)), 7):
                seen.append(event)
                if event.get("next", {}).get("seat") == matched["seat"]:
                    move_by_analysis(guest, game)
        return game, seen

    guests = [Guest(server.url) for _ in range(4)]
    played = list(threads.map(play, guests))

    assert len({game for game, _ in played}) == 1
    for guest, (game, seen) in zip(guests, played, strict=True):
        assert seen == guest.events(game)
        assert guest.view(game)["status"] == "finished"


def move_by_analysis(guest, game):
    view = guest.view(game)
    if legal := view["you"]["legal_moves"]:
        move = next((move for move in legal if move["type"] in ("finish", "draw")), None)
        if move is None:
            hand = {"tiles": view["you"]["hand"], "indicator": view["round"]["indicator"], "variant": "casual"}
            move = {"type": "discard", "tile": guest.post("/analysis/hand", hand)["discards"][0]["tile"]}
        guest.post(f"/games/{game}/moves", move)


def test_a_stream_follows_its_viewer_into_a_seat_and_out_of_one(server):
    host, stays, kicked = (Guest(server.url) for _ in range(3))
    game = host.new_game(seats=["me", "open", "open", "open"], visibility="public", rules=SHORT)
    kicked.post(f"/games/{game}/join")
    with opened(stays, f"/games/{game}/stream") as first, opened(kicked, f"/games/{game}/stream") as second:
        host.post(f"/games/{game}/kick", {"seat": 1})
        stays.post(f"/games/{game}/join", {"seat": 1})
        host.post(f"/games/{game}/start")
        deals = [next(each for each in events(lines) if each["type"] == "round_dealt") for lines in (first, second)]
    assert [[hand is not None for hand in deal["hands"]] for deal in deals] == [
        [False, True, False, False],
        [False] * 4,
    ]


def test_an_account_stream_resumes_with_what_it_missed(server):
    host, friend = Guest(server.url), Guest(server.url)
    with opened(friend, "/me/stream") as lines:
        snapshot = next(events(lines))
    game = host.new_game(seats=["me", f"player:{friend.get('/me')['id']}", "bot:easy", "bot:easy"], first_dealer=1)
    with opened(friend, "/me/stream", headers={"Last-Event-ID": str(snapshot["seq"])}) as lines:
        friend.post(f"/games/{game}/join")
        assert [event["type"] for event in islice(events(lines), 3)] == ["invited", "game_started", "your_turn"]


def test_a_long_poll_is_held_until_there_is_an_event_or_its_time_is_up(server, threads):
    guest = Guest(server.url)
    game = guest.new_game(bot_delay_ms=60_000)
    seq = guest.view(game)["seq"]
    began = time.monotonic()
    assert guest.get(f"/games/{game}/events", after=seq, wait=0.5) == {"results": [], "next": None}
    assert time.monotonic() - began >= 0.5

    polls = [threads.submit(guest.get, f"/games/{game}/events", after=seq, wait=25) for _ in range(8)]
    time.sleep(0.3)
    assert not any(poll.done() for poll in polls)
    guest.move(game)
    assert [[event["seq"] for event in poll.result()["results"]] for poll in polls] == [[seq + 1]] * 8


def test_idle_streams_hold_no_thread_and_no_connection_and_get_heartbeats(server):
    guest, web = Guest(server.url), server.processes()["web-1"]
    game = guest.new_game()
    with ExitStack() as open_streams, psycopg.connect(server.env["DATABASE_URL"]) as database:
        streams = [open_streams.enter_context(opened(guest, f"/games/{game}/stream?after=7")) for _ in range(80)]
        # The lanes' own threads and connections come and go with what ran before, but never near one for two streams.
        assert web.num_threads() < 40
        assert database.execute("SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL").fetchone()[0] < 40
        assert [line for line in islice(streams[0], 3) if line] == ["retry: 1000", ": heartbeat"]
        guest.move(game)
        assert {next(events(lines))["seq"] for lines in streams} == {8}


def test_revoking_a_token_ends_its_streams(server):
    guest = Guest(server.url)
    with opened(guest, f"/games/{guest.new_game()}/stream?after=7") as game, opened(guest, "/me/stream") as account:
        assert guest.send("POST", "/auth/logout").status_code == 204
        assert (list(events(game)), len(list(events(account)))) == ([], 1)


def test_someone_who_never_moves_cannot_stall_the_table(server):
    active, silent = Guest(server.url), Guest(server.url)
    game = active.new_game(seats=["open", "bot:easy", "open", "bot:easy"], turn_seconds=1, rules=SHORT)
    for guest in (silent, active):
        guest.post("/games/join", {"code": active.view(game)["code"]})
    for event in active.stream(game):
        if event.get("next", {}).get("seat") == 2 and (legal := active.view(game)["you"]["legal_moves"]):
            active.send("POST", f"/games/{game}/moves", json=legal[0])
    assert (event["type"], event["reason"]) == ("game_ended", "rounds")
    assert active.view(game)["seats"][0]["away"] is True


def test_a_chunked_body_is_read_and_a_huge_one_refused(server):
    guest = Guest(server.url)
    assert guest.send("POST", "/games", content=iter([b'{"variant"', b': "101"}'])).json()["variant"] == "101"
    for body in (b" " * 5_000_000, iter([b" " * 100_000] * 50)):
        assert guest.send("POST", "/games", content=body).json()["code"] == "too_large"


def test_a_content_type_that_cannot_be_parsed_is_no_500(server):
    answer = Guest(server.url).send("POST", "/games", headers={"Content-Type": "text/plain; name*=unknown''%41"})
    assert (answer.status_code, list(answer.json()["errors"])) == (400, ["Content-Type"])


def test_slow_uploads_hold_no_thread_and_one_cut_short_does_nothing(server):
    guest = Guest(server.url)
    head = f"POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {guest.token}\r\n"
    with ExitStack() as uploads:
        for _ in range(20):
            upload = uploads.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            upload.sendall(f"{head}Content-Length: 50\r\n\r\n{{}}".encode())
        assert guest.get("/me")["guest"] is True
    assert guest.get("/games", player="me")["results"] == []


def test_metrics_add_up_the_web_process_and_the_worker(server):
    guest = Guest(server.url)
    login = dict(zip(("username", "password"), server.create_admin("metrics"), strict=True))
    staff = {"Authorization": f"Bearer {guest.post('/auth/login', login)['token']}"}

    def scrape(name):
        lines = httpx.get(f"{server.url}/metrics", headers=staff, trust_env=False).text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))

    thrown = 'okey_events_total{type="tile_discarded"}'
    before, game = scrape(thrown), guest.new_game(rules={"turn_limit": 4, "max_rounds": 1})
    guest.play(game)
    eventually(lambda: scrape(thrown) >= before + 4)
    assert scrape("okey_bot_lag_seconds_count") >= 6
    assert scrape('okey_processes{role="moves"}') == 1


def test_the_load_test_reports_every_figure(server):
    report = json.loads(server.manage("loadtest", "--seconds=1", "--tables=3", "--pace=30", "--json").stdout)
    overload = report.pop("overload")
    assert min(overload[f"{flood}_percent"] for flood in ("backing_off", "relentless", "varied")) > 0
    assert min(stage["moves_per_second"] for stage in report.values()) > 0
    assert min(report["busy"]["pgbench_per_second"], report["bots"]["bot_lags_p50_ms"], report["crowd"]["stack_mb"]) > 0
    assert report["chat"]["messages_p99_ms"] >= report["chat"]["messages_p50_ms"] > 0


def test_the_load_test_opens_a_connection_again_that_the_server_has_closed(server):
    async def scenario():
        connection = await Connection.open(server.url)
        before = await connection.ask("GET", "/api/v1/phrases", "Connection: close\r\n")
        while not connection.lost:
            await asyncio.sleep(0.01)
        assert await connection.ask("GET", "/api/v1/phrases") == before
        connection.close()

    asyncio.run(scenario())


def test_a_stream_has_pings_only_on_request(server):
    guest = Guest(server.url)
    game = guest.new_game()
    seq = guest.view(game)["seq"]
    assert guest.send("GET", "/me/stream", params={"with": "pong"}).status_code == 400
    with (
        opened(guest, f"/games/{game}/stream", params={"after": seq, "with": " Ping "}) as asked,
        opened(guest, f"/games/{game}/stream", params={"after": seq}) as plain,
    ):
        assert list(islice(filter(None, asked), 3)) == ["retry: 1000", "event: ping", "data: {}"]
        guest.move(game)
        assert list(islice(filter(None, plain), 2)) == ["retry: 1000", f"id: {seq + 1}"]
