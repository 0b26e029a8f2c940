"""Runs a data folder's programs under supervisord, which restarts any that dies."""

import fcntl
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from configparser import RawConfigParser
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from xmlrpc.client import ServerProxy

import psutil
from supervisor.xmlrpc import SupervisorTransport

from okeyserver.local import PYTHON, Trouble, last_line, wait_until
from okeyserver.local.folder import DataFolder, read_json

Programs = dict[str, list[str]]

FAILED_STARTS = 3
RUNTIME_PREFIX = "okey-runtime-"


@contextmanager
def runtime_folder(folder: DataFolder) -> Iterator[Path]:
    """A new folder for sockets and counters. It is in /tmp because a socket's path must be short."""
    clear_leftovers(folder)
    runtime = Path(tempfile.mkdtemp(prefix=RUNTIME_PREFIX, dir="/tmp"))
    folder.runtime.symlink_to(runtime)
    # PostgreSQL's account must pass through; everything inside is private.
    runtime.chmod(0o711)
    # The lock keeps systemd's cleaner of old temporary files away.
    descriptor = os.open(runtime, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_SH)
    try:
        yield runtime
    finally:
        os.close(descriptor)
        clear_leftovers(folder)


def living(folder: DataFolder) -> dict[str, psutil.Process]:
    """The folder's processes by name, the supervisor first."""
    found = {}
    for name, entry in read_json(folder.processes).items():
        with suppress(psutil.Error):
            process = psutil.Process(entry["pid"])
            # An id is given out again; its start time tells whether it is still our process.
            if abs(process.create_time() - entry["started"]) < 2 and process.status() != psutil.STATUS_ZOMBIE:
                found[name] = process
    return found


def clear_leftovers(folder: DataFolder) -> None:
    """End whatever an earlier run left behind. Only the folder's owner may call this."""
    wait_until(lambda: "supervisor" not in living(folder), 30)
    for how in (signal.SIGINT, signal.SIGKILL):
        for process in living(folder).values():
            with suppress(psutil.Error):
                process.send_signal(how)
        wait_until(lambda: not living(folder), 5)
    folder.processes.unlink(missing_ok=True)
    if folder.runtime.is_symlink():
        if folder.runtime.readlink().name.startswith(RUNTIME_PREFIX):
            shutil.rmtree(folder.runtime.readlink(), ignore_errors=True)
        folder.runtime.unlink()


def control(folder: DataFolder) -> Any:
    """Supervisord's own interface."""
    transport = SupervisorTransport(serverurl=f"unix://{folder.runtime.readlink()}/supervisor.sock")
    return ServerProxy("http://localhost", transport=transport).supervisor


class Supervision:
    """The `servers` start at once and log to files. The `app` starts when told, prints its log, and stops first."""

    def __init__(self, folder: DataFolder, servers: Programs, app: Programs, env: dict[str, str]) -> None:
        self.folder = folder
        runtime = folder.runtime.readlink()
        folder.logs.mkdir(mode=0o700, exist_ok=True)
        (runtime / "logs").symlink_to(folder.logs)
        config = runtime / "supervisor.conf"
        with config.open("w") as file:
            _config(servers, app).write(file)
        self.keeper = subprocess.Popen(
            [*PYTHON, "okeyserver.local.keeper", config, folder.processes],
            stdin=subprocess.PIPE,
            # A locale that is not installed stops Redis.
            env={**env, "LC_ALL": "C", "PYTHONUTF8": "1"},
            start_new_session=True,
        )

    def start_app(self) -> None:
        control(self.folder).startProcessGroup("app", False)

    def wait_for(self, what: str, ready: Callable[[], bool], seconds: int = 300) -> None:
        """Wait for the supervisor and for `ready`, but give up as soon as a program proves unable to start."""
        starts: defaultdict[str, set[int]] = defaultdict(set)

        def done() -> bool:
            if self.keeper.poll() is not None:
                raise Trouble(f"The supervisor stopped. See {self.folder.logs}.")
            try:
                programs = control(self.folder).getAllProcessInfo()
            except OSError:
                return False
            for program in programs:
                name = program["name"]
                starts[name].add(program["start"])
                if len(starts[name] - {0}) >= FAILED_STARTS:
                    raise Trouble(f"{name} does not start: {self._last_words(name)}")
            return ready()

        if not wait_until(done, seconds):
            raise Trouble(f"{what} was not ready after {seconds} seconds. See {self.folder.logs}.")

    def wait(self) -> None:
        self.keeper.wait()
        raise Trouble(f"The supervisor stopped. See {self.folder.logs}.")

    def close(self) -> None:
        self.keeper.communicate()

    def _last_words(self, name: str) -> str:
        log = self.folder.logs / f"{name}.log"
        return f"{last_line(log.read_text(errors='replace'))} ({log})" if log.exists() else "its errors are above."


def _config(servers: Programs, app: Programs) -> RawConfigParser:
    sections: dict[str, dict[str, Any]] = {
        "supervisord": {
            "nodaemon": True,
            "silent": True,
            "logfile": "%(here)s/logs/supervisor.log",
            "logfile_maxbytes": "5MB",
            "pidfile": "%(here)s/supervisor.pid",
            "childlogdir": "%(here)s",
            "minfds": 256,
            "minprocs": 32,
        },
        "unix_http_server": {"file": "%(here)s/supervisor.sock", "chmod": "0700"},
        "rpcinterface:supervisor": {
            "supervisor.rpcinterface_factory": "supervisor.rpcinterface:make_main_rpcinterface"
        },
    }
    for priority, (group, programs) in enumerate({"servers": servers, "app": app}.items()):
        if programs:
            sections[f"group:{group}"] = {"programs": ",".join(programs), "priority": priority}
    for name, command in (servers | app).items():
        sections[f"program:{name}"] = {
            # In this format % starts a placeholder, and # or ; after a space a comment.
            "command": shlex.join(command).replace("%", "%%").replace(" #", " ''#").replace(" ;", " '';"),
            "autorestart": True,
            "startretries": 1_000_000,
            "killasgroup": True,
            "redirect_stderr": True,
            **(_SERVER if name in servers else _APP),
        }
    config = RawConfigParser()
    config.read_dict(sections)
    return config


_SERVER = {
    "stdout_logfile": "%(here)s/logs/%(program_name)s.log",
    "stdout_logfile_maxbytes": "5MB",
    # On SIGTERM, PostgreSQL would wait for its clients to leave.
    "stopsignal": "INT",
    "stopwaitsecs": 25,
}
_APP = {"autostart": False, "stdout_logfile": "NONE", "stdout_events_enabled": True, "stopwaitsecs": 5}
