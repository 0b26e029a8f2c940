import django.test
import pytest
from django.db import OperationalError

from games.engine.tiles import FULL_SET
from games.models import EventRow, Game, JoinCode, Receipt
from tests.client import ok, refused

BAD_BODIES = {
    "cut short": (b'{"variant": "cla', "body", "Unterminated string"),
    "not JSON": (b"variant=classic", "body", "line 1 column 1"),
    "not UTF-8": (b'{"variant": "\xfd"}', "body", "UTF-8"),
    "a list": (b"[]", "body", "object"),
    "a bare string": (b'"\\ud800"', "body", "object"),
    "null": (b"null", "body", "object"),
    "NaN": (b'{"break_seconds": NaN}', "break_seconds", "float"),
    "a huge number": (b'{"break_seconds": 1e999}', "break_seconds", "<= 3600"),
    "a long number": (b'{"bot_delay_ms": %s}' % (b"9" * 5000), "body", "too long"),
    "a NUL": (b'{"variant": "a\\u0000"}', "variant", "NUL"),
    "a NUL in a key": (b'{"rules": {"a\\u0000": 1}}', "rules", "NUL"),
    "a lone surrogate": (b'{"variant": "\\ud800 and more"}', "variant", "surrogate"),
    "a lone surrogate at the end": (b'{"variant": "\\ud800"}', "variant", "surrogate"),
    "a lone low surrogate": (b'{"variant": "\\udc00"}', "variant", "surrogate"),
    "a lone surrogate in a key": (b'{"\\udc00": 1}', "body", "surrogate"),
    "deep": (b'{"rules": %s}' % (b"[" * 20 + b"]" * 20), "rules", "nested"),
    "very deep": (b"[" * 200_000, "body", "nested"),
    "an unknown field": ({"varient": "classic"}, "varient", "unknown field"),
    "a wrong type": ({"autostart": "yes"}, "autostart", "bool"),
    "true as a number": ({"first_dealer": True}, "first_dealer", "int"),
    "out of range": ({"turn_seconds": 0}, "turn_seconds", ">= 1"),
    "an unknown variant": ({"variant": "rummy"}, "variant", "rummy"),
    "an unknown option": ({"rules": {"warp": True}}, "rules", "warp"),
    "an option out of range": ({"rules": {"start_score": 0}}, "rules", "start_score"),
    "an option of another engine": ({"variant": "101", "rules": {"wrap": True}}, "rules", "wrap"),
    "three seats": ({"seats": ["me", "open", "open"]}, "seats", "length"),
    "two of me": ({"seats": ["me", "me", "open", "open"]}, "seats", "one seat"),
    "an unknown bot": ({"seats": ["me", "bot:genius", "open", "open"]}, "seats", "bot:genius"),
    "an unknown player": ({"seats": ["me", "player:nobody", "open", "open"]}, "seats", "nobody"),
    "a short deck": ({"decks": [FULL_SET[1:]]}, "decks", "1 of Y1"),
    "an unknown tile in a deck": ({"decks": [FULL_SET, "R5 R14"]}, "decks", "Deck 2: 'R14'"),
}


@pytest.mark.parametrize(("body", "field", "cause"), BAD_BODIES.values(), ids=BAD_BODIES)
def test_a_bad_body_is_refused_by_its_cause_and_stores_nothing(ayla, body, field, cause):
    problem = refused(ayla.send("POST", "/games", body, {"Idempotency-Key": "k"}), 400, "invalid")
    assert cause in problem["detail"]
    assert problem["errors"][field] == [problem["detail"]]
    assert not any(model.objects.exists() for model in (Game, EventRow, JoinCode, Receipt))


def test_a_huge_body_is_too_large(ayla):
    refused(ayla.post("/games", b" " * (512 * 1024 + 1)), 413, "too_large")


@pytest.mark.parametrize("body", [b"", b" \r\n", b"\xef\xbb\xbf{}", b'{\r\n"variant": " CLASSIC "\r\n}\r\n'])
def test_a_body_as_an_editor_saves_it_is_read(ayla, body):
    assert ok(ayla.post("/games", body), 201)["variant"] == "classic"


@pytest.mark.parametrize(
    "query",
    [{"aftr": 1}, {"after": "x"}, {"after": -1}, {"after": 2**31}, {"wait": 31}, {"wait": "nan"}, {"after": [1, 2]}],
)
def test_a_bad_query_is_refused_by_name(ayla, query):
    problem = refused(ayla.get(f"/games/{ayla.new_game()}/events", **query), 400, "invalid")
    assert list(problem["errors"]) == list(query)


@pytest.mark.parametrize("query", [{"player": "a\0"}, {"cursor": "nonsense"}, {"cursor": "ş"}, {"status": "over"}])
def test_a_bad_filter_is_refused(nobody, query):
    refused(nobody.get("/games", **query), 400, "invalid")


def test_blank_filters_mean_none(nobody):
    assert ok(nobody.get("/games", status="", variant="", player="")) == {"results": [], "next": None}


@pytest.mark.parametrize("path", ["/nothing", "/games/x", "/games/%00aaaaaaaaaaa", "/games/aaaaaaaaaaaaaaaa"])
def test_an_unknown_address_is_a_problem_document(nobody, path):
    refused(nobody.get(path), 404, "not_found")


def test_a_wrong_method_says_which_are_allowed(nobody):
    response = nobody.send("PUT", "/variants")
    refused(response, 405, "method_not_allowed")
    assert response["Allow"] == "GET, HEAD"


def test_a_trailing_slash_is_tolerated_and_not_redirected(ayla):
    ok(ayla.post("/games/"), 201)


def test_the_answer_is_json_whatever_is_accepted(nobody):
    assert ok(nobody.send("GET", "/variants", headers={"Accept": "text/html"}))["results"]


def test_an_unknown_host_is_refused_except_by_the_probes(db):
    client = django.test.Client(headers={"Host": "elsewhere.example"})
    assert "OKEY_ALLOWED_HOSTS" in refused(client.get("/api/v1/variants"), 400, "invalid")["detail"]
    assert client.get("/healthz").status_code == 200


def test_a_database_that_is_down_is_a_503(ayla, monkeypatch):
    def down(*_):
        raise OperationalError

    monkeypatch.setattr("players.tokens.query", down)
    response = ayla.get("/me")
    refused(response, 503, "unavailable")
    assert response["Retry-After"] == "1"
