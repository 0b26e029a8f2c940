"""Runs a request through Django in one visit to a thread.

Django's own ASGI handler changes thread at every middleware, and a WSGI bridge at every read and write. Either costs
about as much as the move itself.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse, HttpResponseBase

from okeyserver.http.problems import invalid
from okeyserver.infra.database import drop_dead_connection
from okeyserver.sentences import Sentence


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes = b""


class ThreadedDjango(BaseHandler):
    """A lane has few threads, since each further one fights the others for the interpreter.

    With six, the urgent lane does a third less work than with two.
    """

    def __init__(self) -> None:
        self.lanes = {
            "urgent": ThreadPoolExecutor(settings.OKEY_PLAY_THREADS, "urgent"),
            "ordinary": ThreadPoolExecutor(settings.OKEY_WEB_THREADS, "ordinary"),
        }
        self.load_middleware()

    def answer(self, scope: dict[str, Any], body: IO[bytes]) -> asyncio.Future[Answer]:
        """The whole answer at once, so that a slow reader holds no thread."""
        threads = self.lanes[scope["okey.lane"]]
        return asyncio.get_running_loop().run_in_executor(threads, self._answer, scope, body)

    def _answer(self, scope: dict[str, Any], body: IO[bytes]) -> Answer:
        # This is all that Django's request signals would do here, and it costs less.
        drop_dead_connection()
        response = self._respond(scope, body)
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        headers = [(name.lower().encode(), value.encode("latin-1")) for name, value in (*response.items(), *cookies)]
        if isinstance(response, HttpResponse):
            return Answer(response.status_code, headers, response.content)
        with closing(response):
            return Answer(response.status_code, headers, b"".join(response))

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        try:
            request = ASGIRequest(scope, body)
        except (LookupError, ValueError):
            problem = invalid("Content-Type", Sentence("The Content-Type header names an unknown encoding."))
            return problem.response_in(dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1"))
        return self.get_response(request)
