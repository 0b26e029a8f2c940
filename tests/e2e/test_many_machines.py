"""Two servers that share nothing but PostgreSQL, behind PgBouncer in transaction mode, and Redis."""

import os
import pwd
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from okeyserver.local.address import free_port
from okeyserver.local.folder import DataFolder
from okeyserver.local.services import services
from tests.e2e.breaking import locked
from tests.e2e.guest import Guest, play_together
from tests.e2e.stack import CHECKOUT, Stack, clean_environment, eventually

PGBOUNCER = shutil.which("pgbouncer", path=os.environ["PATH"] + ":/usr/sbin")
pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")


def start_pgbouncer(cleanup, database_url):
    """Three connections for every process, so that one which counts on its session meets another's."""
    direct, port = conninfo_to_dict(database_url), free_port("127.0.0.1", 0)
    home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
    (home / "users").write_text(f'"okey" "{direct["password"]}"\n')
    (home / "config").write_text(
        f"[databases]\nokey = host={direct['host']} port=5432\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = scram-sha-256\nauth_file = {home}/users\n"
        "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
    )
    account = pwd.getpwuid(Path(direct["host"]).stat().st_uid)
    for path in (home, *home.iterdir()):
        shutil.chown(path, account.pw_uid)
    process = cleanup.enter_context(subprocess.Popen([PGBOUNCER, "--quiet", home / "config"], user=account.pw_uid))
    cleanup.callback(process.kill)
    url = f"postgresql://okey:{direct['password']}@127.0.0.1:{port}/okey"

    def answers():
        try:
            psycopg.connect(url).close()
        except psycopg.OperationalError:
            return False
        return True

    eventually(answers, what="PgBouncer")
    return url


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    with ExitStack() as cleanup:
        env = {**clean_environment(), "PYTHONPATH": str(CHECKOUT)}
        shared = cleanup.enter_context(services(DataFolder(tmp_path_factory.mktemp("shared")), env, durable=False)).env
        settings = {
            "DATABASE_URL": start_pgbouncer(cleanup, shared["DATABASE_URL"]),
            "REDIS_URL": shared["REDIS_URL"],
            "OKEY_SECRET_KEY": shared["OKEY_SECRET_KEY"],
            "OKEY_DB_PREPARE": "off",
        }
        yield [cleanup.enter_context(Stack(*options, env=settings)) for options in ([], ["--web", "2"])]


def test_named_servers_are_used_and_none_is_started(machines):
    for machine in machines:
        assert not {"postgres", "redis"} & set(machine.processes())
        assert not machine.folder.postgres.exists()


def test_players_on_different_machines_play_one_match(machines):
    host, visitor = (Guest(machine.url) for machine in machines)
    game = host.new_game(seats=["me", "bot:medium", "open", "bot:easy"], visibility="public", rules={"max_rounds": 2})
    visitor.post(f"/games/{game}/join")
    with ThreadPoolExecutor() as pool:
        streams = [pool.submit(list, guest.stream(game)) for guest in (host, visitor)]
        play_together([host, visitor], game, until=lambda view: view["status"] == "finished")
        assert [stream.result(30) for stream in streams] == [host.events(game), visitor.events(game)]
    machines[0].manage("verify")


def test_a_stream_resumes_on_the_other_machine(machines):
    guest = Guest(machines[0].url)
    game = guest.new_game()
    first = list(islice(guest.stream(game), 3))
    view = guest.play(game, until=lambda view: view["seq"] > 20)
    rest = Guest(machines[1].url, guest.token).stream(game, last_event_id=first[-1]["seq"])
    assert first + list(islice(rest, view["seq"] - 3)) == guest.events(game)[: view["seq"]]


def test_a_move_repeated_on_the_other_machine_lands_once(machines):
    here = Guest(machines[0].url)
    there = Guest(machines[1].url, here.token)
    game = here.new_game(bot_delay_ms=5000)
    move = next(move for move in here.view(game)["you"]["legal_moves"] if move["type"] == "discard")
    request = {"json": move, "headers": {"Idempotency-Key": "once"}}
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda guest: guest.send("POST", f"/games/{game}/moves", **request), [here, there]))
    assert [answer.status_code for answer in answers] == [200, 200]
    assert sorted("Idempotent-Replayed" in answer.headers for answer in answers) == [False, True]
    assert [event["seat"] for event in here.events(game) if event["type"] == "tile_discarded"].count(0) == 1


def test_either_machine_s_worker_moves_the_bots(machines):
    guest = Guest(machines[0].url)
    for machine in machines:
        machine.switch_off("worker-1")
        try:
            guest.play(guest.new_game(), until=lambda view: view["seq"] > 20)
        finally:
            machine.switch_on("worker-1")


def test_a_held_lock_times_out_behind_the_pooler_too_and_no_timeout_leaks_into_its_sessions(machines):
    guest = Guest(machines[0].url)
    game = guest.new_game()
    with locked(machines[0], game):
        refusal = guest.send("POST", f"/games/{game}/moves", json={"type": "show"})
        assert refusal.status_code == 503
        eventually(lambda: "LockNotAvailable" in machines[0].output(), what="the cause in the log")
    with psycopg.connect(machines[0].env["DATABASE_URL"], autocommit=True, prepare_threshold=None) as other:
        assert {other.execute("SHOW lock_timeout").fetchone() for _ in range(9)} == {("0",)}
