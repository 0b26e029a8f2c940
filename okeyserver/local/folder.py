"""The data folder: where things are in it, its secrets, and who is using it."""

import fcntl
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from okeyserver.local import AS_ROOT, Trouble


class InUse(Trouble):
    pass


def default_folder() -> Path:
    if chosen := os.environ.get("OKEY_DATA"):
        return Path(chosen)
    if AS_ROOT:
        return Path("/var/lib/okeyserver")
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "okeyserver"


def read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}


def write_json(path: Path, content: dict[str, Any]) -> None:
    """Replace a private file whole, so that a crash leaves the old one or the new one."""
    draft = path.with_suffix(".new")
    with open(draft, "w", opener=_private) as file:
        json.dump(content, file, indent=2)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.postgres = self.path / "postgres"
        self.logs = self.path / "logs"
        # These three exist only while the folder is in use, or after a crash.
        self.runtime = self.path / "runtime"
        self.processes = self.path / "processes.json"
        self.addresses = self.path / "addresses.json"

    def secret(self, name: str) -> str:
        """A secret of this folder, made on first use."""
        path = self.path / "secrets.json"
        with self._locked("secrets.lock", fcntl.LOCK_EX):
            known = read_json(path)
            if name not in known:
                known[name] = secrets.token_urlsafe(48)
                write_json(path, known)
        return str(known[name])

    @contextmanager
    def owned(self) -> Iterator[None]:
        """Be the one process that runs this folder's servers."""
        try:
            with self._locked("owner.lock", fcntl.LOCK_EX | fcntl.LOCK_NB):
                self.addresses.unlink(missing_ok=True)
                try:
                    yield
                finally:
                    self.addresses.unlink(missing_ok=True)
        except InUse:
            url = read_json(self.addresses).get("OKEY_URL")
            user = f"the server at {url}" if url else "another okeyserver process"
            raise InUse(f"The data folder {self.path} is in use by {user}. Stop it, or pass another --data.") from None

    @contextmanager
    def visited(self, *, alone: bool = False) -> Iterator[None]:
        """Use servers that another process runs. Being `alone` waits for every visitor to leave."""
        with self._locked("visitors.lock", fcntl.LOCK_EX if alone else fcntl.LOCK_SH):
            yield

    @contextmanager
    def _locked(self, name: str, how: int) -> Iterator[None]:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(self.path / name, "a", opener=_private) as lock:
            try:
                fcntl.flock(lock, how)
            except BlockingIOError:
                raise InUse from None
            yield
