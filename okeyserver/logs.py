"""One JSON object a line, on standard error. Nothing logs a header, a query string, a body or a local variable."""

import json
import logging
import time
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime
from logging import Formatter, Handler, Logger, LogRecord
from typing import Any

from okeyserver.infra.outlet import Outlet

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Only these of a record's extras are written, since Django and Celery attach whole requests and tasks.
_EXTRAS = ("game", "seq")
_encode = json.JSONEncoder(default=str).encode


def _line(at: float, level: int, logger: str, event: str, fields: Mapping[str, object]) -> str:
    line = {
        "at": datetime.fromtimestamp(at, UTC).isoformat(),
        "level": logging.getLevelName(level).lower(),
        "logger": logger,
        "event": event,
        "request_id": request_id.get(),
        **fields,
    }
    return _encode({name: value for name, value in line.items() if value is not None})


class _JsonLine(Formatter):
    def format(self, record: LogRecord) -> str:
        fields = {name: vars(record).get(name) for name in _EXTRAS}
        fields["exception"] = record.exc_info and self.formatException(record.exc_info)
        return _line(record.created, record.levelno, record.name, record.getMessage(), fields)


def loss_line(dropped: int) -> bytes:
    line = _line(time.time(), logging.WARNING, __name__, "Log lines were dropped.", {"dropped": dropped})
    return f"{line}\n".encode()


STDERR = Outlet(2, loss_line)


def write_line(log: Logger, level: int, event: str, fields: Mapping[str, object]) -> None:
    """The line that `log.log` would write, at half the cost. It is for the one that every request has."""
    if log.isEnabledFor(level):
        STDERR.write(f"{_line(time.time(), level, log.name, event, fields)}\n".encode())


class _ToStderr(Handler):
    def emit(self, record: LogRecord) -> None:
        try:
            STDERR.write(f"{self.format(record)}\n".encode())
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        STDERR.flush()


def _is_news(record: LogRecord) -> bool:
    """Every answer has its own line already, so Django's second line counts only with a traceback."""
    return record.name != "django.request" or bool(record.exc_info)


def _handler() -> Handler:
    # Python would print a warning straight to standard error, and wait there.
    logging.captureWarnings(True)
    # No line shows any of these, and finding them is half of what a line costs.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    return _ToStderr()


def logging_config(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": _JsonLine}},
        "filters": {"news": {"()": "django.utils.log.CallbackFilter", "callback": _is_news}},
        "handlers": {"stderr": {"()": _handler, "formatter": "json", "filters": ["news"]}},
        "root": {"handlers": ["stderr"], "level": level},
        "loggers": {
            "django": {"handlers": [], "level": "ERROR"},
            "celery": {"level": "WARNING"},
            "kombu": {"level": "WARNING"},
            # Below this level they write out codes, tokens and webhooks' addresses.
            **{name: {"level": "WARNING"} for name in ("httpcore", "httpx", "oauthlib")},
        },
    }
