"""Runs a request through Django in one visit to a thread.

Django's own ASGI handler changes thread at every middleware, and a WSGI bridge at every read and write. Either costs
about as much as the move itself.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse, HttpResponseBase

from okeyserver.http.problems import invalid
from okeyserver.infra.database import drop_dead_connection

_PLAY = re.compile(r"/api/v1/games/\w{8,}(/moves|/rack)?/?")


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes = b""


class ThreadedDjango(BaseHandler):
    """Play has threads of its own, so that no import or login keeps a move waiting.

    They are few because each further one fights the others for the interpreter: six make a third fewer moves than two.
    """

    def __init__(self) -> None:
        self.for_play = ThreadPoolExecutor(settings.OKEY_PLAY_THREADS, "play")
        self.for_the_rest = ThreadPoolExecutor(settings.OKEY_WEB_THREADS, "django")
        self.load_middleware()

    def answer(self, scope: dict[str, Any], body: IO[bytes]) -> asyncio.Future[Answer]:
        """The whole answer at once, so that a slow reader holds no thread."""
        threads = self.for_play if _PLAY.fullmatch(scope["path"]) else self.for_the_rest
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
            return invalid("Content-Type", "The Content-Type header names an unknown encoding.").response()
        return self.get_response(request)
