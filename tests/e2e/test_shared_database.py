"""Backups on a database that is not the server's alone, under a role that owns neither it nor its schemas."""

import secrets
import subprocess
from urllib.parse import quote

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from okeyserver.local import Trouble
from okeyserver.local.backups.database import Database
from okeyserver.management.commands.restore import known_migrations
from tests.e2e.guest import Guest
from tests.e2e.test_backups import query
from tests.releases import kept

ADMINISTRATORS = """
CREATE EXTENSION pg_trgm;
CREATE SCHEMA reports;
CREATE TABLE reports.games_game AS SELECT 'a namesake';
CREATE TABLE admin_notes (id serial PRIMARY KEY, note text);
CREATE TABLE "Odd *name" (id int GENERATED ALWAYS AS IDENTITY);
INSERT INTO admin_notes (note) VALUES ('private');
CREATE FUNCTION notice_change() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
"""
# Every table, index, sequence, function, trigger and constraint, whatever its schema.
OBJECTS = """
SELECT relkind::text || relname FROM pg_class WHERE oid >= 16384 AND relnamespace <> 'pg_toast'::regnamespace
UNION ALL SELECT proname FROM pg_proc WHERE oid >= 16384
UNION ALL SELECT tgname || obj_description(oid, 'pg_trigger') FROM pg_trigger WHERE NOT tgisinternal
UNION ALL SELECT conname FROM pg_constraint WHERE oid >= 16384 ORDER BY 1
"""
# This name would change if the restore took a row for SQL.
NAME = "public.games_game okey.x"


class Rented:
    """A new database. `url` is the server's way in, with the socket's folder percent-encoded as its host."""

    def __init__(self, server, shared):
        self.server, self.name = server, f"rented_{secrets.token_hex(4)}"
        root = server.env["DATABASE_URL"]
        query(root, f"CREATE DATABASE {self.name}")
        self.url = self.admin = root.replace("/okey?", f"/{self.name}?")
        if shared:
            query(self.admin, f"CREATE ROLE {self.name} LOGIN PASSWORD 'p@ss+w%rd'; {ADMINISTRATORS}")
            query(self.admin, f"GRANT CREATE ON SCHEMA public TO {self.name}")
            host = quote(conninfo_to_dict(root)["host"], safe="")
            self.url = f"postgresql://{self.name}:p@ss+w%rd@{host}:5432/{self.name}"

    def manage(self, *arguments):
        return self.server.manage(*arguments, env={"DATABASE_URL": self.url, "REDIS_URL": "unix:///nonexistent"})

    def load(self, file):
        return Database(self.url).load(file, known_migrations())


@pytest.fixture
def rent(server):
    return lambda shared=True: Rented(server, shared)


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    guest = Guest(server.url)
    guest.send("PATCH", "/me", json={"name": NAME}).raise_for_status()
    guest.new_game()
    file = tmp_path_factory.mktemp("shared") / "okey.backup"
    Database(server.env["DATABASE_URL"]).save(file)
    return file


def has_the_player(database, schema="public"):
    return bool(query(database.admin, f"SELECT 1 FROM {schema}.players_player WHERE name = '{NAME}'"))


def test_everything_that_the_migrations_make_is_in_a_backup(server, backup, rent):
    """If this fails, start the name of a migration's function or table with its app's label."""
    fresh = rent(shared=False)
    assert fresh.load(backup) == []
    assert query(fresh.admin, OBJECTS) == query(server.env["DATABASE_URL"], OBJECTS)


@pytest.mark.parametrize("release", kept.RELEASES)
def test_the_commands_leave_an_administrator_s_objects_alone(rent, release, tmp_path):
    database = rent()
    theirs = set(query(database.admin, OBJECTS))
    with psycopg.connect(database.admin):
        database.manage("restore", kept.HERE / release / "okey.backup", "--no-safety-copy")
    everything, games = query(database.admin, OBJECTS), query(database.admin, "SELECT id FROM games_game ORDER BY 1")
    assert games
    assert theirs < set(everything)

    database.manage("backup", tmp_path / "now")
    query(database.admin, "INSERT INTO admin_notes (note) VALUES ('later')")
    database.manage("restore", tmp_path / "now")
    assert query(database.admin, OBJECTS) == everything
    assert query(database.admin, "SELECT id FROM games_game ORDER BY 1") == games
    assert query(database.admin, "TABLE admin_notes") == [(1, "private"), (2, "later")]
    listed = subprocess.check_output([Database(database.url).programs / "pg_restore", "--list", tmp_path / "now"])
    assert not [name for name in (b"admin_notes", b"Odd", b"reports", b"pg_trgm") if name in listed]


def test_an_earlier_version_s_backup_of_a_whole_shared_database_restores(backup, rent, tmp_path):
    old, fresh, plain = rent(), rent(shared=False), rent(shared=False)
    old.load(backup), plain.load(backup)
    subprocess.run([Database(old.url).programs / "pg_dump", "-Fc", "-f", tmp_path / "whole", old.admin], check=True)
    for database in (old, fresh):
        database.load(tmp_path / "whole")
        assert has_the_player(database)
    assert query(fresh.admin, OBJECTS) == query(plain.admin, OBJECTS)


def test_an_administrator_s_index_and_trigger_are_left_out_only_where_they_cannot_be_made(backup, rent, tmp_path):
    database, fresh = rent(), rent(shared=False)
    database.load(backup)
    query(database.admin, "CREATE INDEX similar_names ON players_player USING gin (name gin_trgm_ops)")
    query(database.admin, "CREATE TRIGGER spy AFTER UPDATE ON games_game FOR EACH ROW EXECUTE FUNCTION notice_change()")
    Database(database.url).save(tmp_path / "now")
    assert database.load(tmp_path / "now") == []
    index, trigger = fresh.load(tmp_path / "now")
    assert "similar_names" in index
    assert "spy" in trigger
    assert has_the_player(fresh)


def test_tables_move_between_public_and_a_schema_of_the_role_s_own(backup, rent, tmp_path):
    database, fresh = rent(), rent(shared=False)
    query(database.admin, f"CREATE SCHEMA AUTHORIZATION {database.name}")
    for _ in range(2):
        assert database.load(backup) == []
    assert has_the_player(database, database.name)
    with pytest.raises(psycopg.errors.RaiseException):
        query(database.admin, f"DELETE FROM {database.name}.games_event")
    Database(database.url).save(tmp_path / "now")
    assert fresh.load(tmp_path / "now") == []
    assert has_the_player(fresh)


@pytest.mark.parametrize(
    "theirs",
    ["VIEW reports.mine AS SELECT id FROM games_game", "TABLE mine (player varchar(32) REFERENCES players_player)"],
)
def test_a_restore_that_would_drop_an_administrator_s_object_is_refused(backup, rent, theirs):
    database = rent()
    database.load(backup)
    query(database.admin, f"CREATE {theirs}")
    with pytest.raises(Trouble, match=r"nothing was changed: .*mine"):
        database.load(backup)
