"""The answers to requests that never reach Django."""

import logging
import time
from collections import Counter
from functools import lru_cache

from django.conf import settings

from okeyserver.http.middleware import id_for
from okeyserver.http.problems import Problem
from okeyserver.http.visits import Answer, Visit, answer_of
from okeyserver.sentences import Sentence

_PROBLEMS = {
    "too_many": Problem(
        "rate_limited", Sentence("Too many of your requests are waiting. Send fewer at once.", name="waiting_requests")
    ),
    "busy": Problem("unavailable", Sentence("The server is too busy. Try again in a moment.")),
    "too_slow": Problem("unavailable", Sentence("The server did not finish in time. Try again in a moment.")),
}

log = logging.getLogger(__name__)


class Refusals:
    """Logs one line a second at most, with the counts since the last."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._next_line = 0.0

    def refuse(self, visit: Visit, why: str) -> Answer:
        self.count(why)
        status, headers, body = answer_for(why, language_of(visit))
        return Answer(status, [*headers, (b"x-request-id", id_for(visit.header(b"x-request-id")).encode())], body)

    def count(self, why: str, times: int = 1) -> None:
        self._counts[why] += times
        if self._next_line <= time.monotonic():
            log.warning("Requests turned away: %s.", ", ".join(f"{why} {count}" for why, count in self._counts.items()))
            self._counts, self._next_line = Counter(), time.monotonic() + 1


def language_of(visit: Visit) -> str:
    return visit.header(b"accept-language")[:100]


@lru_cache(maxsize=256)
def answer_for(why: str, accept_language: str) -> Answer:
    """All of it but the request's id."""
    response = _PROBLEMS[why].response_in(accept_language)
    response["Content-Length"] = len(response.content)
    response["Access-Control-Allow-Origin"] = "*"
    response["Access-Control-Expose-Headers"] = ", ".join(settings.CORS_EXPOSE_HEADERS)
    return answer_of(response)
