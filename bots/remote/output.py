"""The runner's lines: one for each thing that happens, and never the token."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import TextIO

from okeyclient.shapes import PlayerName

OUTAGE_REMINDER_SECONDS = 60

log = logging.getLogger("bots.remote")


def name_of(player: PlayerName) -> str:
    return player["username"] or f"{player['name']} (guest)"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class _Lines(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def formatMessage(self, record: logging.LogRecord) -> str:
        """Names and refusals come from elsewhere, and must neither break a line nor steer the terminal."""
        return "".join(letter if letter.isprintable() else " " for letter in super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


class Outage(logging.Filter):
    """The library warns of every retry on every thread. One line now and then says as much."""

    _told_at = -inf

    def filter(self, record: logging.LogRecord) -> bool:
        if due := time.monotonic() > self._told_at + OUTAGE_REMINDER_SECONDS:
            self._told_at = time.monotonic()
        return due

    def end(self) -> None:
        if self._told_at != -inf:
            self._told_at = -inf
            log.info("The server answers again.")


@contextmanager
def lines_to(stream: TextIO, token: str) -> Iterator[Outage]:
    handler, outage, library = logging.StreamHandler(stream), Outage(), logging.getLogger("okeyclient")
    handler.setFormatter(_Lines(token))
    for logger, level in ((log, logging.INFO), (library, logging.WARNING)):
        logger.handlers, logger.propagate = [handler], False
        logger.setLevel(level)
    library.addFilter(outage)
    try:
        yield outage
    finally:
        library.removeFilter(outage)
        for logger in (log, library):
            logger.handlers, logger.propagate = [], True
