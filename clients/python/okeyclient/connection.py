"""The one place that talks to the server: timeouts, retries, tokens and streams that resume."""

from __future__ import annotations

import json
import logging
import random
import re
import secrets
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from http.client import HTTPResponse
from threading import Lock
from typing import Any
from urllib.parse import quote, urlencode
from urllib.request import Request

from .exchange import exchange, network
from .exports import ExportedGame, games_in
from .problem import Problem, offline
from .streams import Place, events_in

RETRY_SECONDS = (0.4, 1, 2, 4)
LONGEST_REST_SECONDS = 25
# A server that is only slow gets longer at each try.
TIMEOUT_FACTORS = (1, 2, 4)
# The server gives up on a part of a download before this.
DOWNLOAD_SILENCE_SECONDS = 60
# Here a 401 is about what was typed, and not about the token.
BY_PASSWORD = ("/auth/login", "/auth/recover")

log = logging.getLogger("okeyclient")


class Connection:
    """Threads may share one."""

    def __init__(
        self,
        server: str,
        token: str | None = None,
        *,
        refresh: Callable[[], str | None] | None = None,
        language: str = "en",
        patience: float = 25,
        timeout: float = 5,
        silence: float = 12,
    ) -> None:
        """`refresh` gives a new token when the old one is refused. `language` is that of refusals.

        A request goes on trying for `patience` seconds, and its first try may be silent for `timeout`. A stream may be
        silent for `silence`; the server pings one after five seconds.
        """
        self.server = server.strip().rstrip("/").removesuffix("/api/v1")
        if not self.server.lower().startswith(("http://", "https://")):
            raise ValueError(f"The server's address must start with http:// or https://, which {server!r} does not.")
        self.token = token and token.strip()
        self.language = language
        self.patience = patience
        self.timeout = timeout
        self.silence = silence
        self._refresh = refresh
        self._refreshing = Lock()
        self._given_up: str | None = None

    def get(self, path: str, **query: object) -> Any:
        return self.call("GET", path, query=query)

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        query: Mapping[str, object] | None = None,
        once: bool = False,
        repeatable: bool = False,
        patience: float | None = None,
        timeout: float | None = None,
    ) -> Any:
        """The answer's JSON, a file's bytes, or None. `path` is under /api/v1, and `body` is JSON or a file's bytes.

        A POST is tried again only if it is `repeatable`, or is sent `once`: under an Idempotency-Key.
        """
        method = method.upper()
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        request = Request(self._address(path, query), data, {"Content-Type": "application/json"}, method=method)
        if once:
            request.add_header("Idempotency-Key", secrets.token_hex(16))
        give_up_at = time.monotonic() + (self.patience if patience is None else patience)
        long_poll = int(wait[1]) if (wait := re.search(r"[?&]wait=(\d+)", request.full_url)) else 0
        tries = 0
        while True:
            try:
                silence = timeout or self.timeout * _step(TIMEOUT_FACTORS, tries) + long_poll
                with self._send(path, request, silence) as response:
                    return _body_of(response)
            except Problem as problem:
                problem.repeated = tries > 0
                safe = once or repeatable or method != "POST"
                if not (problem.passing and safe) or time.monotonic() >= give_up_at:
                    raise
                _rest(tries, problem)
                tries += 1

    def stream(
        self,
        path: str,
        after: int | None = None,
        *,
        query: Mapping[str, object] | None = None,
        extras: Mapping[str, Callable[[Any], object]] | None = None,
    ) -> Generator[Any, None, None]:
        """Each event once and in order, through every outage. It raises the Problem that ends it for good.

        `extras` asks for named events, such as `chat`, and gives each name the function that hears them.
        """
        place, listeners, tries = Place(after), extras or {}, 0
        asked = ",".join(dict.fromkeys(["ping", *listeners]))
        while True:
            request = Request(self._address(path, {**(query or {}), **place.resume(), "with": asked}))
            failure, news, listening = offline("The stream was closed."), False, False
            try:
                with self._send(path, request, self.silence) as response:
                    if response.status == 204:
                        return
                    for name, data in events_in(response):
                        tries = 0
                        if not place.advance(name, data):
                            continue
                        news, listening = news or name != "ping", True
                        if name == "message":
                            yield data
                        elif name in listeners:
                            listeners[name](data)
                        listening = False
                # The server closes a stream when its game or its token ends. The next answer says which.
                if news:
                    continue
            except Problem as problem:
                if listening or not (problem.passing or problem.status >= 500 or problem.code == "rate_limited"):
                    raise
                failure = problem
            _rest(tries, failure)
            tries += 1

    def _download(self, path: str, query: dict[str, object]) -> Generator[ExportedGame, None, None]:
        """Patience counts from the first failure since the last game."""
        tries, give_up_at = 0, 0.0
        while True:
            try:
                with self._send(path, Request(self._address(path, query)), DOWNLOAD_SILENCE_SECONDS) as response:
                    for game in games_in(response):
                        tries, query["cursor"] = 0, game.cursor
                        yield game
                return
            except Problem as problem:
                give_up_at = give_up_at if tries else time.monotonic() + self.patience
                if not problem.passing or time.monotonic() >= give_up_at:
                    raise
                _rest(tries, problem)
                tries += 1

    def _address(self, path: str, query: Mapping[str, object] | None) -> str:
        given = {
            name: json.dumps(value) if isinstance(value, bool) else value
            for name, value in (query or {}).items()
            if value is not None
        }
        # A page's `next` is a whole address. It is read from this server, whatever host it names.
        route = quote(path.split("/api/v1/", 1)[-1].lstrip("/"), safe="%/?&=+:,")
        address = f"{self.server}/api/v1/{route}"
        return f"{address}{'&' if '?' in path else '?'}{urlencode(given)}" if given else address

    def _send(self, path: str, request: Request, silence: float) -> HTTPResponse:
        """One try, and another at once if the token was refused and there is a new one."""
        token = self.token
        try:
            return exchange(self._signed(request, token), silence)
        except Problem as problem:
            of_token = token and problem.code == "unauthenticated" and path not in BY_PASSWORD
            if not (of_token and (successor := self._successor_of(token))):
                raise
        return exchange(self._signed(request, successor), silence)

    def _signed(self, request: Request, token: str | None) -> Request:
        headers = {**request.headers, "Accept-Language": self.language, "User-Agent": "okeyclient"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        return Request(request.full_url, request.data, headers, method=request.get_method())

    def _successor_of(self, token: str | None) -> str | None:
        """All who find a token expired share one refresh, since a refresh token is good only once."""
        with self._refreshing:
            if self.token == token != self._given_up and self._refresh:
                try:
                    successor = self._refresh()
                except Exception as error:
                    raise offline(f"The token was not refreshed: {error!r}") from error
                if successor:
                    self.token = successor
                else:
                    self._given_up = token
            return None if self.token == token else self.token


def _body_of(response: HTTPResponse) -> Any:
    with network():
        content = response.read()
        return json.loads(content) if response.headers.get_content_type() == "application/json" else content or None


def _step(steps: Sequence[float], tries: int) -> float:
    return steps[min(tries, len(steps) - 1)]


def _rest(tries: int, problem: Problem) -> None:
    """Waits a little longer at random, so that a server which comes back is not met by everyone at once."""
    seconds = max(_step(RETRY_SECONDS, tries), min(problem.retry_after, LONGEST_REST_SECONDS))
    # A blip is not worth a line on anyone's terminal.
    log.log(logging.WARNING if tries >= 2 else logging.INFO, "%s Trying again.", problem)
    time.sleep(seconds * random.uniform(1, 1.25))
