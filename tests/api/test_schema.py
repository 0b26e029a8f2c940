import json
import re

import django.test
from django.core.management import call_command

from tests.e2e.stack import CHECKOUT

COMMITTED = CHECKOUT / "docs" / "openapi.json"


def test_the_committed_schema_is_valid_and_is_the_one_served(tmp_path):
    fresh = tmp_path / "openapi.json"
    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", f"--file={fresh}")
    served = django.test.Client().get("/api/schema").json()
    assert served == json.loads(fresh.read_text())
    assert served == json.loads(COMMITTED.read_text()), (
        "./run spectacular --format openapi-json --file docs/openapi.json"
    )


def test_the_docs_page_needs_nothing_from_another_host():
    client = django.test.Client()
    addresses = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/docs").text)
    assert len(addresses) >= 4
    assert [address for address in addresses if not re.match(r"/\w", address)] == []
    assert {client.get(address.replace("&amp;", "&")).status_code for address in addresses} == {200}
