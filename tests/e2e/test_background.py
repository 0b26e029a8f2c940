"""Trouble in the server's background work stays there."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import psycopg
import pytest

from tests.e2e.guest import Guest
from tests.e2e.stack import Stack, eventually


@pytest.fixture(scope="module")
def stack():
    with Stack() as stack:
        yield stack


def test_a_clean_up_that_waits_for_a_lock_stops_neither_bots_nor_clocks(stack):
    guest = Guest(stack.url)
    bots = guest.new_game(seats=["bot:easy"] * 4, bot_delay_ms=200)
    timed = guest.new_game(turn_seconds=600)
    with psycopg.connect(stack.env["DATABASE_URL"]) as holder:
        holder.execute("LOCK games_receipt")
        waiting = "SELECT FROM pg_locks WHERE relation = 'games_receipt'::regclass AND NOT granted"
        eventually(lambda: holder.execute(waiting).rowcount, 40, "the clean-up")
        seq = guest.view(bots)["seq"]
        # Longer than the silence that counts as an outage.
        eventually(lambda: guest.view(bots)["seq"] > seq + 20, 30, "the bots")
    assert "clock_restarted" not in [event["type"] for event in guest.events(timed)]


@pytest.mark.parametrize("message", [b'[[["tournament", "abc"], 1]]', b"\xff not even JSON"])
def test_a_message_that_a_web_process_cannot_use_leaves_it_listening(stack, message):
    with stack.redis() as bus:
        (channel,) = eventually(bus.pubsub_channels, what="the web process to listen")
        listeners = [client["id"] for client in bus.client_list("pubsub")]
        assert bus.publish(channel, message) == 1
        time.sleep(1)
        assert [client["id"] for client in bus.client_list("pubsub")] == listeners


def test_a_job_that_waits_for_a_lock_stops_no_bot_and_is_done_afterwards(stack):
    leaver, guest = Guest(stack.url), Guest(stack.url)
    stuck, bots = leaver.new_game(visibility="public"), guest.new_game(seats=["bot:easy"] * 4, bot_delay_ms=200)
    with psycopg.connect(stack.env["DATABASE_URL"]) as holder, ThreadPoolExecutor() as background:
        holder.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [stuck])
        background.submit(leaver.send, "DELETE", "/me")
        try:
            leased = "SELECT FROM okeyserver_job WHERE attempts > 0"
            eventually(lambda: holder.execute(leased).rowcount, what="a lease")
            seq = guest.view(bots)["seq"]
            eventually(lambda: guest.view(bots)["seq"] > seq + 10, 15, "the bots")
        finally:
            holder.rollback()
    eventually(lambda: guest.view(stuck)["seats"][0]["away"], what="the departure")


def test_a_worker_takes_from_its_queues_in_their_order(stack):
    with stack.redis() as bus, bus.monitor() as monitor:
        commands = (seen["command"] for seen in monitor.listen())
        waits = islice((each for each in commands if each.startswith("BRPOP") and "okey:clocks" in each), 6)
        orders = {tuple(dict.fromkeys(re.findall(r"okey:([a-z]+)", wait))) for wait in waits}
    assert orders == {("clocks", "moves", "unattended")}


def test_a_worker_tries_redis_every_second_however_long_it_is_away(stack):
    def waits():
        return re.findall(r"Cannot connect to Redis: .*?Trying again in ([\d.]+) second", stack.output())

    stack.switch_off("redis")
    try:
        eventually(lambda: len(waits()) >= 6, what="three tries by each of the two workers")
    finally:
        stack.switch_on("redis")
    assert set(map(float, waits())) == {1}
    stack.wait_until_ready()
