"""Runs a request through Django in one go.

Django's own ASGI handler changes thread at every middleware, and a WSGI bridge at every read and write. Either costs
about as much as the request itself.
"""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpHeaders

from okeyserver.http import shortcut
from okeyserver.http.problems import invalid
from okeyserver.http.visits import Answer, Visit, answer_of
from okeyserver.infra.database import drop_dead_connection
from okeyserver.infra.thread_stack import ThreadStack
from okeyserver.sentences import Sentence


class _Request(ASGIRequest):
    @property
    def headers(self) -> "_Headers":  # type: ignore[override]
        return _Headers(self.META)


class _Headers(Mapping[str, str]):
    """Django's own copies and renames every header, though a request is asked for one or two."""

    def __init__(self, meta: Mapping[str, str]) -> None:
        self._meta = meta

    def __getitem__(self, name: str) -> str:
        return self._meta[HttpHeaders.to_wsgi_name(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(HttpHeaders(self._meta))

    def __len__(self) -> int:
        return len(HttpHeaders(self._meta))


@cache
def django_handler() -> BaseHandler:
    handler = BaseHandler()
    handler.load_middleware()
    return handler


def on_threads(count: int, name: str) -> Callable[[Visit], asyncio.Future[Answer]]:
    threads = ThreadStack(count, name)
    return lambda visit: threads.run(partial(answer_with_database, visit))


def answer_with_database(visit: Visit) -> Answer:
    # This is all that Django's request signals would do here, and it costs less.
    drop_dead_connection()
    return answer(visit)


def answer(visit: Visit) -> Answer:
    """The whole answer at once, so that a slow reader holds no thread."""
    try:
        request = _Request(visit.scope, visit.body)
    except (LookupError, ValueError):
        problem = invalid("Content-Type", Sentence("The Content-Type header names an unknown encoding."))
        return answer_of(problem.response_in(visit.header(b"accept-language")))
    request.visit = visit  # type: ignore[attr-defined]
    return shortcut.answer(request) or answer_of(django_handler().get_response(request))
