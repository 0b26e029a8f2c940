"""A run's threads, and how they end."""

import signal
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from queue import Empty, Full, Queue
from threading import Event, Thread, get_ident
from typing import TypeVar

from okeyclient import Client, Problem
from okeyclient.shapes import Notice

from bots.remote.lobby import Lobby
from bots.remote.output import Outage, counted, log
from bots.remote.plan import Plan
from bots.remote.seat import Seat
from bots.remote.thinking import Thinker
from bots.remote.trouble import Fatal, raise_if_fatal, wait_out

T = TypeVar("T")

PARTING_SECONDS = 8
# A function that has taken this many times its limit, and a minute, is taken to hang.
HANG_FACTOR = 5
HANG_SECONDS = 60
_WAITING_NOTICES = 1000


class Runner:
    def __init__(self, client: Client, plan: Plan, outage: Outage) -> None:
        self._client, self._plan, self._outage = client, plan, outage
        self._thinker, self._stopping = Thinker(), Event()
        self._lobby = Lobby(client, plan, self._thinker, self._start)
        # None only wakes the lobby.
        self._notices: Queue[Notice | None] = Queue(_WAITING_NOTICES)

    def run(self) -> None:
        """On the main thread, until the plan is done or a signal comes."""
        signal.signal(signal.SIGTERM, self._interrupt)
        for number in (signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:  # nohup, or a job in a script's background
                signal.signal(number, self._interrupt)
        hosting = _in_background(partial(self._host, get_ident()))
        with suppress(KeyboardInterrupt):
            self._thinker.serve()
        self._stopping.set()
        self._wake()
        if not wait([hosting], PARTING_SECONDS).done:
            log.warning("The server does not answer. Any ticket lapses by itself.")
        log.info("Stopped after %s.", counted(self._lobby.played, "game"))
        if hosting.done():
            hosting.result()

    def _interrupt(self, *_: object) -> None:
        # A bare `except` in the bot's function swallows the exception, and the run must end all the same.
        self._thinker.close()
        raise KeyboardInterrupt

    def _host(self, main_thread: int) -> None:
        try:
            self._keep_lobby(_in_background(self._listen))
        except Problem as problem:
            raise_if_fatal(problem)
            raise Fatal(f"The server refused: {problem.detail}") from None
        finally:
            with suppress(Problem, Fatal):
                self._lobby.part()
            self._thinker.close()
            if self._hangs():
                signal.pthread_kill(main_thread, signal.SIGTERM)

    def _keep_lobby(self, listening: Future[None]) -> None:
        notice, begun = None, False
        while not (self._stopping.is_set() or self._lobby.done):
            if listening.done():
                listening.result()
            if self._hangs():
                raise Fatal(f"The bot has not returned from one call in {self._thinker.busy_seconds:.0f} s.")
            try:
                # Until the first notice, the snapshot, it is not known which games the bot has already.
                if begun:
                    self._lobby.tend()
                if not (notice or self._lobby.done):
                    with suppress(Empty):
                        notice = self._notices.get(timeout=1)
                if notice:
                    self._lobby.hear(notice)
                    notice, begun = None, True
            except Problem as problem:
                wait_out(problem, self._stopping)

    def _listen(self) -> None:
        for notice in self._client.stream("/me/stream", extras={"ping": lambda _: self._outage.end()}):
            if self._stopping.is_set():
                return
            self._outage.end()
            if notice["type"] != "your_turn":
                self._notices.put(notice)

    def _start(self, seat: Seat) -> Future[bool]:
        outcome = _in_background(seat.play)
        outcome.add_done_callback(lambda _: self._wake())
        return outcome

    def _wake(self) -> None:
        with suppress(Full):
            self._notices.put_nowait(None)

    def _hangs(self) -> bool:
        return self._thinker.busy_seconds > max(HANG_FACTOR * self._plan.think_seconds, HANG_SECONDS)


def _in_background(work: Callable[[], T]) -> Future[T]:
    """An executor's threads would hold the process open for as long as a stream is."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome
