"""Refusals carry their facts, and speak the caller's language."""

import django.test
import pytest

from games.engine.tiles import FULL_SET
from okeyserver.http.languages import negotiate
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import REQUESTS
from okeyserver.sentences import Sentence
from tests.api.test_bad_input import BAD_BODIES
from tests.client import ok, refused

TURKISH = {"Accept-Language": "tr"}


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("tr", "tr"),
        ("TR-tr", "tr"),
        ("tr-TR,tr;q=0.9,en;q=0.8", "tr"),
        ("de,tr;q=0.5", "tr"),
        ("en;q=0.2,tr", "tr"),
        ("en-GB,tr;q=0.9", "en"),
        ("tr;q=0", "en"),
        ("*,tr;q=0.5", "en"),
        ("de", "en"),
        ("", "en"),
        (";;q=?", "en"),
    ],
)
def test_the_language_is_negotiated(nobody, header, language):
    response = nobody.send("GET", "/me", headers={"Accept-Language": header})
    assert refused(response, 401, "unauthenticated")["title"] == {"en": "Unauthorized", "tr": "Giriş Gerekli"}[language]
    assert response["Content-Language"] == language
    assert "Accept-Language" in response["Vary"]


@pytest.mark.parametrize(("body", "field"), [case[:2] for case in BAD_BODIES.values()], ids=BAD_BODIES)
def test_only_the_words_change_with_the_language(ayla, body, field):
    english, turkish = (refused(ayla.send("POST", "/games", body, asked), 400, "invalid") for asked in ({}, TURKISH))
    assert turkish["facts"] == english["facts"]
    assert turkish["errors"] == {field: [turkish["detail"]]} != english["errors"]


@pytest.mark.parametrize(
    ("path", "body", "facts"),
    [
        ("/games", {"turn_seconds": 0}, {"path": "turn_seconds", "expected": "int", "minimum": 1}),
        ("/games", {"autostart": "yes"}, {"path": "autostart", "expected": "bool", "got": "str"}),
        ("/games", {"seats": ["me"]}, {"path": "seats", "expected": "array", "minimum": 4}),
        ("/games", {"visibility": "it's"}, {"path": "visibility", "value": "it's"}),
        ("/games", {"rules": {"start_score": 0}}, {"option": "start_score", "minimum": 1, "maximum": 100}),
        ("/games", {"decks": ["R14"]}, {"deck": 1, "text": "R14"}),
        ("/games", {"decks": [FULL_SET[1:]]}, {"deck": 1, "count": 105, "faults": [{"copies": 1, "tile": "Y1"}]}),
        ("/games/import", b"\n\nnonsense", {"line": 3}),
        ("/auth/guest", {"name": " "}, {"limit": 32}),
        ("/auth/register", {"username": "ayla", "password": "x7!"}, {"minimum": 8}),
    ],
)
def test_the_facts_are_the_values_in_the_sentence(ayla, path, body, facts):
    assert ayla.post(path, body).json()["facts"].items() >= facts.items()


@pytest.mark.parametrize("meld", [{"kind": "run"}, {"kind": "run", "tiles": [], "x": 1}, {"kind": "row", "tiles": []}])
def test_a_nested_mistake_is_filed_under_its_outermost_field(ayla, meld):
    problem = refused(ayla.move(ayla.new_game(), "meld", melds=[meld]), 400, "invalid")
    assert list(problem["errors"]) == ["melds"]
    assert problem["facts"]["path"].startswith("melds[0]")


@pytest.mark.parametrize("text", ["{text} {0} %s", "Not Found"])
def test_what_a_user_typed_is_neither_filled_in_nor_translated(ayla, text):
    problem = ayla.send("POST", "/games", {text: 1}, TURKISH).json()
    assert problem["detail"] == f"İstek geçersiz: `{text}` diye bir alan yok."
    assert problem["facts"] == {"field": text}


def test_numbers_and_lists_are_written_the_turkish_way(ayla):
    problem = ayla.send("POST", "/games", b" " * (512 * 1024 + 1), TURKISH).json()
    assert "524.288 bayt" in problem["detail"]
    assert problem["facts"] == {"limit": 524288}
    assert negotiate("tr").say(Sentence("{a} {b:or}", a=0.5, b=["R1", "R2", "J"])) == "0,5 R1, R2 ya da J"


def test_a_quota_gives_its_name_and_size(monkeypatch):
    monkeypatch.setattr("okeyserver.http.quotas.Quota._add", lambda *_: (REQUESTS.limit + 1, 1))
    with pytest.raises(Problem) as raised:
        REQUESTS.spend("anyone")
    assert raised.value.sentence.facts == {"name": "requests", "limit": 20_000, "seconds": 60}
    assert negotiate("tr").say(raised.value.sentence).endswith("60 saniyede en çok 20.000 istek.")


def test_an_allowance_is_named_as_in_the_list_of_limits(ayla, quotas):
    answers = [ayla.post("/games", {"seats": ["bot:easy"] * 4}) for _ in range(3)]
    facts = refused(answers[-1], 429, "rate_limited")["facts"]
    assert ok(ayla.get("/limits"))["at_once"][facts["name"]] == facts["limit"]


@pytest.mark.parametrize(("method", "path"), [("GET", "/api/v1/no"), ("PUT", "/api/v1/variants"), ("GET", "/metrics")])
def test_refusals_from_outside_a_handler_are_translated(db, method, path):
    assert django.test.Client(headers=TURKISH).generic(method, path)["Content-Language"] == "tr"


def test_the_dashboard_stays_english(nobody):
    nobody.send("GET", "/me", headers=TURKISH)
    assert "Password" in django.test.Client(headers=TURKISH).get("/admin/login/").text


def test_another_origin_may_ask_for_a_language():
    asking = {"Origin": "https://elsewhere.example", "Access-Control-Request-Method": "GET"}
    allowed = django.test.Client().options("/api/v1/me", headers=asking)["Access-Control-Allow-Headers"]
    assert "accept-language" in allowed
