"""PostgreSQL and Redis for a data folder: the ones that the environment names, or else its own."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import psycopg
import redis
from django.core.exceptions import ImproperlyConfigured

from okeyserver.local import CONNECTION, MANAGE, Trouble, programs, step
from okeyserver.local.folder import DataFolder, write_json
from okeyserver.local.postgres import Cluster
from okeyserver.local.supervision import Programs, Supervision, runtime_folder
from okeyserver.server_urls import postgres_url, redis_url


@dataclass(frozen=True)
class Services:
    folder: DataFolder
    env: dict[str, str]
    supervision: Supervision

    def is_new(self) -> bool:
        with psycopg.connect(self.env["DATABASE_URL"]) as connection:
            return not connection.execute("SELECT FROM pg_tables WHERE tablename = 'django_migrations'").rowcount

    def migrate(self) -> None:
        command = [*MANAGE, "migrate", "--no-input", "--skip-checks", "--verbosity=0"]
        with step("Bringing the tables up to date"):
            if subprocess.run(command, env=self.env).returncode:
                raise Trouble("The migrations failed; their errors are above.")

    def announce(self, **more: str) -> None:
        """Tell management commands where the servers are."""
        write_json(self.folder.addresses, {name: self.env[name] for name in CONNECTION} | more)


@contextmanager
def services(
    folder: DataFolder, env: dict[str, str], app: Programs | None = None, *, durable: bool = True
) -> Iterator[Services]:
    """Run what `env` does not name. The caller owns the folder."""
    env = {**env, "OKEY_SECRET_KEY": env.get("OKEY_SECRET_KEY") or folder.secret("django")}
    with runtime_folder(folder) as runtime:
        servers: Programs = {}
        cluster = None
        if env.get("DATABASE_URL"):
            env["DATABASE_URL"] = _readable(postgres_url, env["DATABASE_URL"])
            _check_database(env["DATABASE_URL"])
        else:
            cluster = Cluster(folder, runtime, durable=durable)
            servers["postgres"] = cluster.prepare()
            env["DATABASE_URL"] = cluster.url
        if not env.get("REDIS_URL"):
            socket = runtime / "redis.sock"
            # Redis holds nothing that cannot be lost, so it writes no file.
            options = ["--port", "0", "--unixsocket", str(socket), "--unixsocketperm", "700", "--save", ""]
            servers["redis"] = [str(programs.redis_server()), *options, "--dir", str(runtime)]
            env["REDIS_URL"] = f"unix://{socket}"
        elif problem := _redis_problem(_readable(redis_url, env["REDIS_URL"])):
            raise Trouble(f"Cannot use the Redis at REDIS_URL: {problem}")
        (runtime / "metrics").mkdir(mode=0o700)
        app_env = {**env, "PROMETHEUS_MULTIPROC_DIR": str(runtime / "metrics")}
        with closing(Supervision(folder, servers, app or {}, app_env)) as supervision:
            if cluster:
                supervision.wait_for("PostgreSQL", cluster.answers)
            supervision.wait_for("Redis", lambda: not _redis_problem(env["REDIS_URL"]))
            yield Services(folder, env, supervision)


def _readable(read: Callable[[str], str], url: str) -> str:
    try:
        return read(url)
    except ImproperlyConfigured as slip:
        raise Trouble(slip) from None


def _check_database(url: str) -> None:
    try:
        with psycopg.connect(url, connect_timeout=10) as connection:
            encoding = connection.info.parameter_status("server_encoding")
    except psycopg.Error as error:
        raise Trouble(f"Cannot use the PostgreSQL at DATABASE_URL: {str(error).splitlines()[0]}") from None
    if encoding != "UTF8":
        raise Trouble(f"The database at DATABASE_URL is encoded as {encoding}. Create it with ENCODING 'UTF8'.")


def _redis_problem(url: str) -> str | None:
    try:
        with redis.Redis.from_url(url, socket_timeout=5, socket_connect_timeout=5, retry=None) as client:
            client.ping()
    except redis.RedisError as error:
        return str(error)
    return None
