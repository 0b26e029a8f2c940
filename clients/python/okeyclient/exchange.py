"""One try at a request. A network that has died often says nothing, so silence counts as failure."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse, InvalidURL
from typing import Any
from urllib.request import HTTPErrorProcessor, Request, build_opener

from .problem import Problem, offline


class _AsAnswered(HTTPErrorProcessor):
    """Left to itself, urllib follows a redirect by turning a POST into a GET, and takes the token along."""

    def http_response(self, request: Request, response: Any) -> Any:
        return response

    https_response = http_response


# What a proxy says that will not pass.
PROXY_CODES = {301: "moved", 308: "moved", 413: "too_large"}
_OPENER = build_opener(_AsAnswered)


def exchange(request: Request, silence: float) -> HTTPResponse:
    """Returns when a good answer begins. Read its body inside `network`."""
    with network():
        response: HTTPResponse = _OPENER.open(request, timeout=silence)
        # The API never answers with a web page. A hotel's network that wants a login does.
        if response.status // 100 == 2 and response.headers.get_content_type() != "text/html":
            return response
        with response:
            raise _problem_in(response)


@contextmanager
def network() -> Iterator[None]:
    try:
        yield
    except InvalidURL:
        raise
    # JSON that does not parse was cut short on the way, perhaps inside a letter.
    except (OSError, HTTPException, json.JSONDecodeError, UnicodeDecodeError) as error:
        raise offline(f"The server cannot be reached: {getattr(error, 'reason', error)}.") from error


def _problem_in(response: HTTPResponse) -> Problem:
    """The refusal in an answer. Anything else comes from a proxy on the way."""
    status, headers = response.status, response.headers
    document = json.load(response) if headers.get_content_type() == "application/problem+json" else {}
    if "code" not in document:
        code, elsewhere = PROXY_CODES.get(status, "unavailable"), headers.get("Location")
        detail = f"The answer was {status}{f', which points to {elsewhere}' if elsewhere else ''}."
        document = {"code": code, "status": status, "detail": detail, "facts": {"proxy": True}}
    wait = headers.get("Retry-After", "")
    return Problem(document, int(wait) if wait.isdecimal() else 0)
