"""Finds PostgreSQL and Redis on the machine, or fetches them from conda-forge into a cache."""

import fcntl
import os
import pwd
import re
import shutil
import subprocess
from glob import glob
from pathlib import Path

from okeyserver.local import AS_ROOT, PYTHON, Trouble, last_line, python_environment, step
from okeyserver.local.fetch import DONE, DOWNLOADS

POSTGRES_TO_FETCH = 17
OLDEST_POSTGRES = 14
REDIS_TO_FETCH = 8
OLDEST_REDIS = 6

# Packagers keep PostgreSQL's server programs off the PATH.
POSTGRES_HOMES = [
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
]


def postgres_folder(major: int | None, account: pwd.struct_passwd | None = None, holding: str = "initdb") -> Path:
    """A folder of PostgreSQL's programs that `account` can run: that major version, or else the newest here."""
    homes = [*os.get_exec_path(), *(home for pattern in POSTGRES_HOMES for home in glob(pattern))]
    candidates = [Path(home, holding).resolve() for home in reversed(homes) if _may_use_installed()]
    found = {_major(path, account): path.parent for path in candidates if path.name == holding and path.exists()}
    if major is None:
        major = max((version for version in found if version >= OLDEST_POSTGRES), default=POSTGRES_TO_FETCH)
    return found.get(major) or _fetched("postgresql", major)


def redis_server() -> Path:
    for name in ("redis-server", "valkey-server"):
        if _may_use_installed() and (server := shutil.which(name)) and _major(Path(server)) >= OLDEST_REDIS:
            return Path(server).absolute()
    return _fetched("redis-server", REDIS_TO_FETCH) / "redis-server"


def _may_use_installed() -> bool:
    return os.environ.get("OKEY_SERVERS", "").strip().lower() != "fetch"


def _major(server: Path, account: pwd.struct_passwd | None = None) -> int:
    """The program's major version, or 0 if it does not run."""
    try:
        said = subprocess.check_output(
            [server, "--version"], text=True, stderr=subprocess.DEVNULL, cwd="/", user=account and account.pw_uid
        )
    except (OSError, subprocess.CalledProcessError):
        return 0
    number = re.search(r"\d+", said)
    return int(number[0]) if number else 0


def _cache() -> Path:
    if chosen := os.environ.get("OKEY_CACHE"):
        return Path(chosen).resolve()
    if AS_ROOT:
        # PostgreSQL's account could not enter root's home.
        return Path("/var/cache/okeyserver")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "okeyserver"


def _fetched(package: str, major: int) -> Path:
    prefix = _cache() / f"{package}-{major}"
    if (prefix / DONE).exists():
        return prefix / "bin"
    if not prefix.parent.exists():
        prefix.parent.mkdir(parents=True, exist_ok=True)
        prefix.parent.chmod(0o755)
    with open(prefix.parent / "fetch.lock", "a") as lock, step(f"Fetching {package} {major} into {prefix}"):
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / DONE).exists():
            # The programs hold their own path, so they go straight to their final place; and the installer
            # can crash as it exits, so it runs apart and only its marker counts.
            shutil.rmtree(prefix, ignore_errors=True)
            command = [*PYTHON, "okeyserver.local.fetch", f"{package} {major}.*", str(prefix)]
            ran = subprocess.run(command, env=python_environment(), umask=0o022, capture_output=True, text=True)
            shutil.rmtree(prefix.with_name(DOWNLOADS), ignore_errors=True)
            if not (prefix / DONE).exists():
                raise Trouble(
                    f"Could not fetch {package} {major} ({last_line(ran.stderr)}). "
                    "Install it yourself, or set DATABASE_URL and REDIS_URL."
                )
    return prefix / "bin"
