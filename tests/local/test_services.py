import os
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from okeyserver.local import Trouble, python_environment
from okeyserver.local.folder import DataFolder, write_json
from okeyserver.local.services import services
from okeyserver.local.supervision import Supervision, clear_leftovers, runtime_folder


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path)


def test_a_database_that_is_not_utf8_is_refused(folder):
    url, name = os.environ["DATABASE_URL"], f"latin_{os.getpid()}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'LATIN5' LOCALE 'C'")
        env = {"DATABASE_URL": f"{url}{'&' if '?' in url else '?'}dbname={name}"}
        try:
            with pytest.raises(Trouble, match=r"LATIN5.*UTF8"), services(folder, env):
                pass
        finally:
            connection.execute(f"DROP DATABASE {name}")


def test_a_folder_named_postgres_that_is_no_database_is_left_alone(folder):
    folder.postgres.mkdir()
    (folder.postgres / "notes").write_text("mine")
    with pytest.raises(Trouble, match="other than a database"), services(folder, {}):
        pass
    assert (folder.postgres / "notes").read_text() == "mine"


def test_a_stranger_with_a_recorded_process_id_is_left_alone(folder):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stranger:
        write_json(folder.processes, {"redis": {"pid": stranger.pid, "started": 1000.0}})
        clear_leftovers(folder)
        stranger.communicate(b"\n")
    assert stranger.returncode == 0


def test_a_program_that_cannot_start_is_quoted(folder):
    broken = {"redis": [sys.executable, "-c", "exit('100% out of ; luck # here')"]}
    with (
        runtime_folder(folder),
        closing(Supervision(folder, broken, {}, python_environment())) as supervision,
        pytest.raises(Trouble, match="redis does not start: 100% out of ; luck # here"),
    ):
        supervision.wait_for("Redis", lambda: False)
