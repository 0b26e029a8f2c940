"""Spreads a contest over the cores."""

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar

from bots.arena.duel import Contest, Tally, duel
from bots.arena.entrants import ArenaError, find_bot

T = TypeVar("T")
_DECKS_A_TASK = 5


def tallies(contest: Contest, decks: int, jobs: int) -> Iterator[Tally]:
    return by_deck(duel, contest, decks, jobs)


def by_deck(play: Callable[[Contest, int], T], contest: Contest, decks: int, jobs: int) -> Iterator[T]:
    """One for each deck, in order: the result does not depend on `jobs`."""
    for name in (contest.challenger, contest.field):
        find_bot(name, contest.rules)
    if jobs == 1:
        yield from map(partial(play, contest), range(decks))
        return
    with ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_DFL)) as pool:
        try:
            yield from pool.map(partial(play, contest), range(decks), chunksize=_DECKS_A_TASK)
        except BrokenProcessPool:
            raise ArenaError("A bot ended its process.") from None
