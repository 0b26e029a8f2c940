"""Ways to make one's own Stack slow rather than dead. Each lasts for as long as its `with` block."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import psycopg

from tests.e2e.stack import Stack, eventually


class SmallDiskStack(Stack):
    """Its data is on a file system of its own where one may be mounted, which takes root."""

    def __enter__(self):
        self.data.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=600m,mode=700", "tmpfs", self.data]
        self.mounted = os.geteuid() == 0 and subprocess.run(mount, capture_output=True).returncode == 0
        return super().__enter__()

    def close(self):
        if self.process and self.process.poll() is None:
            self.stop()
        if self.mounted:
            subprocess.run(["umount", "--lazy", self.data], check=True)
        super().close()


@contextmanager
def frozen(stack, name):
    parent = eventually(lambda: stack.processes().get(name), what=name)
    parent.suspend()
    everyone = [parent, *parent.children(recursive=True)]
    try:
        for process in everyone:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in everyone:
            with suppress(psutil.NoSuchProcess):
                process.resume()


@contextmanager
def locked(stack, game):
    """As a machine would that vanished in the middle of a move."""
    with psycopg.connect(stack.env["DATABASE_URL"]) as holder:
        holder.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [game])
        yield


@contextmanager
def disk_full(stack):
    """Without a disk of its own, the database turns read-only, as a hosted one does when it is full."""
    with _filled(stack.data / "filler") if stack.mounted else read_only(stack):
        yield


@contextmanager
def disk_nearly_full(stack):
    """Filling it from empty can take longer than a turn. After this it takes a moment."""
    ballast = stack.data / "ballast"
    with ballast.open("wb") as file:
        if stack.mounted:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(stack.data).free - 2**25)
    try:
        yield
    finally:
        ballast.unlink()


@contextmanager
def _filled(filler):
    with filler.open("wb", buffering=0) as file:
        # The last size comes twice, since a temporary file may have held some room for a moment.
        for size in (2**24, 2**16, 2**12, 2**12):
            time.sleep(0.05)
            with suppress(OSError):
                while True:
                    os.posix_fallocate(file.fileno(), filler.stat().st_size, size)
    try:
        yield
    finally:
        filler.unlink()


@contextmanager
def read_only(stack):
    with psycopg.connect(stack.env["DATABASE_URL"], autocommit=True) as admin:
        try:
            admin.execute("ALTER SYSTEM SET default_transaction_read_only = on")
            admin.execute("SELECT pg_reload_conf()")
            yield
        finally:
            admin.execute("ALTER SYSTEM RESET default_transaction_read_only")
            admin.execute("SELECT pg_reload_conf()")
