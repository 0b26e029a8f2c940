"""What the machine can do with no Okey in the way: an empty view, and a move's SQL alone."""

import asyncio
import os
import re
import secrets
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from importlib.resources import as_file, files

from django.db import connection

from okeyserver.loadtest.connection import Connection
from okeyserver.loadtest.flood import Ask
from okeyserver.local import Trouble, last_line
from okeyserver.local.programs import postgres_folder


async def answers_per_second(url: str, asks: Iterator[Ask], clients: int, seconds: float) -> float:
    async def ask() -> int:
        answered = 0
        with closing(await Connection.open(url)) as client:
            while time.perf_counter() < end:
                await client.ask(*next(asks))
                answered += 1
        return answered

    began = time.perf_counter()
    end = began + seconds
    return sum(await asyncio.gather(*(ask() for _ in range(clients)))) / (time.perf_counter() - began)


def sql_moves_per_second(clients: int, seconds: int, game_id: str) -> float:
    """Runs move.sql under pgbench, on copies of the tables that hold copies of one real game."""
    schema, sql = f"loadtest_{secrets.token_hex(4)}", files(__package__)
    pgbench = postgres_folder(None, holding="pgbench") / "pgbench"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {schema}")
        try:
            copies = (sql / "copies.sql").read_text()
            cursor.execute(copies.format(schema=schema, game=game_id, clients=clients))
            with as_file(sql / "move.sql") as script:
                flags = ["--no-vacuum", "--protocol=prepared", f"--client={clients}", f"--time={seconds}"]
                ran = subprocess.run(
                    [pgbench, *flags, f"--file={script}", "--define=turn=0"],
                    env=_libpq_environment() | {"PGOPTIONS": f"-c search_path={schema}"},
                    capture_output=True,
                    text=True,
                )
        finally:
            cursor.execute(f"DROP SCHEMA {schema} CASCADE")
    rate = re.search(r"^tps = ([\d.]+)", ran.stdout, re.MULTILINE)
    if ran.returncode or rate is None:
        raise Trouble(f"pgbench failed: {last_line(ran.stderr)}")
    return float(rate[1])


def _libpq_environment() -> dict[str, str]:
    """The password stays off the command line, where other users could read it."""
    info = connection.connection.info
    named = {
        "HOST": info.host,
        "PORT": info.port,
        "USER": info.user,
        "PASSWORD": info.password,
        "DATABASE": info.dbname,
    }
    return {**os.environ, **{f"PG{name}": str(value) for name, value in named.items()}}
