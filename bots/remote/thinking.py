"""Asks the bot's function for moves, one at a time and on one thread, so that it need not be safe for threads."""

import time
from concurrent.futures import Future
from queue import SimpleQueue
from random import Random
from typing import cast

import msgspec
from okeyclient import shapes

from bots.arena.answers import MalformedMove, well_formed
from bots.arena.entrants import Bot
from games.engine.moves import Move
from games.engine.sight import Sight


class Fault(Exception):
    """What the function did in place of a legal move. If it raised, that is the cause."""


def shape_of(move: Move) -> shapes.Move:
    return cast("shapes.Move", {"type": move.TYPE, **msgspec.to_builtins(move)})


class Thinker:
    def __init__(self) -> None:
        self._questions: SimpleQueue[tuple[Future[shapes.Move], Bot, Sight, Random] | None] = SimpleQueue()
        self._busy_since: float | None = None

    @property
    def busy_seconds(self) -> float:
        """How long the present call has taken, or 0 if there is none."""
        since = self._busy_since
        return 0 if since is None else time.monotonic() - since

    def ask(self, bot: Bot, sight: Sight, rng: Random, seconds: float) -> shapes.Move:
        """From any other thread. An answer that comes too late is dropped."""
        answer: Future[shapes.Move] = Future()
        self._questions.put((answer, bot, sight, rng))
        try:
            return answer.result(seconds)
        except TimeoutError:
            busy = ", being busy with an earlier move" if answer.cancel() else ""
            raise Fault(f"gave no move in {seconds:.1f} s{busy}") from None

    def serve(self) -> None:
        """Answers until `close`."""
        while question := self._questions.get():
            answer, bot, sight, rng = question
            if answer.set_running_or_notify_cancel():
                self._busy_since = time.monotonic()
                try:
                    answer.set_result(_move_of(bot, sight, rng))
                except Fault as fault:
                    answer.set_exception(fault)
                finally:
                    self._busy_since = None

    def close(self) -> None:
        self._questions.put(None)


def _move_of(bot: Bot, sight: Sight, rng: Random) -> shapes.Move:
    try:
        answer = bot(sight, rng)
    except (Exception, SystemExit) as error:
        # Its author wants to see their own frames, and not this one.
        own = error.with_traceback(error.__traceback__ and error.__traceback__.tb_next)
        raise Fault(f"raised {error!r:.200}") from own
    try:
        return shape_of(well_formed(answer))
    except MalformedMove as error:
        raise Fault(error.deed) from None
