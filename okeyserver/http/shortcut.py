"""The API's way past the middleware that only adds headers, which are the same for nearly all of its answers."""

from functools import lru_cache
from io import BytesIO
from typing import cast

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponse
from django.middleware.security import SecurityMiddleware

from okeyserver.http.answers import no_content
from okeyserver.http.endpoints import plain_path
from okeyserver.http.middleware import API, Conventions, Respond, observe, straight_to_view
from okeyserver.http.visits import Answer, answer_of

# A longer one is no site's, and would be kept in the cache.
MAX_ORIGIN = 300

_respond = observe(cast("Respond", convert_exception_to_response(Conventions(straight_to_view))))


def answer(request: HttpRequest) -> Answer | None:
    """None if it must take the long way, where the middleware may answer by itself."""
    if not plain_path(request.path_info).startswith(API) or request.method == "OPTIONS":
        return None
    secure, origin = request.is_secure(), request.META.get("HTTP_ORIGIN", "")
    if (settings.SECURE_SSL_REDIRECT and not secure) or len(origin) > MAX_ORIGIN:
        return None
    response, (names, usual) = _respond(request), _usual_headers(secure, origin)
    if not names.isdisjoint(map(str.lower, response.headers)):
        # The middleware knows which of the two wins, or how they are joined.
        return answer_of(_with_headers(request, response))
    made = answer_of(response)
    made.headers.extend(usual)
    return made


@lru_cache(maxsize=256)
def _usual_headers(secure: bool, origin: str) -> tuple[set[str], list[tuple[bytes, bytes]]]:
    """What the middleware adds to an answer that has no headers: their names, and themselves."""
    scope = {"method": "GET", "path": API, "scheme": "https" if secure else "http"}
    request = ASGIRequest(scope | {"headers": [(b"origin", origin.encode("latin-1"))]}, BytesIO())
    headers = answer_of(_with_headers(request, no_content())).headers
    return {name.decode() for name, _ in headers}, headers


def _with_headers(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    return cast("HttpResponse", SecurityMiddleware(CorsMiddleware(lambda _: response))(request))
