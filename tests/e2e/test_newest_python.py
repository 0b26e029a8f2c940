"""`./run` on the newest Python that conda-forge has. This needs the network."""

import json
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.e2e.guest import Guest
from tests.e2e.stack import CHECKOUT, Stack

NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "tests")


@pytest.fixture(scope="module")
def newest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newest")
    # The installer can crash as it exits, so only its result counts.
    fetch = [sys.executable, "-m", "okeyserver.local.fetch", "python >=3.14", folder / "python"]
    fetched = subprocess.run(fetch, capture_output=True, text=True)
    python = folder / "python/bin/python"
    assert python.exists(), fetched.stderr
    # In a copy, since `run` would otherwise replace the environment that these tests run in.
    checkout = shutil.copytree(CHECKOUT, folder / "okey", ignore=NOT_SOURCE)
    with Stack(program=[python, checkout / "run"], cwd=checkout) as stack:
        yield stack


def test_it_serves_the_same_schema(newest):
    served = httpx.get(f"{newest.url}/api/schema", trust_env=False, timeout=60).raise_for_status().json()
    assert served == json.loads((CHECKOUT / "docs/openapi.json").read_text())


def test_games_are_played_and_counted(newest):
    guest = Guest(newest.url)
    guest.play(guest.new_game(variant="101"), until=lambda view: view["seq"] > 30)
    guest.play(guest.new_game(rules={"max_rounds": 1}))

    assert sum(day["games"] for day in guest.get("/stats")["days"]) == 1
    assert "no difference" in newest.manage("verify").stdout
    assert [line for line in newest.output().splitlines() if '"level": "error"' in line] == []
