"""Plays 200 entrants through the API while the server is killed: ./run test benchmarks/tournament_kills.py -s"""

import csv
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import combinations

import psutil
import psycopg
import pytest

from tests.e2e.faults import StubbornGuest
from tests.e2e.stack import Stack, eventually

ENTRANTS, STAGES = 200, 3
TABLES = ENTRANTS // 4
SETTINGS = {
    "name": "Two hundred",
    "stages": STAGES,
    "duplicate": True,
    "rules": {"max_rounds": 1, "turn_limit": 8},
    "turn_seconds": 600,
    "bot_delay_ms": 0,
    "break_seconds": 0,
}


def play(table, guests):
    """Seat 3 leaves, so that the worker plays for them."""
    game, (*stayers, leaver) = table["game"], (guests[player] for player in table["players"])
    leaver.post(f"/games/{game}/leave")
    while (view := leaver.view(game))["status"] == "playing":
        if (seat := view["round"]["turn"]) in (None, 3):
            time.sleep(0.2)
        else:
            stayers[seat].play_turn(game)


def count(stack, rows):
    with psycopg.connect(stack.env["DATABASE_URL"]) as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def kill_everything(stack):
    """As a power cut would."""
    launcher = psutil.Process(stack.process.pid)
    for process in {*launcher.children(recursive=True), *stack.processes().values()}:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    stack.stop(signal.SIGKILL)
    stack.start()


@pytest.mark.timeout(1000)
def test_each_stage_is_made_once():
    with Stack() as stack, ThreadPoolExecutor(4) as threads:
        organiser, began = StubbornGuest(stack.url), time.monotonic()
        made = organiser.post("/tournaments", SETTINGS)
        path, guests = f"/tournaments/{made['id']}", {}
        for guest in threads.map(StubbornGuest, [stack.url] * ENTRANTS):
            guests[guest.post(f"{path}/join", {"code": made["code"]})["entrants"][-1]["id"]] = guest
        organiser.post(f"{path}/start")
        for stage in range(1, STAGES + 1):
            eventually(lambda stage=stage: organiser.get(path)["stage"] == stage, 200, f"stage {stage}")
            playing = [threads.submit(play, table, guests) for table in organiser.get(path)["tables"][-TABLES:]]
            if stage == 2:
                playing[TABLES // 2].result()
                kill_everything(stack)
                print(f"\nKilled every process with {sum(each.done() for each in playing)} tables of stage 2 ended")
            for table in playing:
                table.result()
            if stage == 1:
                eventually(lambda: count(stack, "games_game") > TABLES, 200, "the first game of stage 2")
                stack.kill("reviewer")
                print(f"\nKilled the outbox's worker with {count(stack, 'games_game') - TABLES} games of stage 2 made")
        eventually(lambda: organiser.get(path)["status"] == "finished", 200, "the end")

        tables, results = organiser.get(path)["tables"], organiser.get(f"{path}/standings")["results"]
        assert len(tables) == count(stack, "games_game") == TABLES * STAGES
        assert count(stack, "players_notice WHERE type = 'stage_started'") == ENTRANTS * STAGES
        assert [line["played"] for line in results] == [STAGES] * ENTRANTS
        assert sum(len(line["forfeits"]) for line in results) == TABLES * STAGES
        assert max(Counter(pair for t in tables for pair in combinations(sorted(t["players"]), 2)).values()) == 1
        deals = {(t["stage"], str(organiser.get(f"/games/{t['game']}/rounds/1")["events"][0]["hands"])) for t in tables}
        assert len(deals) == len({hands for _, hands in deals}) == STAGES
        sheet = organiser.send("GET", f"{path}/standings.csv").content.decode("utf-8-sig").splitlines()
        assert [row["id"] for row in csv.DictReader(sheet)] == [line["player"]["id"] for line in results]
        stack.manage("rebuild", "--check")
        assert "no difference" in stack.manage("verify").stdout
        print(f"{len(tables)} games in {STAGES} stages, each made once, in {time.monotonic() - began:.0f} s")
