"""The real server, held to its own OpenAPI schema by outside tools."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.decks import stack
from tests.e2e.guest import Guest
from tests.e2e.stack import CHECKOUT, Stack

SCHEMA = CHECKOUT / "docs" / "openapi.json"
TOOLS = Path(sys.executable).parent
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Streams never end, an app's webhook must not point at a made-up host, and the rest would end the fuzzer's own token.
NOT_FUZZED = "^(stream_game|stream_account|stream_tournament|create_app|change_app|log_out|revoke_token|delete_me)$"

CONFIG = """
[dictionaries.games]
values = {games}
[dictionaries.players]
values = {players}
[dictionaries.rounds]
values = [1, 2]
[parameters]
"path.game_id" = {{ dictionary = "games", probability = 0.9 }}
"path.player_id" = {{ dictionary = "players", probability = 0.9 }}
"path.number" = {{ dictionary = "rounds", probability = 0.8 }}
"query.wait" = 0
"""

ROUND = """
import sys
from okey_server_client import AuthenticatedClient, Client, models
from okey_server_client.api.events import list_events
from okey_server_client.api.games import create_game, get_game
from okey_server_client.api.play import get_hint, make_move
from okey_server_client.api.players import create_guest
from okey_server_client.api.replays import export_game, import_game

url, direct = sys.argv[1], {"httpx_args": {"trust_env": False}, "raise_on_unexpected_status": True}
guest = create_guest.sync(client=Client(url, **direct), body=models.NewGuest(name="Generated"))
client = AuthenticatedClient(url, token=guest.token, **direct)
rules = models.Rules(max_rounds=1, turn_limit=20)
view = create_game.sync(client=client, body=models.NewGame(models.Variant.CANAK, rules, bot_delay_ms=0))
while view.last_round is None:
    if view.you.legal_moves:
        view = make_move.sync(view.id, client=client, body=get_hint.sync(view.id, client=client).move)
    else:
        list_events.sync(view.id, client=client, after=view.seq, wait=20)
        view = get_game.sync(view.id, client=client)
copy = import_game.sync(client=client, body=export_game.sync(view.id, client=client))
print(type(copy.last_round).__name__, type(list_events.sync(copy.id, client=client).results[-1]).__name__)
print(copy.variant.name, copy.rules.turn_limit, type(copy.round_.okey).__name__)
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-4000:]
    return done.stdout


@pytest.fixture(scope="module")
def server():
    """One of its own: the fuzzer leaves tickets, bans and running games behind."""
    with Stack() as fuzzed:
        yield fuzzed


def test_schemathesis_finds_no_500_and_no_answer_outside_the_schema(server, tmp_path):
    login = dict(zip(("username", "password"), server.create_admin(), strict=True))
    staff = Guest(server.url, Guest(server.url).post("/auth/login", login)["token"])
    games = [staff.new_game(variant=variant) for variant in ("classic", "101")]
    games += [staff.new_game(seats=["me", "open", "open", "open"]), staff.new_game(decks=[stack({}, "R5")])]
    games.append(staff.new_game(rules={"turn_limit": 5, "max_rounds": 2}))
    staff.play(games[-1])
    config = CONFIG.format(games=games, players=[Guest(server.url).get("/me")["id"]])
    (tmp_path / "schemathesis.toml").write_text(config)
    options = [f"--url={server.url}", f"--header=Authorization: Bearer {staff.token}", f"--checks={CHECKS}"]
    options += ["--seed=1", "--max-examples=15", "--phases=coverage,fuzzing", "--generation-database=none"]
    # Staff routes come last, as they end the games that the others are tried on.
    for chosen in ("--exclude-tag=staff", "--include-tag=staff"):
        only = [chosen, f"--exclude-operation-id-regex={NOT_FUZZED}"]
        assert "passed" in run(TOOLS / "schemathesis", "run", SCHEMA, *options, *only, cwd=tmp_path)
        assert staff.get("/me")["staff"], "The fuzzer lost its token, and so tested only refusals."
    assert '"level": "error"' not in server.output()


def test_a_generated_client_plays_exports_and_imports_a_game(server, tmp_path):
    (tmp_path / "config.yml").write_text("post_hooks: []")
    options = ["--meta=none", "--config=config.yml", "--output-path=okey_server_client"]
    run(TOOLS / "openapi-python-client", "generate", f"--path={SCHEMA}", "--fail-on-warning", *options, cwd=tmp_path)
    said = run(sys.executable, "-c", ROUND, server.url, cwd=tmp_path)
    assert said.split() == ["RoundEndedEvent", "GameEndedEvent", "CANAK", "20", "Tile"]
