"""`okeyserver up` as an operator meets it, in a folder and a locale that break careless scripts."""

import os
import signal
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import psutil
import psycopg
import pytest

from okeyserver.local.folder import read_json
from tests.e2e.guest import Guest
from tests.e2e.stack import Stack, eventually


@pytest.fixture(scope="module")
def stack():
    name = "Çalışma 100% ;it's #1 " + "long " * 20 + "folder"
    with Stack(env={"LC_ALL": "tr_TR.ISO-8859-9", "PGPORT": "1"}, name=name, from_nothing=True) as stack:
        yield stack


def family(stack):
    return psutil.Process(stack.process.pid).children(recursive=True)


def alive(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if is_alive(process)]


def test_the_first_start_prints_the_address_and_how_to_create_an_admin(stack):
    assert f"Okey is ready at {stack.url}\n" in stack.output()
    assert "okeyserver createsuperuser --data" in stack.output()


def test_there_is_no_admin_until_one_is_made(stack):
    count = "from django.contrib.auth import get_user_model as m; print(m().objects.filter(is_staff=True).count())"
    assert stack.manage("shell", "--verbosity=0", "--command", count).stdout == "0\n"


def test_the_only_open_port_is_the_web_server_s_on_loopback(stack):
    sockets = [socket for process in stack.processes().values() for socket in process.net_connections("inet")]
    assert {tuple(socket.laddr) for socket in sockets if socket.status == "LISTEN"} == {("127.0.0.1", stack.port)}


def test_other_users_reach_neither_the_servers_nor_the_secrets(stack):
    for path in [*stack.data.iterdir(), *stack.folder.runtime.glob("*.sock"), stack.folder.runtime / "postgres"]:
        if not path.is_symlink():
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(stack.env["DATABASE_URL"], password="a guess")
    assert stack.processes()["postgres"].uids().real != 0


def test_no_secret_is_in_a_command_line_or_the_log(stack):
    visible = stack.output() + "".join(" ".join(process.cmdline()) for process in stack.processes().values())
    secrets = read_json(stack.data / "secrets.json").values()
    assert len(secrets) == 2
    assert not [secret for secret in secrets if secret in visible]


def test_the_database_is_durable_and_knows_turkish_letters(stack):
    with psycopg.connect(stack.env["DATABASE_URL"]) as connection:
        row = connection.execute("SELECT current_setting('fsync'), current_setting('server_encoding'), upper('şç')")
        assert row.fetchone() == ("on", "UTF8", "ŞÇ")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has scheduling policies.")
def test_no_process_of_the_server_takes_a_core_from_another_by_waking(stack):
    assert {os.sched_getscheduler(process.pid) for process in stack.processes().values()} == {os.SCHED_BATCH}


def test_a_folder_in_use_is_explained_in_one_line(stack):
    second = stack.manage("up", "--port", "0", check=False)
    assert second.returncode == 1
    [line] = second.stderr.splitlines()
    assert f"in use by the server at {stack.url}" in line
    assert stack.is_ready()


def test_games_go_on_after_a_restart_with_their_clocks_started_afresh(stack):
    guest = Guest(stack.url)
    bots = guest.new_game(seats=["bot:easy"] * 4, bot_delay_ms=200)
    timed = guest.new_game(turn_seconds=6)
    before = guest.view(timed)
    stream = guest.stream(timed)
    next(stream)
    processes, runtime = family(stack), stack.folder.runtime.readlink()

    assert stack.stop(signal.SIGINT) == 0
    assert not alive(processes)
    assert not runtime.exists()
    time.sleep(max(0, datetime.fromisoformat(before["round"]["deadline"]).timestamp() - time.time()))
    stack.start()

    reached = guest.view(bots)["seq"]
    eventually(lambda: guest.view(bots)["seq"] > reached, what="the bots to go on")
    assert guest.view(timed)["you"]["hand"] == before["you"]["hand"]
    assert not [event for event in guest.events(timed) if event.get("auto")]
    assert stack.output().count("createsuperuser") == 1


def test_a_killed_launcher_takes_everything_with_it_and_the_next_start_is_clean(stack):
    guest = Guest(stack.url)
    game = guest.new_game()
    processes = family(stack)
    stack.stop(signal.SIGKILL)
    eventually(lambda: not alive(processes), what="every process to stop")

    stack.start()
    guest.play(game, until=lambda view: view["seq"] > 20)


def test_a_start_ends_what_outlived_a_killed_launcher_and_supervisor(stack):
    processes = family(stack)
    supervisor = stack.processes()["supervisor"]
    supervisor.suspend()
    stack.stop(signal.SIGKILL)
    os.kill(supervisor.pid, signal.SIGKILL)
    assert alive(processes)

    stack.start()
    assert not alive(processes)
    assert stack.is_ready()


def test_commands_share_the_servers_that_one_of_them_starts_while_the_server_is_down(stack):
    stack.stop()
    count = "import time; time.sleep({}); from games.models import Game; print(Game.objects.exists())"
    with ThreadPoolExecutor() as pool:
        first = pool.submit(stack.manage, "shell", "--verbosity=0", "--command", count.format(0))
        eventually(stack.processes, what="the first command's servers")
        slower = stack.manage("shell", "--verbosity=0", "--command", count.format(1))
    assert first.result().stdout == slower.stdout == "True\n"
    assert not stack.processes()
