"""Runs a management command, or the tests, with the servers that it needs."""

import os
import secrets
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NoReturn

from okeyserver.local import CONNECTION, MANAGE, PYTHON, python_environment, with_defaults
from okeyserver.local.folder import DataFolder, InUse, read_json
from okeyserver.local.services import services

NEED_NO_SERVERS = {"arena", "bot", "diffsettings", "help", "sentences", "spectacular", "version"}
NO_SERVERS = {
    "DATABASE_URL": "postgresql:///okey?host=/nonexistent",
    "REDIS_URL": "unix:///nonexistent",
    "OKEY_SECRET_KEY": secrets.token_urlsafe(48),
}


def manage(folder: DataFolder, arguments: list[str]) -> int:
    env = python_environment()
    command = [*MANAGE, *arguments]
    if not _needs_servers(*arguments):
        _become(command, with_defaults(env, NO_SERVERS))
    if env.get("DATABASE_URL") and env.get("REDIS_URL"):
        _become(command, {**env, "OKEY_SECRET_KEY": env.get("OKEY_SECRET_KEY") or folder.secret("django")})
    if not folder.postgres.exists():
        # A mistyped command must not cost a download and a new database.
        known = subprocess.run([*MANAGE, "help", arguments[0]], env=env | NO_SERVERS, stdout=subprocess.DEVNULL)
        if known.returncode:
            return known.returncode
    with _servers(folder, env) as env:
        return _run(command, {**env, "OKEY_DATA": str(folder.path)})


def test(arguments: list[str]) -> int:
    """Run pytest on servers of its own, so that it can harm no data and several runs can go on at once."""
    env = {name: value for name, value in python_environment().items() if name not in CONNECTION}
    del env["DJANGO_SETTINGS_MODULE"]
    # A few chosen tests are quicker in one process, and easier to debug.
    if not arguments or "--fast" in arguments:
        arguments = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *arguments]
    with (
        tempfile.TemporaryDirectory(prefix="okey-test-") as path,
        services(DataFolder(Path(path)), env, durable=False) as running,
    ):
        return _run([*PYTHON, "pytest", *arguments], running.env)


def _needs_servers(name: str, *arguments: str) -> bool:
    if name in NEED_NO_SERVERS or {"-h", "--help"} & set(arguments):
        return False
    if name == "check":
        return any(argument.startswith("--database") for argument in arguments)
    return not (name == "verify" and arguments and not arguments[0].startswith("--"))


@contextmanager
def _servers(folder: DataFolder, env: dict[str, str]) -> Iterator[dict[str, str]]:
    """Use the folder's servers if they are running, and otherwise run them for as long as they are needed."""
    with ExitStack() as stack:
        while True:
            with ExitStack() as visit:
                visit.enter_context(folder.visited())
                try:
                    stack.enter_context(folder.owned())
                    break
                except InUse:
                    if addresses := read_json(folder.addresses):
                        stack.push(visit.pop_all())
                        yield with_defaults(env, addresses)
                        return
            time.sleep(0.1)
        running = stack.enter_context(services(folder, env))
        if running.is_new():
            running.migrate()
        running.announce()
        yield running.env
        with folder.visited(alone=True):
            stack.close()


def _become(command: list[str], env: dict[str, str]) -> NoReturn:
    os.execve(command[0], command, env)


def _run(command: list[str], env: dict[str, str]) -> int:
    with subprocess.Popen(command, env=env) as child:
        # The terminal sends Ctrl-C to the child too, and a shell or pytest has its own use for it.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.returncode if child.returncode >= 0 else 128 - child.returncode
