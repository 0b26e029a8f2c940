import json
import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

import okeyserver
from players.models import Player
from tests.client import Client, ok, refused

DOCS = Path(__file__).parents[2] / "docs"
CREDENTIALS = {"username": "ayla", "password": "a long test password"}


def test_by_default_the_server_is_open_and_has_nothing_to_say(nobody):
    server = ok(nobody.get("/server"))
    del server["features"]
    assert server == {"version": okeyserver.__version__, "registration": "open", "notice": None, "terms_url": None}


def test_the_operator_s_settings_reach_even_a_client_whose_token_has_ended(ayla, settings):
    settings.OKEY_REGISTRATION, settings.OKEY_NOTICE, settings.OKEY_TERMS_URL = "closed", "<b>", "https://a.example"
    ok(ayla.post("/auth/logout"), 204)
    server = ok(ayla.get("/server"))
    assert (server["registration"], server["notice"], server["terms_url"]) == ("closed", "<b>", "https://a.example")


def test_each_feature_is_documented_with_a_route_that_exists(nobody):
    table = (DOCS / "api.md").read_text().partition("| Feature |")[2].partition("\n\n")[0]
    routes = dict(re.findall(r"^\| `(\w+)` \| `(\S+)`", table, re.MULTILINE))
    paths = {re.sub(r"\{\w+_id\}", "{id}", path) for path in json.loads((DOCS / "openapi.json").read_text())["paths"]}
    assert set(ok(nobody.get("/server"))["features"]) <= set(routes)
    assert {f"/api/v1{route}" for route in routes.values()} <= paths


def test_closed_registration_lets_nobody_new_in_and_those_inside_play_on(nobody, ayla, settings):
    ok(nobody.post("/auth/register", CREDENTIALS), 201)
    settings.OKEY_REGISTRATION = "closed"
    refused(nobody.post("/auth/guest"), 403, "registration_closed")
    for client in (nobody, ayla):
        refused(client.post("/auth/register", CREDENTIALS | {"username": "other"}), 403, "registration_closed")
    assert Player.objects.count() == 2
    assert ayla.new_game()
    assert Client(ok(nobody.post("/auth/login", CREDENTIALS))).new_game()


def test_the_operator_adds_accounts_while_registration_is_closed(nobody, settings):
    settings.OKEY_REGISTRATION = "closed"
    call_command("createsuperuser", "--no-input", "--username=admin", verbosity=0)
    call_command("createuser", "Işıl", stdout=(said := StringIO()))
    player = ok(nobody.post("/auth/login", {"username": "ışıl", "password": said.getvalue().split()[-1]}))["player"]
    assert [each.username for each in Player.objects.filter(is_staff=True)] == ["admin"]
    assert player["name"] == "Işıl"
    for name, cause in [("IŞIL", "is taken"), ("two words", "letters")]:
        with pytest.raises(CommandError, match=cause):
            call_command("createuser", name)
