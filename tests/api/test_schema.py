import json
import re

import django.test
import msgspec
import pytest
from django.core.management import call_command
from django.utils import timezone

from players import inbox
from tests.client import ok
from tests.e2e.stack import CHECKOUT
from tests.schema import COMMITTED, OPERATIONS, SCHEMA, validator

SHAPES = SCHEMA["components"]["schemas"]


@pytest.mark.slow
def test_the_committed_schema_is_valid_and_is_the_one_served(tmp_path):
    fresh = tmp_path / "openapi.json"
    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", f"--file={fresh}")
    served = django.test.Client().get("/api/schema").json()
    assert served == json.loads(fresh.read_text())
    assert served == json.loads(COMMITTED.read_text()), "./run schema"


def test_the_docs_page_needs_nothing_from_another_host():
    client = django.test.Client()
    addresses = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/docs").text)
    assert len(addresses) >= 4
    assert [address for address in addresses if not re.match(r"/\w", address)] == []
    assert {client.get(address.replace("&amp;", "&")).status_code for address in addresses} == {200}


def test_every_property_and_query_parameter_has_a_description():
    fields = {
        f"{name}.{key}": field for name, shape in SHAPES.items() for key, field in shape.get("properties", {}).items()
    }
    for name, operation in OPERATIONS.items():
        fields |= {f"{name}?{each['name']}": each for each in operation.get("parameters", ()) if each["in"] == "query"}
    assert len(fields) > 800
    assert [name for name, field in fields.items() if not field.get("description")] == [], (
        "Put a docstring on the line under each of these fields."
    )


def test_no_tile_variant_cause_or_status_is_plain_text():
    for name, shape in SHAPES.items():
        for key, field in shape.get("properties", {}).items():
            if key in ("tile", "tiles", "indicator", "okey", "hand", "hands", "variant", "cause", "status"):
                assert re.search(r'"(\$ref|enum|integer)"', json.dumps(field)), f"{name}.{key}"


def test_every_stream_names_what_it_carries():
    contents = [operation["responses"].get("200", {}).get("content", {}) for operation in OPERATIONS.values()]
    carried = [content["text/event-stream"]["schema"] for content in contents if "text/event-stream" in content]
    assert {schema["$ref"].rpartition("/")[2] for schema in carried} >= {"Event", "Notice"}


def test_the_causes_are_those_that_the_rules_page_gives():
    page = (CHECKOUT / "docs/rules.md").read_text()
    tables = "".join(re.findall(r"^\|.*(?:`cause` in the score lines|The finisher).*\n(?:\|.*\n)+", page, re.M))
    assert set(SHAPES["Cause"]["enum"]) == set(re.findall(r"`(\w+)`", tables)) - {"cause"} | {"pot"}


@pytest.mark.parametrize("variant", SHAPES["Variant"]["enum"])
def test_every_event_of_a_whole_match_fits_the_schema(variant):
    event = validator("Event")
    _, *lines = (CHECKOUT / f"tests/golden/{variant}.jsonl").read_text().splitlines()
    assert len(lines) > 50
    for line in lines:
        event.validate(json.loads(line))
    assert not event.is_valid(json.loads(lines[0]) | {"variant": "chess"})


def test_a_view_and_its_notices_fit_the_schema(ayla, baran):
    game = ayla.new_game(variant="YÜZBİR", rules={"okey_in_hand": " FLAT"}, seats=["me", "open", "open", "open"])
    ok(ayla.post(f"/games/{game}/invite", {"player": baran.id}))
    validator("GameView").validate(ok(ayla.post(f"/games/{game}/start")))
    notices = msgspec.to_builtins([*inbox.read(ayla.id, 0, 10), *inbox.read(baran.id, 0, 10)])
    assert {notice["type"] for notice in notices} == {"game_started", "your_turn", "invited", "removed"}
    for notice in notices:
        validator("Notice").validate(notice)


@pytest.mark.parametrize(("type", "complaint"), [("unheard_of", "Declare the notice"), ("matched", "lacks a field")])
def test_a_notice_that_the_schema_lacks_fails_the_test_that_causes_it(type, complaint):
    with pytest.raises(AssertionError, match=complaint):
        inbox.post([inbox.NewNotice("somebody", type, {"mood": "good"})], timezone.now())
