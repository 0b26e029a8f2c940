"""Whatever reads the server's output stops reading, as a pager, a terminal or a log shipper can."""

import os
import re
import subprocess
from contextlib import ExitStack, suppress

import httpx
import pytest

from okeyserver.infra.outlet import MAX_WAITING_BYTES
from okeyserver.local.address import free_port
from tests.e2e.guest import Guest
from tests.e2e.stack import CHECKOUT, OKEYSERVER, Stack, eventually

SETTINGS = {"OKEY_METRICS_TOKEN": "metrics", "OKEY_LOG_LEVEL": "DEBUG"}


class Reader:
    def __init__(self, cleanup):
        self.reading, self.writing = os.pipe()
        cleanup.callback(os.close, self.reading)
        cleanup.callback(os.close, self.writing)
        os.set_blocking(self.reading, False)
        self.cleanup, self.seen = cleanup, b""

    def start(self, *arguments, env):
        output = {"stdout": self.writing, "stderr": self.writing}
        process = subprocess.Popen([*OKEYSERVER, *arguments], env=env, cwd=CHECKOUT, stdin=subprocess.DEVNULL, **output)
        self.cleanup.callback(process.wait)
        self.cleanup.callback(process.kill)
        return process

    def pause(self):
        """Fills the pipe, so that the very next line would have to wait."""
        os.set_blocking(self.writing, False)
        with suppress(BlockingIOError):
            while True:
                os.write(self.writing, b"\n")
        os.set_blocking(self.writing, True)

    def finds(self, pattern):
        with suppress(BlockingIOError):
            self.seen += os.read(self.reading, 1 << 20)
        return re.search(pattern, self.seen)


@pytest.fixture
def reader():
    with ExitStack() as cleanup:
        yield Reader(cleanup)


def overflow_the_log(url):
    """How many lines the metrics say were dropped."""
    with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
        # The log spends 12 bytes on each of these letters.
        for _ in range(MAX_WAITING_BYTES // 2000):
            assert client.get("/api/v1/" + "🀄" * 190).status_code == 404

        def dropped():
            scraped = client.get("/metrics", headers={"Authorization": "Bearer metrics"}).text
            return float(re.search(r"^okey_log_lines_dropped_total (\S+)", scraped, re.MULTILINE)[1])

        return eventually(dropped, what="dropped lines to be counted")


def play(url):
    guest = Guest(url)
    guest.play(guest.new_game(bot_delay_ms=50), until=lambda view: view["seq"] > 20)


def test_up_plays_on_restarts_what_dies_and_stops_when_told(reader):
    stack = Stack(env=SETTINGS)
    reader.cleanup.callback(stack.close)
    stack.process = reader.start("up", "--port", str(stack.port), "--data", stack.data, env=stack.settings)
    eventually(lambda: reader.finds(b"Ctrl-C stops it"), 300, "the server to start")

    reader.pause()
    dropped = overflow_the_log(stack.url)
    stack.kill("worker-1")
    play(stack.url)

    told = eventually(lambda: reader.finds(rb'"Log lines were dropped.", "dropped": (\d+)'), what="word of the loss")
    assert int(told[1]) >= dropped
    reader.pause()
    assert stack.stop() == 0
    assert not stack.processes()


def test_lone_processes_play_on_and_stop_when_told(reader, tmp_path):
    """A worker and a scheduler log little while all is well, so Redis is taken away from them for a moment."""
    with Stack(env=SETTINGS) as stack:
        for name in list(stack.processes()):
            if name not in ("supervisor", "postgres", "redis"):
                stack.switch_off(name)
        port = free_port("127.0.0.1", 0)
        stack.url, env = f"http://127.0.0.1:{port}", stack.env | {"PROMETHEUS_MULTIPROC_DIR": str(tmp_path)}
        reader.pause()
        lone = [reader.start(*command, env=env) for command in (["web", f"--port={port}"], ["worker"], ["scheduler"])]
        stack.wait_until_ready()

        overflow_the_log(stack.url)
        stack.kill("redis")
        play(stack.url)

        eventually(lambda: reader.finds(b"Log lines were dropped"), what="word of the loss")
        eventually(lambda: reader.finds(b'"logger": "celery.worker'), what="the worker's line")
        reader.pause()
        for process in lone:
            process.terminate()
        for process in lone:
            process.wait(30)
