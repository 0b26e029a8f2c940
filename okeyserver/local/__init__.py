"""Runs the whole server on one machine: finds or fetches PostgreSQL and Redis, keeps their data, supervises."""

import os
import select
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

PYTHON = [sys.executable, "-P", "-m"]
MANAGE = [*PYTHON, "okeyserver.management"]
PROGRAM = os.environ.get("OKEY_PROGRAM", "okeyserver")
AS_ROOT = os.geteuid() == 0
CONNECTION = ("DATABASE_URL", "REDIS_URL", "OKEY_SECRET_KEY")


class Trouble(Exception):
    """Something that the operator can put right, explained in one line."""


def say(text: str) -> None:
    """A reader that has paused must not hold up a start or a stop."""
    if select.select([], [2], [], 1)[1]:
        print(text, file=sys.stderr, flush=True)


def step(text: str) -> AbstractContextManager[object]:
    """Show what is taking the time: a spinner on a terminal, a line in a log."""
    if sys.stderr.isatty():
        from rich.console import Console

        return Console(stderr=True).status(f"{text}…")
    say(f"{text}...")
    return nullcontext()


def wait_until(done: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not done():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def last_line(output: str) -> str:
    return output.strip().rpartition("\n")[2].strip()


def with_defaults(env: dict[str, str], defaults: dict[str, str]) -> dict[str, str]:
    return env | {name: value for name, value in defaults.items() if not env.get(name, "").strip()}


def python_environment() -> dict[str, str]:
    """The environment in which a child imports this same copy of the project."""
    env = {**os.environ, "PYTHONUNBUFFERED": "1", "DJANGO_SETTINGS_MODULE": "okeyserver.settings"}
    for name in CONNECTION:
        # Containers are handed their secrets as files.
        if file := env.pop(f"{name}_FILE", None):
            env[name] = env.get(name) or Path(file).read_text()
        if name in env:
            env[name] = env[name].strip()
    checkout = Path(__file__).parents[2]
    if (checkout / "manage.py").exists():
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(checkout), env.get("PYTHONPATH")]))
    return env
