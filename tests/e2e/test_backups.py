import os
import random
import stat
import subprocess
from types import SimpleNamespace

import psycopg
import pytest

from okeyserver.local import Trouble
from okeyserver.local.backups.database import Database
from okeyserver.management.commands.restore import known_migrations
from tests.e2e.guest import Guest
from tests.e2e.stack import Stack


def query(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


def test_a_restore_rewinds_to_the_backup_and_unfinished_games_go_on_unrated():
    with Stack() as stack:
        guest = Guest(stack.url)
        ended, running = guest.new_game(rules={"max_rounds": 1}), guest.new_game()
        guest.play(ended)
        query(stack.env["DATABASE_URL"], "UPDATE games_game SET rated = true")
        saved = {game: guest.events(game) for game in (ended, running)}
        file = stack.scratch / "okey backup"
        stack.manage("backup", file)
        assert stat.S_IMODE(file.stat().st_mode) == 0o600

        guest.play(running, until=lambda view: view["seq"] > 30)
        later = guest.new_game()
        assert "Stop the server" in stack.manage("restore", file, check=False).stderr
        stack.stop()
        stack.manage("restore", file)
        assert list(stack.data.glob("before-restore-*.backup"))
        stack.start()

        assert {game: guest.events(game) for game in saved} == saved
        assert guest.send("GET", f"/games/{later}").status_code == 404
        assert (guest.view(ended)["rated"], guest.view(running)["rated"]) == (True, False)
        guest.play(running, until=lambda view: view["seq"] > 30)
        with pytest.raises(psycopg.errors.RaiseException):
            query(stack.env["DATABASE_URL"], "DELETE FROM games_event")


@pytest.fixture(scope="module")
def kept(server, tmp_path_factory):
    """A real backup, and a database whose contents a failed restore must keep."""
    Guest(server.url).new_game()
    backup = tmp_path_factory.mktemp("backups") / "good"
    Database(server.env["DATABASE_URL"]).save(backup)
    query(server.env["DATABASE_URL"], "CREATE DATABASE kept")
    url = server.env["DATABASE_URL"].replace("/okey?", "/kept?")
    query(url, "CREATE TABLE games_precious AS SELECT 'still here'")
    yield SimpleNamespace(backup=backup, url=url, database=Database(url))
    query(server.env["DATABASE_URL"], "DROP DATABASE kept")


def assert_refused(kept, file, cause, known=None):
    with pytest.raises(Trouble, match=f"nothing was changed: .*{cause}"):
        kept.database.load(file, known or known_migrations())
    assert query(kept.url, "TABLE games_precious") == [("still here",)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda good: b"",
        lambda good: b"DROP TABLE games_precious;\n",
        lambda good: random.Random(1).randbytes(5000),
        lambda good: good[: len(good) // 2],
        lambda good: good[:-40],
    ],
    ids=["empty", "text", "noise", "cut in half", "cut near the end"],
)
def test_a_damaged_file_changes_nothing(kept, tmp_path, damage):
    (tmp_path / "bad").write_bytes(damage(kept.backup.read_bytes()))
    assert_refused(kept, tmp_path / "bad", "")


def test_another_program_s_backup_changes_nothing(kept, tmp_path):
    kept.database.save(tmp_path / "other")
    assert_refused(kept, tmp_path / "other", "not a backup of an Okey server")


def test_a_backup_of_tables_without_their_rows_changes_nothing(server, kept, tmp_path):
    dump = [kept.database.programs / "pg_dump", "--schema-only", "--format=custom", server.env["DATABASE_URL"]]
    subprocess.run([*dump, "--file", tmp_path / "hollow"], check=True, env={**os.environ, "LC_ALL": "C"})
    assert_refused(kept, tmp_path / "hollow", "without their rows")


def test_a_backup_from_a_newer_version_changes_nothing(kept):
    older = [name for name in known_migrations() if not name.startswith("games.")]
    assert_refused(kept, kept.backup, "newer version", known=older)


def test_a_backup_does_not_replace_a_file_unless_told_to(server, tmp_path):
    (tmp_path / "earlier").write_text("earlier")
    assert "--overwrite" in server.manage("backup", tmp_path / "earlier", check=False).stderr
    assert (tmp_path / "earlier").read_text() == "earlier"
