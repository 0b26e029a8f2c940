"""One JSON object a line, on standard error. Nothing logs a header, a query string, a body or a local variable."""

from logging import LogRecord
from typing import Any

import structlog


def _is_news(record: LogRecord) -> bool:
    """Every answer has its own line already, so Django's second line counts only with a traceback."""
    return record.name != "django.request" or bool(record.exc_info)


def logging_config(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "json": {
                "()": structlog.stdlib.ProcessorFormatter,
                "foreign_pre_chain": [
                    structlog.processors.TimeStamper(fmt="iso", key="at"),
                    structlog.stdlib.add_log_level,
                    structlog.stdlib.add_logger_name,
                    structlog.contextvars.merge_contextvars,
                    structlog.stdlib.ExtraAdder(allow=("method", "path", "status", "ms", "game", "seq")),
                    structlog.processors.format_exc_info,
                ],
                "processor": structlog.processors.JSONRenderer(),
            }
        },
        "filters": {"news": {"()": "django.utils.log.CallbackFilter", "callback": _is_news}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "filters": ["news"]}},
        "root": {"handlers": ["stderr"], "level": level},
        "loggers": {
            "django": {"handlers": [], "level": "ERROR"},
            "celery": {"level": "WARNING"},
            "kombu": {"level": "WARNING"},
        },
    }
