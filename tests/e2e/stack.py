"""A real `okeyserver up`, with its own PostgreSQL, Redis and data folder, for tests to use and to break."""

import atexit
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import httpx
import redis

from okeyserver.local.address import free_port
from okeyserver.local.folder import DataFolder, read_json, write_json
from okeyserver.local.supervision import clear_leftovers, control, living

CHECKOUT = Path(__file__).parents[2]
OKEYSERVER = [sys.executable, "-m", "okeyserver"]
NOT_INHERITED = ("OKEY_", "DATABASE_URL", "REDIS_URL", "DJANGO_", "PROMETHEUS_", "PYTEST_", "PYTHONPATH")


def clean_environment():
    kept = ("OKEY_CACHE", "OKEY_SERVERS")
    return {name: value for name, value in os.environ.items() if name in kept or not name.startswith(NOT_INHERITED)}


def eventually(check, seconds=30, what="the condition"):
    """The first true answer of `check`."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}"
        time.sleep(0.05)
    return answer


@cache
def migrated():
    """A data folder with empty tables. Making them is a third of the time that a server takes to start."""
    scratch = tempfile.mkdtemp(prefix="okey-migrated-")
    atexit.register(shutil.rmtree, scratch)
    folder = DataFolder(Path(scratch, "data"))
    migrate = [*OKEYSERVER, "migrate", "--data", folder.path]
    subprocess.run(migrate, env=clean_environment(), cwd=CHECKOUT, check=True, timeout=300)
    return folder


class Stack:
    """`with Stack("--web", "2", env={...}) as stack:` starts it, and afterwards leaves nothing behind.

    It starts from a copy of `migrated`, unless it is `from_nothing`, runs another program or has a DATABASE_URL.
    """

    def __init__(self, *options, env=None, program=OKEYSERVER, cwd=CHECKOUT, name="data", from_nothing=False):
        self._scratch = tempfile.TemporaryDirectory(prefix="okey-stack-")
        self.scratch = Path(self._scratch.name)
        self.data = self.scratch / name
        self.folder = DataFolder(self.data)
        self.options, self.program, self.cwd = options, program, cwd
        self.settings = {**clean_environment(), "OKEY_RATE_LIMITS": "off", **(env or {})}
        self.port = free_port("127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._copies = not from_nothing and program is OKEYSERVER and "DATABASE_URL" not in self.settings

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error):
        self.close()

    def start(self):
        """Start it, or start it again on the same port and data, and wait until it says that it is ready."""
        if self._copies and not self.data.exists():
            self.data.mkdir(mode=0o700)
            shutil.copytree(migrated().postgres, self.folder.postgres)
            write_json(self.data / "secrets.json", {"postgres": migrated().secret("postgres")})
        greetings = self.output().count("Okey is ready")
        with open(self.scratch / "output", "ab") as output:
            self.process = subprocess.Popen(
                [*self.program, "up", "--port", str(self.port), "--data", self.data, "--web=1", *self.options],
                env=self.settings,
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

        def started():
            assert self.process.poll() is None, self.output()
            return self.output().count("Okey is ready") > greetings

        eventually(started, 300, "the server to start")
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def close(self):
        if self.process and self.process.poll() is None:
            self.stop()
        clear_leftovers(self.folder)
        self._scratch.cleanup()

    def output(self):
        """All that it has printed: progress, and the log of every web process, worker and scheduler."""
        path = self.scratch / "output"
        return path.read_text(errors="replace") if path.exists() else ""

    @property
    def env(self):
        """An environment for another process on the same servers: DATABASE_URL, REDIS_URL and the rest."""
        return {"OKEY_HTTPS": "off", **self.settings, **read_json(self.folder.addresses)}

    def manage(self, *arguments, env=None, input=None, check=True):
        """Run `okeyserver ARGUMENTS --data …`, and return the finished process with its output as text."""
        done = subprocess.run(
            [*self.program, *arguments, "--data", self.data],
            env={**self.settings, **(env or {})},
            cwd=self.cwd,
            input=input or "",
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def create_admin(self, username="admin", password="a long test password"):
        self.manage(
            "createsuperuser", "--no-input", "--username", username, env={"DJANGO_SUPERUSER_PASSWORD": password}
        )
        return username, password

    def processes(self):
        """By name: supervisor, postgres, redis, web-1, worker-1, reviewer, scheduler."""
        return living(self.folder)

    def web_processes(self):
        return [process for name, process in self.processes().items() if name.startswith("web")]

    def redis(self):
        return redis.Redis.from_url(self.env["REDIS_URL"])

    def kill(self, name):
        """SIGKILL one process, and wait until another has taken its place."""
        victim = eventually(lambda: self.processes().get(name), what=f"{name} to run")
        victim.kill()
        eventually(lambda: self.processes().get(name, victim).pid != victim.pid, what=f"a new {name}")

    def switch_off(self, name):
        """Stop one process until `switch_on`."""
        control(self.folder).stopProcess(self._full_name(name))

    def switch_on(self, name):
        control(self.folder).startProcess(self._full_name(name), False)

    def is_ready(self):
        try:
            return httpx.get(f"{self.url}/readyz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    def wait_until_ready(self):
        eventually(self.is_ready, 60, "/readyz")

    def _full_name(self, name):
        return f"servers:{name}" if name in ("postgres", "redis") else f"app:{name}"
