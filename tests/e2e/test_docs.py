"""The examples that the docs give, run as a reader would run them."""

import os
import re
import subprocess
import sys

from tests.e2e.guest import Guest
from tests.e2e.stack import CHECKOUT


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (CHECKOUT / page).read_text(), re.MULTILINE | re.DOTALL)


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=240, env=os.environ | {"no_proxy": "*"})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_readmes_first_game_makes_a_move(server):
    (session,) = [block for block in blocks("README.md", "sh") if "curl" in block]
    said = run("bash", "-euo", "pipefail", "-c", session.replace("http://127.0.0.1:8000", server.url))
    assert '"type":"tile_discarded"' in said


def test_the_example_client_plays_a_whole_match_that_verifies(server):
    # With -S, Python sees nothing that is installed.
    said = run(sys.executable, "-S", CHECKOUT / "examples" / "play.py", server.url)

    game, code = re.search(r"/replay/(\w+)\?code=(\w+)", said).groups()
    view = Guest(server.url).get(f"/games/{game}", code=code)
    assert (view["status"], min(seat["score"] for seat in view["seats"])) == ("finished", 0)
    assert "no difference" in server.manage("verify").stdout
    log = server.output()
    assert not [line for line in log.splitlines() if '"level": "error"' in line]
    assert not [secret for secret in (code, view["last_round"]["seed"], "okey_", "Bearer") if secret in log]
