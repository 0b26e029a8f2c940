"""A client written against a release's OpenAPI schema keeps working."""

import json
from functools import reduce
from operator import getitem

import pytest

from tests.e2e.stack import CHECKOUT
from tests.releases import kept
from tests.releases.schemas import losses

GONE = object()
GAMES = "paths /api/v1/games"
SHAPES = "components schemas"
NEW_GAME = f"{SHAPES} NewGame properties"


@pytest.mark.parametrize("release", kept.RELEASES)
def test_nothing_in_a_releases_schema_has_gone(release):
    # Another test holds this file equal to what the server sends.
    found = losses(kept.load(release, "openapi"), json.loads((CHECKOUT / "docs/openapi.json").read_text()))
    assert not found, "\n".join(found[:30])


def losses_after(place, value):
    old, new = kept.load("6bb22b3", "openapi"), kept.load("6bb22b3", "openapi")
    *steps, last = (int(step[1:]) if step.startswith("#") else step for step in place.split())
    parent = reduce(getitem, steps, new)
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value
    return losses(old, new)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        (GAMES, GONE, "path /api/v1/games has gone"),
        (f"{GAMES} post", GONE, "method post has gone"),
        (f"{GAMES} post operationId", "other", "operationId"),
        (f"{GAMES} get security", [{"token": []}], "access with no token has gone"),
        (f"{GAMES} get parameters #0", GONE, "field status in query has gone"),
        (f"{GAMES} get parameters #0 required", True, "status in query is newly required"),
        (f"{GAMES} post requestBody required", True, "the body is newly required"),
        (f"{GAMES} post responses 201", GONE, "status 201 has gone"),
        (f"{GAMES} post responses 201 content application/json", GONE, "media type application/json has gone"),
        ("components securitySchemes token", GONE, "component token has gone"),
        (f"{NEW_GAME} hints", GONE, "field hints has gone"),
        (f"{NEW_GAME} visibility enum", ["private"], "value 'public' (string) has gone"),
        (f"{NEW_GAME} variant enum", ["classic"], "variant: type (string) has gone"),
        (f"{NEW_GAME} first_dealer anyOf #1", GONE, "first_dealer: type (null) has gone"),
        (f"{NEW_GAME} break_seconds type", "integer", "break_seconds: type (number) has gone"),
        (f"{NEW_GAME} decks anyOf #0 items anyOf #1", GONE, "decks[]: type (string) has gone"),
        (f"{NEW_GAME} bot_delay_ms maximum", 10, "maximum is stricter"),
        (f"{NEW_GAME} bot_delay_ms minimum", 10, "minimum is stricter"),
        (f"{SHAPES} NewGame required", ["variant"], "variant is newly required"),
        (f"{SHAPES} SwapMove properties tile", GONE, "field tile has gone"),
        (f"{SHAPES} Meld properties tiles", GONE, "round.melds[]: field tiles has gone"),
        (f"{SHAPES} GameView properties variant enum", [1, 2], "variant: type (string) has gone"),
        (f"{SHAPES} GameView required", [], "seq may now be left out"),
        (f"{SHAPES} FinedEvent properties type enum", ["other"], "value 'fined' (string) has gone"),
    ],
)
def test_each_kind_of_loss_is_found(place, value, complaint):
    assert complaint in "\n".join(losses_after(place, value))


def test_a_renamed_component_is_a_loss():
    old = kept.load("6bb22b3", "openapi")
    renamed = json.dumps(old).replace('/NewGame"', '/Wish"').replace('"NewGame"', '"Wish"')
    assert losses(old, json.loads(renamed)) == ["component NewGame has gone"]


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths /api/v1/other", {}),
        (f"{NEW_GAME} chat", {"type": "string"}),
        (f"{NEW_GAME} visibility enum", ["friends", "private", "public"]),
        (f"{NEW_GAME} autostart type", ["boolean", "null"]),
        (f"{NEW_GAME} bot_delay_ms maximum", 100_000),
        (f"{SHAPES} Credentials required", []),
        (f"{SHAPES} GameView properties variant enum", ["classic", "101"]),
    ],
)
def test_an_addition_is_no_loss(place, value):
    assert losses_after(place, value) == []
