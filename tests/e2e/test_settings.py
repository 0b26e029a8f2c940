"""What an operator's settings do to a real server."""

import httpx
import pytest

from tests.e2e.guest import Guest
from tests.e2e.stack import Stack

NOTICE = "Bakım 03:00'te: 100% ;kapalı #1"


def limits_of(stack):
    listed = httpx.get(f"{stack.url}/api/v1/limits", trust_env=False).json()
    return {quota["name"]: quota["limit"] for quota in listed["quotas"]} | listed["at_once"]


@pytest.fixture(scope="module")
def chosen(server):
    """Another value for every limit that there is."""
    return {name: limit + 1 for name, limit in limits_of(server).items()} | {"new_games": 2, "unfinished_games": 1}


@pytest.fixture(scope="module")
def stack(chosen):
    quotas = {f"OKEY_QUOTA_{name.upper()}": f" {limit} " for name, limit in chosen.items()}
    with Stack(env={"OKEY_RATE_LIMITS": "on", "OKEY_NOTICE": NOTICE, **quotas}) as stack:
        yield stack


def test_every_limit_has_a_setting(stack, chosen):
    assert limits_of(stack) == chosen


def test_the_notice_arrives_as_it_was_written(stack):
    assert Guest(stack.url).get("/server")["notice"] == NOTICE


def test_the_chosen_limits_are_the_ones_enforced(stack):
    guest = Guest(stack.url)
    guest.new_game()
    assert "1 unfinished" in guest.send("POST", "/games").json()["detail"]
    assert guest.send("POST", "/games").json()["facts"]["name"] == "new_games"
