"""One JSON object a line, on standard error. Nothing logs a header, a query string, a body or a local variable."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime
from logging import Formatter, Handler, LogRecord
from typing import Any

from okeyserver.infra.outlet import Outlet

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Only these of a record's extras are written, since Django and Celery attach whole requests and tasks.
_EXTRAS = ("method", "path", "status", "ms", "game", "seq", "dropped")
_encode = json.JSONEncoder(default=str).encode


class _JsonLine(Formatter):
    def format(self, record: LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage(),
            "request_id": request_id.get(),
            **{name: vars(record)[name] for name in _EXTRAS if name in vars(record)},
            "exception": record.exc_info and self.formatException(record.exc_info),
        }
        return _encode({name: value for name, value in line.items() if value is not None})


def loss_line(dropped: int) -> bytes:
    about = {"name": __name__, "levelname": "WARNING", "msg": "Log lines were dropped.", "dropped": dropped}
    return f"{_JsonLine().format(logging.makeLogRecord(about))}\n".encode()


STDERR = Outlet(2, loss_line)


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
