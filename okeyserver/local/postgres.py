"""The PostgreSQL cluster inside a data folder."""

import locale
import os
import pwd
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from okeyserver.local import AS_ROOT, PYTHON, Trouble, last_line, programs, python_environment, step
from okeyserver.local.folder import DataFolder


class Cluster:
    """Reached only through a socket in a private folder, with a password."""

    def __init__(self, folder: DataFolder, runtime: Path, *, durable: bool) -> None:
        self.data = folder.postgres
        self.sockets = runtime / "postgres"
        self.durable = durable
        self.password = folder.secret("postgres")
        self.url = f"postgresql://okey:{self.password}@/okey?host={self.sockets}&port=5432"
        self.account = _account() if AS_ROOT else None

    def prepare(self) -> list[str]:
        """Create the cluster if there is none, and return the command that serves it."""
        version = self.data / "PG_VERSION"
        folder = programs.postgres_folder(int(version.read_text()) if version.exists() else None, self.account)
        self.sockets.mkdir(mode=0o700)
        self._hand_over(self.sockets)
        if not version.exists():
            with step("Creating the database"):
                self._create(folder / "initdb")
        self._hand_over(self.data)
        self._forget_dead_server()
        settings = {
            "listen_addresses": "",
            "port": 5432,
            "unix_socket_directories": self.sockets,
            "max_connections": 500,
            "jit": "off",
            # The default is for spinning disks, and has a table of a few hundred rows read whole to find one.
            "random_page_cost": 1.1,
            "fsync": "on" if self.durable else "off",
            # A failed row or its parameters could hold hidden tiles.
            "log_error_verbosity": "terse",
            "log_min_error_statement": "panic",
        }
        return _as_owner(self.data, folder / "postgres", *(f"--{name}={value}" for name, value in settings.items()))

    def answers(self) -> bool:
        """Whether the server takes connections; the first to succeed creates the database."""
        try:
            with psycopg.connect(self.url, dbname="postgres", autocommit=True) as connection:
                if not connection.execute("SELECT FROM pg_database WHERE datname = 'okey'").rowcount:
                    connection.execute("CREATE DATABASE okey")
        except psycopg.OperationalError as error:
            if "password authentication failed" in str(error):
                raise Trouble(f"The secrets.json beside {self.data} is not the one that it was made with.") from None
            return False
        return True

    def _create(self, initdb: Path) -> None:
        if self.data.exists() and any(self.data.iterdir()):
            raise Trouble(f"{self.data} holds something other than a database. Pass another --data.")
        draft = self.data.with_name("postgres.incomplete")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        password = self.sockets / "password"
        password.write_text(self.password)
        self._hand_over(draft)
        self._hand_over(password)
        options = ["--username=okey", "--auth=scram-sha-256", f"--pwfile={password}", "--encoding=UTF8", "--locale=C"]
        options += [f"--lc-ctype={_unicode_locale()}", *([] if self.durable else ["--no-sync"])]
        ran = subprocess.run(
            _as_owner(draft, initdb, *options), env=python_environment(), capture_output=True, text=True
        )
        password.unlink()
        if ran.returncode:
            raise Trouble(f"Could not create a database in {self.data}: {last_line(ran.stderr)}")
        draft.rename(self.data)

    def _hand_over(self, path: Path) -> None:
        if self.account and path.stat().st_uid != self.account.pw_uid:
            for each in [*path.rglob("*"), path]:
                os.chown(each, self.account.pw_uid, self.account.pw_gid, follow_symlinks=False)

    def _forget_dead_server(self) -> None:
        """PostgreSQL takes any process with its old id, even a dead one not yet reaped, for a running server."""
        lock = self.data / "postmaster.pid"
        with suppress(FileNotFoundError, IndexError, ValueError, psutil.Error):
            if Path(psutil.Process(int(lock.read_text().split()[0])).cwd()) == self.data:
                return
        lock.unlink(missing_ok=True)


def _as_owner(data: Path, program: Path, *arguments: str) -> list[str]:
    return [*PYTHON, "okeyserver.local.as_owner", str(data), str(program), *arguments]


def _account() -> pwd.struct_passwd:
    for name in ("okey", "postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise Trouble("PostgreSQL does not run as root. Add a user named okey, or start as a plain user.")


def _unicode_locale() -> str:
    """A locale that knows that Ş is the capital of ş, so that searches ignore case in Turkish names too."""
    before = locale.setlocale(locale.LC_CTYPE)
    for name in ("C.UTF-8", "en_US.UTF-8"):
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
            locale.setlocale(locale.LC_CTYPE, before)
            return name
    return "C"
