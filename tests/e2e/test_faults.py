"""Kills and freezes every kind of process, holds locks and fills the disk, while games go on.

In full: OKEY_TEST_FAULTS=300 ./run test tests/e2e/test_faults.py -s
"""

import os
import random
import time

import psycopg
import pytest

from tests.e2e.breaking import SmallDiskStack, disk_full, frozen, locked
from tests.e2e.faults import TURN_SECONDS, tables_in_play
from tests.e2e.guest import Guest
from tests.e2e.stack import eventually

VICTIMS = ["web-1", "worker-1", "scheduler", "redis", "postgres"]
KINDS = [(how, victim) for how in ("kill", "freeze") for victim in VICTIMS] + [("lock", "a game"), ("fill", "the disk")]
FAULTS = int(os.environ.get("OKEY_TEST_FAULTS") or os.environ.get("OKEY_TEST_KILLS") or len(KINDS))
TABLES = 4 if len(KINDS) >= FAULTS else 12
# The tables' bots sit in seats 1 and 3, so only the server can make these moves.
UNMOVED = """
SELECT id, turn, (now() - due_at)::text
FROM games_game JOIN unnest(%s::text[], %s::int[]) AS before (id, seq) USING (id)
WHERE status = 'playing' AND NOT EXISTS (
    SELECT FROM games_event WHERE game_id = games_game.id AND seq > before.seq AND data->>'seat' IN ('1', '3')
)
"""


@pytest.fixture(scope="module")
def stack():
    with SmallDiskStack() as stack:
        yield stack


def wait_for_recovery(stack, victim):
    """/readyz believes a killed worker for a few seconds more, so wait to hear from its successor."""
    stack.wait_until_ready()
    if victim in ("worker-1", "scheduler"):
        successor = f":{stack.processes()[victim].pid}".encode()
        with stack.redis() as bus:
            eventually(lambda: any(name.endswith(successor) for name in bus.hkeys("okey:processes")), 60, victim)


def seconds_until_every_game_goes_on(stack):
    """Read from the database, so that no request nudges a game."""
    with psycopg.connect(stack.env["DATABASE_URL"], autocommit=True) as database:
        start = time.monotonic()
        before = database.execute("SELECT array_agg(id), array_agg(seq) FROM games_game WHERE status = 'playing'")
        games, seqs = before.fetchone()
        assert games
        while unmoved := database.execute(UNMOVED, [games, seqs]).fetchall():
            assert time.monotonic() - start < 10, f"Standing still (game, turn, overdue by): {unmoved}"
            time.sleep(0.1)
    return time.monotonic() - start


def inflict(stack, how, victim, seconds, game):
    if how == "kill":
        stack.kill(victim)
        return
    with {"freeze": frozen(stack, victim), "lock": locked(stack, game), "fill": disk_full(stack)}[how]:
        time.sleep(seconds)


@pytest.mark.timeout(300 + 60 * FAULTS)
def test_no_fault_loses_repeats_or_makes_a_move_or_stalls_a_game(stack):
    rng = random.Random(int(os.environ.get("OKEY_TEST_SEED", 1)))
    order = [kind for _ in range(FAULTS) for kind in rng.sample(KINDS, len(KINDS))][:FAULTS]
    with tables_in_play(stack.url, [1 + number % 2 for number in range(TABLES)], pace=0.1) as tables:
        for number, (how, victim) in enumerate(order, 1):
            time.sleep(rng.random() / 2)
            # Mostly short, around the gap that counts as an outage, and now and then longer than a whole turn.
            seconds = rng.choice([0.5, 1, 2, 3, TURN_SECONDS + 0.5])
            inflict(stack, how, victim, seconds, [*rng.choice(tables).acknowledged][-1])
            ended = time.monotonic()
            wait_for_recovery(stack, victim)
            recovery = time.monotonic() - ended
            assert not [table.error for table in tables if table.error]
            print(f"{number:3} {how:6} {victim:10} ready in {recovery:4.1f} s", end=", ")
            print(f"every game went on in {seconds_until_every_game_goes_on(stack):4.1f} s")

    moves = [len(moves) for table in tables for moves in table.acknowledged.values()]
    guests = [guest for table in tables for guest in table.guests]
    print(
        f"{len(moves)} games, {sum(moves)} acknowledged moves, {sum(guest.repeats for guest in guests)} requests "
        f"repeated, {sum(guest.replays for guest in guests)} answered from their receipt"
    )
    print(stack.manage("verify").stdout, stack.manage("rebuild", "--check").stdout)


def test_moves_land_while_redis_is_down_and_an_open_stream_goes_on_after_it(stack):
    guest = Guest(stack.url)
    game = guest.new_game()
    stream = guest.stream(game)
    seen = [next(stream)["seq"]]
    stack.switch_off("redis")
    try:
        move, view = guest.play_turn(game)
        assert guest.events(game)[-1]["tile"] == move["tile"]
        assert not stack.is_ready()
    finally:
        stack.switch_on("redis")

    while seen[-1] < view["seq"] + 2:
        seen.append(next(stream)["seq"])
    assert seen == list(range(1, len(seen) + 1))


def test_the_answer_is_503_while_postgres_is_down_and_the_same_move_lands_afterwards(stack):
    guest = Guest(stack.url)
    game = guest.new_game()
    move = guest.view(game)["you"]["legal_moves"][0]
    stack.switch_off("postgres")
    try:
        for _ in range(2):
            refusal = guest.send("POST", f"/games/{game}/moves", json=move, timeout=5)
            assert (refusal.status_code, refusal.json()["code"]) == (503, "unavailable")
            assert "Retry-After" in refusal.headers
        assert not stack.is_ready()
    finally:
        stack.switch_on("postgres")

    stack.wait_until_ready()
    guest.post(f"/games/{game}/moves", move)
