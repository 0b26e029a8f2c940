"""Saves the server's objects to an archive, and replaces them with those of one."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from okeyserver.local import Trouble, programs
from okeyserver.local.backups.archive import SKIPPED, Archive
from okeyserver.local.backups.owning import Contents
from okeyserver.server_urls import postgres_url

_BEGIN = b"BEGIN; SET client_min_messages = warning; SET lock_timeout = '30s';\n"
_CHECK_AND_COMMIT = sql.SQL("""
    DO $check$ BEGIN
        IF NOT EXISTS (SELECT FROM {home}.django_migrations) THEN
            RAISE 'it holds tables without their rows';
        ELSIF EXISTS (SELECT FROM {home}.django_migrations WHERE app || '.' || name <> ALL({known}::text[])) THEN
            RAISE 'it was made by a newer version of the server; upgrade this one first';
        END IF;
    END $check$;
    -- These games go back to deals whose seeds may have been shown since.
    UPDATE {home}.games_game SET rated = false WHERE rated AND status IN ('waiting', 'playing');
    COMMIT;
    ANALYZE;
""")
# Other roles, such as an administrator's monitor, are no sign that the server runs.
_OUR_CLIENTS = """
SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
AND coalesce(backend_type, 'client backend') = 'client backend'
AND (usename = current_user OR usesysid = (SELECT relowner FROM pg_class WHERE oid = to_regclass('django_migrations')))
"""


class Database:
    def __init__(self, url: str) -> None:
        url = postgres_url(url)
        try:
            with psycopg.connect(url, connect_timeout=10) as connection:
                major = connection.info.server_version // 10_000
                self.other_clients = connection.execute(_OUR_CLIENTS).rowcount
                self.contents = Contents(connection)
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
        dump = [str(self.programs / "pg_dump"), self.address, "--format=custom", "--no-password"]
        # Naming the tables to keep would leave our functions out.
        dump += [f"--schema={_exactly(schema)}" for schema in (self.contents.home, "public")]
        dump += [f"--exclude-table={_exactly(each.schema, each.name)}" for each in self.contents.other_tables]
        with tempfile.NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.", delete=False) as draft:
            try:
                ran = subprocess.run(dump, env=self.env, stdout=draft, stderr=subprocess.PIPE)
                if ran.returncode:
                    raise Trouble(f"The backup failed: {_cause(ran.stderr)}")
                os.fsync(draft.fileno())
                os.replace(draft.name, file)
            finally:
                Path(draft.name).unlink(missing_ok=True)

    def load(self, file: Path, known_migrations: list[str]) -> list[str]:
        """Replace our objects in one transaction, which commits only once all have been read.

        The answer tells of each index or trigger of an administrator's that could not be made here.
        """
        unpack = [str(self.programs / "pg_restore"), "--no-owner", "--no-privileges", "--no-tablespaces"]
        unpack.append(str(file.absolute()))
        listed = subprocess.run([*unpack, "--list", "--verbose"], env=self.env, capture_output=True)
        if listed.returncode:
            raise _refused(file, _cause(listed.stderr))
        archive = Archive(listed.stdout.decode(errors="replace"), self.contents.home)
        if not archive.home:
            raise _refused(file, "it is not a backup of an Okey server")
        if theirs := self.contents.built_on_ours:
            raise _refused(file, f"our tables must be dropped, so first drop what needs them: {'; '.join(theirs)}")
        ending = _CHECK_AND_COMMIT.format(home=sql.Identifier(self.contents.home), known=known_migrations).as_bytes()
        with tempfile.NamedTemporaryFile("w") as chosen, tempfile.TemporaryFile() as errors:
            chosen.write(archive.our_list())
            chosen.flush()

            def script() -> Iterator[bytes]:
                yield _BEGIN + self.contents.drop_ours()
                command = [*unpack, f"--use-list={chosen.name}", "--file=-"]
                with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, stderr=errors) as unpacking:
                    assert unpacking.stdout
                    yield from archive.adapted(unpacking.stdout)
                if unpacking.returncode:
                    raise _Failed
                yield ending

            try:
                self._run(script(), errors)
            except _Failed:
                raise _refused(file, _cause(_read(errors))) from None
            return re.findall(f"{SKIPPED}.*", _read(errors).decode(errors="replace"))

    def _run(self, script: Iterable[bytes], errors: IO[bytes]) -> None:
        psql = [str(self.programs / "psql"), self.address, "--no-psqlrc", "--no-password", "--set=ON_ERROR_STOP=1"]
        session = subprocess.Popen(psql, env=self.env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors)
        assert session.stdin
        try:
            with suppress(BrokenPipeError), session.stdin:
                session.stdin.writelines(script)
        finally:
            session.wait()
        if session.returncode:
            raise _Failed


class _Failed(Exception):
    """One of PostgreSQL's programs failed, and has written why."""


def _refused(file: Path, cause: str) -> Trouble:
    return Trouble(f"Cannot restore {file}, and nothing was changed: {cause}")


def _exactly(*names: str) -> str:
    """pg_dump takes patterns, in which quoted text stands for itself."""
    return sql.Identifier(*names).as_string()


def _read(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _cause(output: bytes) -> str:
    lines = output.decode(errors="replace").splitlines() or ["the program was stopped"]
    first = next((line for line in lines if "error:" in line.lower()), lines[0])
    return first.partition("error:")[2].strip() or first.rpartition("ERROR:")[2].strip()
