"""docs/clients.md, followed as a reader would: each library installed alone, and each example run. Needs an index."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode

import httpx
import psycopg
import pytest

from tests.apps import CHALLENGE, HOME, NEW_APP, VERIFIER, query_of
from tests.client import PASSWORD
from tests.e2e.guest import Guest
from tests.e2e.stack import CHECKOUT, clean_environment
from tests.e2e.test_docs import blocks

PAGE = "docs/clients.md"
TSC = CHECKOUT / "node_modules/.bin/tsc"
needs_node = pytest.mark.skipif(not TSC.exists(), reason="./run lint has not installed tsc")

MISUSE = """
import { Client, type Move, Problem } from "okeyclient";
import type { components } from "okeyclient/schema";

const game = await new Client("", { token: "t", refresh: async () => null }).createGame({ variant: "101" });
export const okey: components["schemas"]["Tile"] = game.round.okey;
export const show: Move = { type: "show" };
export const codeOf = (error: unknown): string | null => (error instanceof Problem ? error.code : null);
// @ts-expect-error
await game.move({ type: "discard" });
// @ts-expect-error
for await (const event of game.events()) event.tile;
"""


def run(*command, cwd):
    env = clean_environment() | {"no_proxy": f"127.0.0.1,{os.environ.get('no_proxy', '')}"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def with_examples(folder, language, url):
    for block in blocks(PAGE, language):
        name = block.split()[1]
        # A shorter round, and no waiting for the bots.
        quick = re.sub(r'("?)max_rounds"?: 1', r"\g<0>, \1turn_limit\1: 12", block).replace(
            "})\n\nfor", "}, bot_delay_ms=0)\n\nfor"
        )
        (folder / name).write_text(quick.replace("http://127.0.0.1:8000", url))
    return folder


@pytest.fixture(scope="module")
def python(server, tmp_path_factory):
    """A folder with the examples, and an environment that holds the library."""
    folder = with_examples(tmp_path_factory.mktemp("python"), "python", server.url)
    uv = [sys.executable, "-m", "uv", "--system-certs"]
    run(*uv, "venv", "--python", sys.executable, "venv", cwd=folder)
    # Away from the checkout, so that it can lean on nothing there.
    source = shutil.copytree(CHECKOUT / "clients/python", folder / "source")
    run(*uv, "pip", "install", "--python", "venv", source, cwd=folder)
    shutil.rmtree(source)
    return folder


@pytest.fixture(scope="module")
def javascript(server, tmp_path_factory):
    folder = with_examples(tmp_path_factory.mktemp("javascript"), "js", server.url)
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--install-links", "--offline", "--no-audit", CHECKOUT / "clients/javascript", cwd=folder)
    return folder


def test_a_bot_and_a_terminal_client_take_under_25_lines():
    programs = {block.split()[1]: block for language in ("python", "js") for block in blocks(PAGE, language)}
    assert max(programs[name].count("\n") for name in ("bot.py", "bot.mjs", "terminal.py")) < 25


def test_the_python_library_installs_alone_and_its_bot_plays(python):
    assert [path.name.split("-")[0] for path in python.glob("venv/lib/*/site-packages/*.dist-info")] == ["okeyclient"]
    assert re.fullmatch(r"Winning seats: \[\d.*\]\n", run("venv/bin/python", "bot.py", cwd=python))


def test_the_terminal_client_explains_mistakes_and_plays_to_the_end(python):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(["venv/bin/python", "-u", "terminal.py"], cwd=python, env={}, **pipes) as terminal:
        print("Ayla", "throw purple 5", "dance", sep="\n", file=terminal.stdin)
        said, draws = [], cycle(["pile", " Take"])
        for line in terminal.stdout:
            said.append(line)
            if (hand := re.search(r"Hand: (.*) \|", line)) and len(said) > 3:
                tiles = hand[1].split()
                print(next(draws) if len(tiles) == 14 else f"throw {tiles[0]}", file=terminal.stdin)
    assert terminal.returncode == 0
    assert "is not a tile" in said[1]
    assert re.search(r"Scores:( \d+){4}$", said[-1])


def test_the_turn_of_101_goes_as_its_comments_say(python):
    assert run("venv/bin/python", "yuzbir.py", cwd=python).splitlines() == ["opening_too_low 29", "101"]


def test_the_installed_python_library_is_typed(python):
    (python / "misuse.py").write_text(
        'import okeyclient\n\nokeyclient.Client("").create_game(rule={})  # type: ignore[call-arg]\n'
    )
    programs = sorted(python.glob("*.py"))
    run(sys.executable, "-m", "mypy", "--strict", "--python-executable=venv/bin/python", *programs, cwd=python)


def test_the_example_needs_no_newer_python_than_it_did():
    """`python3` may be older than the one that `./run` finds. Only `shapes` needs 3.11, and the example skips it."""
    for path in [CHECKOUT / "examples/play.py", *(CHECKOUT / "clients/python/okeyclient").glob("*.py")]:
        ast.parse(path.read_text(), feature_version=(3, 9))
    check = "import runpy, sys; runpy.run_path('examples/play.py'); print('okeyclient.shapes' in sys.modules)"
    assert run(sys.executable, "-Sc", check, cwd=CHECKOUT) == "False\n"


@needs_node
def test_the_javascript_library_installs_alone_and_its_bot_plays(javascript):
    assert list(json.loads((javascript / "package-lock.json").read_text())["packages"]) == [
        "",
        "node_modules/okeyclient",
    ]
    assert not (javascript / "node_modules/okeyclient").is_symlink()
    assert re.fullmatch(r"Winning seats: \[ \d.*\]\n", run("node", "bot.mjs", cwd=javascript))


@needs_node
def test_a_strict_program_compiles_against_the_installed_declarations(javascript):
    (javascript / "misuse.ts").write_text(MISUSE)
    options = ["--strict", "--noEmit", "--checkJs", "--module=nodenext", "--target=es2023", "--skipDefaultLibCheck"]
    run(TSC, *(part for option in options for part in option.split("=")), "misuse.ts", "bot.mjs", cwd=javascript)


@needs_node
def test_the_declarations_are_those_of_the_scripts(tmp_path):
    def texts(folder):
        return {path.name: path.read_text() for path in Path(folder).iterdir() if path.name != "schema.d.ts"}

    run(TSC, "--project", "clients/javascript", "--outDir", tmp_path, cwd=CHECKOUT)
    assert texts(tmp_path) == texts(CHECKOUT / "clients/javascript/types"), "npm run declarations"


@pytest.mark.parametrize("language", ["python", pytest.param("javascript", marks=needs_node)])
def test_an_app_refreshes_its_token_until_the_player_removes_it(server, request, language):
    folder, ayla = request.getfixturevalue(language), Guest(server.url)
    name = ayla.post("/auth/register", {"username": f"{language}-app", "password": PASSWORD})["player"]["name"]
    app = {"client_id": ayla.post("/apps", NEW_APP)["client_id"], "redirect_uri": HOME}
    asked = app | {"response_type": "code", "code_challenge": CHALLENGE, "code_challenge_method": "S256"}
    code = query_of(ayla.post("/consent", {"request": urlencode(asked)})["redirect_url"])["code"]
    form = app | {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
    (folder / "tokens.json").write_text(httpx.post(f"{server.url}/oauth/token", data=form, trust_env=False).text)
    program = ["venv/bin/python", "app.py"] if language == "python" else ["node", "app.mjs"]

    # The second time needs the refresh token that the first saved.
    for _ in range(2):
        with psycopg.connect(server.env["DATABASE_URL"]) as database:
            expire = "UPDATE players_token SET expires_at = '2000-01-01' WHERE player_id = %s AND expires_at > now()"
            assert database.execute(expire, [ayla.get("/me")["id"]]).rowcount == 1
        assert run(*program, app["client_id"], cwd=folder) == f"Hello, {name}\n"
    ayla.send("DELETE", f"/me/apps/{app['client_id']}").raise_for_status()
    with pytest.raises(AssertionError, match="unknown, revoked or has expired"):
        run(*program, app["client_id"], cwd=folder)


def test_the_raw_protocol_goes_as_its_comments_say(server, tmp_path):
    _, *session = blocks(PAGE, "sh")
    said = run(
        "bash", "-euo", "pipefail", "-c", "".join(session).replace("http://127.0.0.1:8000", server.url), cwd=tmp_path
    )
    first, second, third, *_ = said.splitlines()
    assert (int(first), third) == (int(second), "stale")
    assert said.count('"type":"game_ended"') == 3
