"""Both client libraries against a real server, through a proxy that drops, stalls and repeats.

Most of the time goes on waiting to retry, so each test runs the two side by side, each with a proxy of its own.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from math import inf
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.client import PASSWORD
from tests.decks import stack
from tests.e2e.guest import Guest
from tests.e2e.proxy import Proxy
from tests.e2e.stack import CHECKOUT, Stack, eventually

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")

# Each seat throws three times, and no hand is that near to a win.
FAR = {1: "Y1 Y4 Y7 Y10 B2 B5 B8 B11 K3 K6 K9 K12 R13 R4", 2: "B1 B4 B7 B10 K2 K5 K8 K11 Y3 Y6 Y9 Y12 R13 R7"}
FAR[3] = "K1 K4 K7 K10 Y2 Y5 Y8 Y11 B3 B6 B9 B12 K13 R10"
SHORT = {"rules": {"max_rounds": 1, "turn_limit": 12, "show": False}, "decks": [stack(FAR, "R1")], "bot_delay_ms": 0}
# With -S, Python sees nothing that is installed.
RUNNERS = {
    "python": [
        sys.executable,
        "-SBc",
        "import json, sys, scenes; print(json.dumps(scenes.{}(*json.loads(sys.argv[1]))))",
    ],
    "javascript": [
        "node",
        "-e",
        "import('./scenes.mjs').then((scenes) => scenes.{}(...JSON.parse(process.argv[1])))"
        ".then((report) => console.log(JSON.stringify(report)))",
    ],
}


class Program:
    def __init__(self, language, proxy):
        self.language, self.proxy = language, proxy

    @contextmanager
    def running(self, scene, *arguments):
        """Gives a function that waits for the scene's report."""
        *command, script = RUNNERS[self.language]
        command += [script.format(scene), json.dumps([self.proxy.url, *arguments])]
        env = {"PATH": os.environ["PATH"], "PYTHONPATH": str(CHECKOUT / "clients/python")}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=Path(__file__).parent, env=env, **pipes) as process:

            def report():
                said, complaints = process.communicate(timeout=80)
                assert process.returncode == 0, complaints
                return json.loads(said)

            try:
                yield report
            finally:
                process.kill()

    def run(self, scene, *arguments):
        with self.running(scene, *arguments) as report:
            return report()


def in_both_languages(server, check):
    def in_one(language):
        with Proxy(server.port) as proxy:
            try:
                check(Program(language, proxy), proxy)
            except Exception as error:
                error.add_note(f"This was in {language}.")
                raise

    with ThreadPoolExecutor() as threads:
        list(threads.map(in_one, RUNNERS))


def moves_in(events, seat):
    made = [event for event in events if event["type"] in ("tile_drawn", "tile_discarded") and event["seat"] == seat]
    return [
        {"type": "draw", "source": event["source"]} if "source" in event else {"type": "discard", "tile": event["tile"]}
        for event in made
    ]


def spoil(proxy, pattern, *faults):
    for fault in faults:
        proxy.fail(pattern, fault)


def test_a_game_and_each_of_its_moves_are_made_once_whatever_the_network_does(server):
    def check(program, proxy):
        spoil(proxy, "/auth/guest", "portal")
        spoil(proxy, "POST /api/v1/games$", "drop answer", "repeat")
        # A repeat is answered, so the next move meets the next fault.
        spoil(proxy, "/moves", "stall answer", "repeat", "break answer", "repeat", "drop", "repeat", "502", "repeat")
        spoil(proxy, r"GET .*/games/\w+$", "503")
        spoil(proxy, "/stream", "rewind")
        report = program.run("play", SHORT)

        ayla = Guest(server.url, report["token"])
        assert [game["id"] for game in ayla.get("/games", player="me")["results"]] == [report["game"]]
        assert (report["status"], report["moves"]) == ("finished", moves_in(ayla.events(report["game"]), 0))
        keys = Counter(request.headers["idempotency-key"] for request in proxy.asked("/moves"))
        assert len(keys) == len(report["moves"]) > 4
        assert sum(keys.values()) >= len(keys) + 4

    in_both_languages(server, check)


def test_a_spectator_hears_each_event_once_whatever_the_network_does(server):
    def check(program, proxy):
        host = Guest(server.url)
        game = host.new_game(**SHORT)
        code = host.view(game)["watch_code"]
        spoil(proxy, "/stream", "502", "break answer", "stall", "rewind", "429", "rewind")
        with program.running("watch", game, code) as report:
            # The fourth stream was given up for its silence, and the sixth dies just as silently.
            eventually(lambda: len(proxy.asked("/stream")) >= 6)
            proxy.freeze("/stream")
            host.play(game)
            assert report() == Guest(server.url).get(f"/games/{game}/events", code=code, after=2)["results"]

    in_both_languages(server, check)


def test_a_tournaments_stream_is_resumed_and_followed_to_its_end(server):
    def check(program, proxy):
        ayla = Guest(server.url)
        tournament = f"/tournaments/{ayla.post('/tournaments', {'name': 'Cuma'})['id']}"
        with program.running("standings", ayla.token, f"{tournament}/stream") as report:
            # The first stream falls silent after its first event.
            eventually(lambda: proxy.asked("after="))
            ayla.send("DELETE", tournament).raise_for_status()
            assert report() == ["waiting", "cancelled"]

    in_both_languages(server, check)


def test_a_long_poll_is_waited_for_and_chat_is_passed_on_once(server):
    def check(program, proxy):
        ayla = Guest(server.url)
        game = ayla.new_game()
        ayla.post(f"/games/{game}/chat", {"text": "Hello"})
        proxy.fail("/stream", "rewind", inf)
        with program.running("chat", ayla.token, game) as report:
            # The first stream falls silent after the greeting, and the next starts again from before it.
            eventually(lambda: proxy.asked("chat_after=1"))
            ayla.post(f"/games/{game}/chat", {"text": "Bye"})
            assert report() == {"quiet": [], "heard": ["Hello", "Bye"], "last": "game_ended"}
        assert len(proxy.asked("wait=2")) == 1

    in_both_languages(server, check)


def test_two_bots_play_on_through_the_death_of_the_server():
    with Stack() as doomed, Proxy(doomed.port) as proxy:
        host = Guest(doomed.url)
        game = host.new_game(seats=["open", "open", "me", "bot:easy"], **SHORT)
        python, javascript = (Program(language, proxy).running("join", host.view(game)["code"]) for language in RUNNERS)
        with python as first, javascript as second:
            eventually(lambda: host.view(game)["you"]["legal_moves"], what="both bots' first turns")
            doomed.kill("web-1")
            doomed.wait_until_ready()
            Guest(doomed.url, host.token).play(game)
            for report in (first(), second()):
                bot = Guest(doomed.url, report["token"])
                made = moves_in(bot.events(game), bot.view(game)["you"]["seat"])
                assert (report["status"], report["moves"]) == ("finished", made)


def test_a_token_that_ends_is_refreshed_once_and_costs_no_move_and_no_notice(server):
    def check(program, proxy):
        username = f"app{secrets.token_hex(4)}"
        Guest(server.url).post("/auth/register", {"username": username, "password": PASSWORD})
        report = program.run("expire", username, PASSWORD, SHORT)

        notices = report["notices"]
        assert [notice["seq"] for notice in notices] == list(range(len(notices)))
        assert [notice["type"] for notice in notices[:3]] == ["snapshot", "game_started", "your_turn"]
        assert (report["status"], notices[-1]["type"]) == ("finished", "game_ended")
        assert [refusal["code"] for refusal in report["refusals"]] == ["unauthenticated"] * 3
        # One that failed, one that worked, and one that gave up.
        assert report["refreshes"] == 3

    in_both_languages(server, check)


def test_a_move_that_was_overtaken_does_not_land_on_a_later_turn(server):
    def check(program, proxy):
        ayla = Guest(server.url)
        game = ayla.new_game(**SHORT)
        report = program.run("overtaken", ayla.token, game)
        made = moves_in(ayla.events(game), 0)
        assert (report["status"], report["moves"][1:]) == ("finished", made[1:])
        assert report["moves"][0] != made[0]

    in_both_languages(server, check)


def test_refusals_come_whole_and_only_what_is_safe_is_sent_again(server):
    def check(program, proxy):
        ayla = Guest(server.url)
        hand = "Y1 Y2 Y3 B5 B6 B7 K9 K10 K11 R11 R12 R13 B1 B13 K1"
        older, game = ayla.new_game(), ayla.new_game(decks=[stack({0: hand}, "R5")])
        proxy.fail("/auth/logout|/limits", "drop", inf)
        report = program.run("refusals", ayla.token, game)

        assert (report["verdict"]["legal"], report["pages"]) == (True, [game, older])
        illegal = report["illegal"]
        assert (illegal["code"], illegal["status"], illegal["facts"]) == ("tile_not_in_hand", 422, {"tile": "R1"})
        assert "yok" in illegal["detail"]
        assert (report["invalid"]["field"], report["no game"]["code"]) == ("variant", "not_found")
        assert [(report[name]["code"], report[name]["repeated"]) for name in ("unsafe", "down")] == [
            ("offline", False),
            ("offline", True),
        ]
        assert len(proxy.asked("/auth/logout")) == 1

    in_both_languages(server, check)


def test_what_a_proxy_says_is_told_from_a_refusal(server):
    codes = {"502": "unavailable", "gateway": "unavailable", "302": "unavailable", "301": "moved"}

    def check(program, proxy):
        spoil(proxy, "/server", *codes, "half a letter")
        *answers, cut = program.run("proxied", len(codes) + 1)
        assert [(each["code"], each["facts"]) for each in answers] == [
            (code, {"proxy": True}) for code in codes.values()
        ]
        assert answers[-1]["detail"] == "The answer was 301, which points to /elsewhere."
        assert cut["code"] == "offline"

    in_both_languages(server, check)


def test_files_and_paths_are_taken_as_they_come(server):
    def check(program, proxy):
        ayla = Guest(server.url)
        game = ayla.new_game()
        ayla.post(f"/games/{game}/abandon")
        assert program.run("files", ayla.token, game) == {"copy": "abandoned", "found": []}

    in_both_languages(server, check)


@pytest.mark.parametrize("language", RUNNERS)
def test_an_address_with_no_scheme_is_refused_at_once(language):
    with pytest.raises(AssertionError, match="must start with http"):
        Program(language, SimpleNamespace(url="localhost:8000")).run("proxied", 1)


def test_a_signal_stops_the_javascript_library_even_in_an_outage(server):
    ayla = Guest(server.url)
    game = ayla.new_game(seats=["me", "open", "open", "open"])
    with Proxy(server.port) as proxy:
        proxy.fail("/me/stream|/moves", "502", inf)
        report = Program("javascript", proxy).run("abort", ayla.token, game)
        assert len(proxy.asked("/moves")) == 1
    assert report == {"status": "waiting", "heard": [], "thrown": "AbortError", "troubled": False}


def test_a_download_of_many_games_goes_on_where_it_broke(server):
    guest = Guest(server.url)
    games = [guest.new_game() for _ in range(3)]
    for game in games:
        guest.post(f"/games/{game}/abandon")
    expected = [[game, guest.send("GET", f"/games/{game}/export").text, "game_ended"] for game in games]

    def check(program, proxy):
        spoil(proxy, "/games/export", "break download", "503")
        assert program.run("download", guest.token) == {"games": expected, "rest": games[1:], "refusal": "variant"}
        assert ["cursor=" in each.line for each in proxy.asked("player=me")] == [False, True, True, True]

    in_both_languages(server, check)
