"""Each trouble lasts about `seconds`, checks what it does to those who cause or meet it, and returns its own figures.

tests/e2e/test_troubles.py runs them briefly beside three tables, and benchmarks/troubles.py at length, with timings.
"""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from games.records.exporting import export
from tests.client import PASSWORD
from tests.e2e.breaking import SmallDiskStack, disk_full, disk_nearly_full, frozen, locked, read_only
from tests.e2e.guest import Guest
from tests.e2e.stack import CHECKOUT, eventually
from tests.engine.tables import Game

TROUBLES = []


def trouble(function):
    TROUBLES.append(function)
    return function


@contextmanager
def troubled_stack(*options):
    stack = SmallDiskStack(*options)
    stack.step_file = stack.scratch / "clock-step"
    stack.step_file.write_text("0")
    stack.settings |= {
        "PYTHONPATH": str(Path(__file__).parent / "stepped_clock"),
        "CLOCK_STEP_FILE": str(stack.step_file),
    }
    with stack:
        yield stack


def flood(stack, asks, rate, seconds):
    plan = json.dumps({"url": stack.url, "asks": asks, "rate": rate, "seconds": seconds})
    command = [sys.executable, "-m", "tests.e2e.flood"]
    took = json.loads(subprocess.check_output(command, input=plan, text=True, cwd=CHECKOUT, timeout=seconds + 90))
    assert took["answered"]
    return {
        "answered": len(took["answered"]),
        "refused": len(took["refused"]),
        "slowest refusal": max(took["refused"], default=0),
    }


def bearer(guest):
    return f"Authorization: Bearer {guest.token}\r\n"


@cache
def long_export(rounds):
    """800 events a round. A hundred rounds make the longest game that there is."""
    game = Game("classic", reshuffle=True, show=False, max_rounds=rounds, start_score=100)
    while not game.match.over:
        game.deal() if game.match.turn.seat is None else game.skip()
    return export(game.entries)


def imported(guest, rounds):
    answer = guest.send("POST", "/games/import", content=long_export(rounds), timeout=200)
    assert answer.status_code == 201, answer.text
    return answer.json()


def unavailable(guest, game, move):
    """The seconds in which the move was refused."""
    answer = guest.send("POST", f"/games/{game}/moves", json=move)
    assert (answer.status_code, answer.json().get("code"), answer.headers.get("Retry-After")) == (
        503,
        "unavailable",
        "1",
    )
    return answer.elapsed.total_seconds()


@contextmanager
def a_turn_that_must_survive(stack, turn_seconds=3):
    """A player on turn, whose clock would run out during the trouble. It must restart, with no move made for them."""
    guest = Guest(stack.url)
    game = guest.new_game(turn_seconds=turn_seconds)
    view = guest.view(game)
    yield guest, game, view["you"]["legal_moves"][0]

    def next_event():
        return guest.send("GET", f"/games/{game}/events", params={"after": view["seq"]}).json().get("results")

    event = eventually(next_event, what="the clock")[0]
    assert event["type"] == "clock_restarted", (event, stack.output()[-3000:])
    stack.wait_until_ready()


@trouble
def one_guest_reads_past_views(stack, seconds):
    guest = Guest(stack.url)
    game = imported(guest, 2)["id"]
    return flood(stack, [("GET", f"/games/{game}?at={800 - n}", bearer(guest), "") for n in range(50)], 320, seconds)


@trouble
def a_crowd_asks_for_far_more_views_than_there_is_time_for(stack, seconds):
    host, asks = Guest(stack.url), []
    game = host.new_game(visibility="public")
    for _ in range(300):
        token = host.http.post(f"{stack.url}/api/v1/auth/guest", json={}).json()["token"]
        # From then on the token counts as its player, and not as its address.
        host.http.get(f"{stack.url}/api/v1/me", headers={"Authorization": f"Bearer {token}"}).raise_for_status()
        asks.append(("GET", f"/games/{game}", f"Authorization: Bearer {token}\r\n", ""))
    return flood(stack, asks, 6000, seconds)


@trouble
def a_games_row_is_locked(stack, seconds):
    with a_turn_that_must_survive(stack) as (guest, game, move), locked(stack, game), ThreadPoolExecutor() as threads:
        end, refusals = time.monotonic() + seconds, []
        while time.monotonic() < end:
            refusals += threads.map(unavailable, [guest] * 2, [game] * 2, [move] * 2)
    return {"slowest refusal": max(refusals)}


@trouble
def postgresql_is_frozen(stack, seconds):
    other = Guest(stack.url)
    with (
        a_turn_that_must_survive(stack) as (guest, game, _),
        frozen(stack, "postgres"),
        ThreadPoolExecutor() as threads,
    ):
        # An illegal move, since one that was given up on still lands when the database thaws.
        moves = [threads.submit(unavailable, guest, game, {"type": "return"}) for _ in range(4)]
        listing, ready = threads.submit(other.send, "GET", "/games"), threads.submit(stack.is_ready)
        assert (listing.result().status_code, ready.result()) == (503, False)
        assert other.http.get(f"{stack.url}/healthz").status_code == 200
        refusals = [*(move.result() for move in moves), listing.result().elapsed.total_seconds()]
        time.sleep(max(0, seconds - max(refusals)))
    return {"slowest refusal": max(refusals)}


@trouble
def the_web_process_is_frozen(stack, seconds):
    with a_turn_that_must_survive(stack), frozen(stack, "web-1"):
        time.sleep(seconds)
    return {}


def _cannot_write(stack, seconds, fault, causes):
    logged = len(stack.output())
    with a_turn_that_must_survive(stack), fault(stack):
        eventually(lambda: not stack.is_ready(), what="/readyz to fail")
        time.sleep(seconds)
    assert any(cause in stack.output()[logged:] for cause in causes)
    return {}


@trouble
def the_disk_is_full(stack, seconds):
    with disk_nearly_full(stack):
        return _cannot_write(stack, seconds, disk_full, ["No space left on device", "read-only transaction"])


@trouble
def the_database_is_read_only(stack, seconds):
    return _cannot_write(stack, seconds, read_only, ["read-only transaction"])


@trouble
def games_are_left_to_bots_with_no_delay(stack, seconds):
    """570 of them in a run of 30 seconds."""
    guest = Guest(stack.url)
    games = [guest.new_game(rules={"start_score": 100}) for _ in range(19 * seconds)]
    for game in games:
        guest.post(f"/games/{game}/leave")
    began = time.monotonic()
    timed = guest.new_game(turn_seconds=1)
    assert guest.get(f"/games/{timed}/events", after=7, wait=20)["results"][0]["auto"]
    late = time.monotonic() - began - 1
    time.sleep(seconds)
    with stack.redis() as redis:
        queued = [json.loads(task)["headers"]["argsrepr"] for task in redis.lrange("okey:unattended", 0, -1)]
    assert len(set(queued)) == len(queued) > len(games) / 2
    for game in games:
        guest.send("POST", f"/games/{game}/abandon")
    return {"a timeout's lateness": late}


@trouble
def logins_and_long_polls_and_event_lists_come_at_once(stack, seconds):
    guest = Guest(stack.url)
    credentials = {"username": f"crowd{time.monotonic_ns()}", "password": PASSWORD}
    guest.post("/auth/register", credentials)
    quiet, long = guest.new_game(visibility="public"), imported(guest, 2)["id"]
    floods = [
        ([("POST", "/auth/login", "", json.dumps(credentials))], 500, 0.11),
        ([("GET", f"/games/{quiet}/events?after=7&wait=30", "", "")], 1000, 1.01),
        ([("GET", f"/games/{long}/events", bearer(guest), "")], 2000, 0.11),
    ]
    with ThreadPoolExecutor() as threads:
        running, probes = [threads.submit(flood, stack, *each) for each in floods], []
        for _ in range(10 * seconds):
            probes.append(guest.http.get(f"{stack.url}/healthz").raise_for_status().elapsed.total_seconds())
            time.sleep(0.1)
        guest.move(quiet)
        logins, polls, lists = (each.result() for each in running)
    floods = {"logins": logins, "polls": polls, "lists": lists}
    return {"slowest /healthz": max(probes)} | {f"{name} answered": each["answered"] for name, each in floods.items()}


@trouble
def a_header_of_100_megabytes(stack, seconds):
    with socket.create_connection(("127.0.0.1", stack.port), timeout=10) as connection:
        with suppress(ConnectionError):
            connection.sendall(b"GET /healthz HTTP/1.1\r\nX: " + b"a" * 100_000_000)
        assert connection.recv(100).split()[1] == b"431"
    return {}


@trouble
def downloads_are_never_read(stack, seconds):
    """400 of them in a run of 30 seconds."""
    web = stack.processes()["web-1"]
    before = web.memory_info().rss
    with ExitStack() as connections:
        for _ in range(seconds * 40 // 3):
            connection = connections.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.connect(("127.0.0.1", stack.port))
            connection.sendall(
                b"GET /static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js.map HTTP/1.1\r\n"
            )
            connection.sendall(b"Host: localhost\r\n\r\n")
        time.sleep(min(seconds, 10))
        assert connection.recv(100).split()[1] == b"200"
        grown = (web.memory_info().rss - before) / 1e6
    assert grown < 150
    return {"megabytes more": grown}


@trouble
def redis_is_stopped(stack, seconds):
    guest = Guest(stack.url)
    game = guest.new_game()
    stack.switch_off("redis")
    try:
        _, view = guest.play_turn(game)
        time.sleep(seconds)
    finally:
        stack.switch_on("redis")
    began = time.monotonic()
    assert guest.get(f"/games/{game}/events", after=view["seq"], wait=25)["results"]
    return {"bots back after": time.monotonic() - began}


@trouble
def a_long_game_is_imported(stack, seconds):
    """The longest in a run of 30 seconds."""
    rounds = seconds * 10 // 3
    long_export(rounds)
    guest, began = Guest(stack.url), time.monotonic()
    assert imported(guest, rounds)["round"]["number"] == rounds
    assert 19 in [child.nice() for each in stack.web_processes() for child in each.children()]
    return {"seconds": time.monotonic() - began}


@trouble
def two_readers_download_many_games_over_and_over(stack, seconds):
    guest = Guest(stack.url)
    games = [imported(guest, 2)["id"] for _ in range(4)]
    file, end = guest.send("GET", f"/games/{games[0]}/export").content, time.monotonic() + seconds

    def read(_):
        downloads = 0
        while not downloads or time.monotonic() < end:
            answer = guest.send("GET", "/games/export?player=me", timeout=60)
            *notes, last = (json.loads(line) for line in answer.iter_lines() if line.startswith(('{"game"', '{"comp')))
            assert ([note["game"]["id"] for note in notes], last) == (games, {"complete": True})
            assert (answer.content.count(file), answer.headers["Transfer-Encoding"]) == (4, "chunked")
            downloads += 1
        return downloads

    with ThreadPoolExecutor() as threads:
        downloads = sum(threads.map(read, range(2)))
    # Any nicer, and it starves on a core that is busy.
    assert 10 in [child.nice() - each.nice() for each in stack.web_processes() for child in each.children()]
    return {"games": len(games) * downloads}


@trouble
def the_clock_steps_back_an_hour_and_forward_eight_days(stack, seconds):
    guest = Guest(stack.url)
    idle, paced = guest.new_game(), guest.new_game(seats=["bot:easy"] * 4, bot_delay_ms=200)
    for step in (-3600, 8 * 86_400):
        stack.step_file.write_text(str(step))
        time.sleep(seconds / 2)
        seq = guest.view(paced)["seq"]
        eventually(lambda seq=seq: guest.view(paced)["seq"] > seq + 2, what="the bots")
    assert guest.view(idle)["status"] == "playing"
    guest.post(f"/games/{paced}/abandon")
    return {}
