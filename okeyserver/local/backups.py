"""Backups: PostgreSQL's own archive format, written and read by its own programs."""

import os
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from okeyserver.local import Trouble, programs

_EMPTY = b"BEGIN; SET client_min_messages = warning; DROP SCHEMA public CASCADE; CREATE SCHEMA public;\n"
_CHECK_AND_COMMIT = sql.SQL("""
    DO $check$ BEGIN
        IF to_regclass('public.games_game') IS NULL THEN
            RAISE 'it is not a backup of an Okey server';
        ELSIF NOT EXISTS (SELECT FROM public.django_migrations) THEN
            RAISE 'it holds tables without their rows';
        ELSIF EXISTS (SELECT FROM public.django_migrations WHERE app || '.' || name <> ALL({known}::text[])) THEN
            RAISE 'it was made by a newer version of the server; upgrade this one first';
        END IF;
    END $check$;
    -- These games go back to deals whose seeds may have been shown since.
    UPDATE public.games_game SET rated = false WHERE rated AND status IN ('waiting', 'playing');
    COMMIT;
    ANALYZE;
""")


class Database:
    def __init__(self, url: str) -> None:
        try:
            with psycopg.connect(url, connect_timeout=10) as connection:
                major = connection.info.server_version // 10_000
                self.other_clients = connection.execute(
                    "SELECT FROM pg_stat_activity WHERE datname = current_database()"
                    " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
                ).rowcount
        except psycopg.OperationalError as error:
            raise Trouble(f"Cannot reach the database: {str(error).splitlines()[0]}") from None
        self.programs = programs.postgres_folder(major, holding="pg_dump")
        parts = {name: str(value) for name, value in conninfo_to_dict(url).items()}
        # Any user of the machine can read a command line, so the password goes in the environment.
        self.env = {**os.environ, "LC_ALL": "C"}
        if "password" in parts:
            self.env["PGPASSWORD"] = parts.pop("password")
        self.address = f"--dbname={make_conninfo(**parts)}"

    def save(self, file: Path) -> None:
        """Write one consistent moment of the database. The file is private, and appears only when it is whole."""
        with tempfile.NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.", delete=False) as draft:
            try:
                dump = [str(self.programs / "pg_dump"), self.address, "--format=custom", "--no-password"]
                ran = subprocess.run(dump, env=self.env, stdout=draft, stderr=subprocess.PIPE)
                if ran.returncode:
                    raise Trouble(f"The backup failed: {_cause(ran.stderr)}")
                os.fsync(draft.fileno())
                os.replace(draft.name, file)
            finally:
                Path(draft.name).unlink(missing_ok=True)

    def load(self, file: Path, known_migrations: list[str]) -> None:
        """Replace everything in one transaction, which commits only once the whole file has been read."""
        psql = [str(self.programs / "psql"), self.address, "--no-psqlrc", "--no-password", "--set=ON_ERROR_STOP=1"]
        unpack = [str(self.programs / "pg_restore"), "--no-owner", "--no-privileges", "--file=-", str(file.absolute())]
        with tempfile.TemporaryFile() as errors:
            with subprocess.Popen(
                psql, env=self.env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors, bufsize=0
            ) as session:
                assert session.stdin
                with suppress(BrokenPipeError):
                    session.stdin.write(_EMPTY)
                unpacked = subprocess.run(unpack, env=self.env, stdout=session.stdin, stderr=errors).returncode == 0
                if unpacked:
                    with suppress(BrokenPipeError):
                        session.stdin.write(_CHECK_AND_COMMIT.format(known=known_migrations).as_bytes())
            if session.returncode or not unpacked:
                errors.seek(0)
                raise Trouble(f"Cannot restore {file}, and nothing was changed: {_cause(errors.read())}")


def _cause(output: bytes) -> str:
    lines = output.decode(errors="replace").splitlines() or ["the program was stopped"]
    first = next((line for line in lines if "error:" in line.lower()), lines[0])
    return first.partition("error:")[2].strip() or first.rpartition("ERROR:")[2].strip()
