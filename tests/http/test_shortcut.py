"""The API's way past the middleware, beside the long way through it."""

import gc
from io import BytesIO

import pytest

from games.store import states
from okeyserver.http import shortcut, threads
from okeyserver.http.endpoints import route_at
from okeyserver.http.visits import Visit

ASKS = [
    ("GET", "/api/v1/me"),
    ("HEAD", "/api/v1/me"),
    ("GET", "/api/v1/me/"),
    ("PUT", "/api/v1/me"),
    ("OPTIONS", "/api/v1/me"),
    ("GET", "/api/v1/games/abcdefgh"),
    ("POST", "/api/v1/games/abcdefgh/moves"),
    ("GET", "/api/v1/nothing"),
    ("GET", "/api/v1/"),
    ("GET", "/healthz"),
]
CALLERS = [
    {},
    {"origin": "https://club.example"},
    {"origin": "https://club.example", "access-control-request-method": "POST"},
    {"origin": "http://[not an address"},
    {"origin": f"https://{'ç' * 400}.example"},
    {"host": "unknown.example"},
    {"x-forwarded-proto": "https"},
    {"x-forwarded-proto": "https", "origin": "null", "accept-language": "tr"},
]


def answer(client, method, path, headers=()):
    sent = {
        "host": "testserver",
        "x-request-id": "the-same",
        "authorization": f"Bearer {client.token}",
        **dict(headers),
    }
    scope = {"method": method, "path": path, "headers": [(name.encode(), sent[name].encode()) for name in sent]}
    status, headers, body = threads.answer(Visit(scope, route_at(path), body=BytesIO()))
    return status, sorted(headers), body


@pytest.fixture(autouse=True)
def fresh_settings():
    """The middleware reads them once."""
    caches = threads.django_handler, shortcut._usual_headers
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


@pytest.mark.parametrize("https", [False, True])
def test_both_ways_give_the_same_answers(ayla, settings, monkeypatch, https):
    if https:
        settings.SECURE_SSL_REDIRECT, settings.SECURE_HSTS_SECONDS = True, 60
        settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    monkeypatch.setattr(states, "seats_of", lambda _: 1 / 0)
    cases = [(*ask, caller) for ask in ASKS for caller in CALLERS]
    short = [answer(ayla, *case) for case in cases]
    monkeypatch.setattr(shortcut, "answer", lambda _: None)
    assert short == [answer(ayla, *case) for case in cases]
    assert {status for status, _, _ in short} == {200, 400, 404, 405, 500} | ({301} if https else set())


def test_the_api_takes_the_short_way(ayla, monkeypatch):
    monkeypatch.setattr(threads, "django_handler", None)
    assert answer(ayla, "GET", "/api/v1/me", {"origin": "https://club.example"})[0] == 200


def test_a_long_origin_is_not_remembered(ayla):
    answer(ayla, "GET", "/api/v1/me", {"origin": "a" * 60_000})
    assert shortcut._usual_headers.cache_info().currsize == 0


def test_a_request_is_freed_without_the_garbage_collector(ayla):
    path = f"/api/v1/games/{ayla.new_game()}"

    def alive():
        return sum(type(each) is Visit for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = alive()
        assert answer(ayla, "GET", path)[0] == 200
        assert alive() == before
    finally:
        gc.enable()
