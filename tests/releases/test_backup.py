"""What users stored with a release opens whole: its backup is restored, read, and played on."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.e2e.guest import Guest
from tests.e2e.stack import Stack, eventually
from tests.releases import kept
from tests.releases.answers import Server, changes
from tests.releases.playing import play

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=kept.RELEASES)
def restored(request):
    """Today's server on a release's backup. The questions are all asked here, before any test changes an answer."""
    release, then = request.param, kept.load(request.param, "answers")
    stack = Stack(env=kept.server_settings(then["reopened"]))
    try:
        stack.manage("restore", kept.HERE / release / "okey.backup", "--no-safety-copy")
        server = Server(stack.start().url, then["tokens"])
        yield SimpleNamespace(
            release=release,
            stack=stack,
            server=server,
            then=then,
            people={who: Guest(stack.url, token) for who, token in then["tokens"].items()},
            reads=[server.read(who, path) for who, path, _ in then["reads"]],
            streams=[server.listen(who, path, len(messages)) for who, path, messages in then["streams"]],
            rebuild=stack.manage("rebuild", "--check", check=False),
        )
    finally:
        stack.close()


@pytest.mark.parametrize("kind", ["reads", "streams"])
def test_every_answer_is_the_one_that_the_release_gave(restored, kind):
    pairs = zip(restored.then[kind], getattr(restored, kind), strict=True)
    found = [change for (who, path, old), new in pairs for change in changes(old, new, f"{who}: {path} ")]
    assert not found, "\n".join(found[:30])


def test_the_caches_agree_with_the_log_straight_after_the_migrations(restored):
    assert restored.rebuild.returncode == 0, restored.rebuild.stdout + restored.rebuild.stderr


def test_passwords_work_unless_the_account_was_banned_or_deleted(restored):
    answers = {
        who: restored.server.http.post("/auth/login", json=credentials).json()
        for who, credentials in restored.then["passwords"].items()
    }
    assert (answers.pop("banned")["code"], answers.pop("deleted")["code"]) == ("banned", "unauthenticated")
    assert {who: answer["player"]["id"] for who, answer in answers.items()} == {
        who: restored.then["ids"][who] for who in ("ayla", "isil", "staff")
    }


def test_an_account_of_the_release_can_get_a_recovery_code(restored):
    ayla = restored.people["ayla"]
    assert ayla.get("/me/recovery")["code_made_at"] is None
    assert ayla.post("/me/recovery-code", {"password": restored.then["passwords"]["ayla"]["password"]})["recovery_code"]


def test_a_repeated_request_gets_its_first_answer(restored):
    for receipt in restored.then["receipts"]:
        again = restored.server.post(**receipt["request"])
        assert (again.status_code, again.json()) == (receipt["status"], receipt["body"])
        assert again.headers["Idempotent-Replayed"] == "true"


def test_the_files_that_the_release_exported_can_be_imported(restored):
    files = {answer["file"] for _, _, answer in restored.then["reads"] if "file" in answer}
    views = [restored.people["isil"].send("POST", "/games/import", content=file).json() for file in files]
    assert {view.get("status") for view in views} == {"finished"}
    assert {view["variant"] for view in views} == {"classic", "casual", "partnership", "canak", "101"}


def test_the_waiting_ticket_is_matched(restored):
    tickets = [Guest(restored.stack.url).post("/matchmaking", {"variant": "canak"}) for _ in range(3)]
    game = eventually(lambda: restored.people["guest"].get("/matchmaking")["game"], what="the match")
    assert tickets[-1]["game"] in (game, None)


def test_the_invited_player_joins_and_the_waiting_table_starts(restored):
    game = restored.then["games"]["waiting"]
    assert restored.people["isil"].post(f"/games/{game}/join")["status"] == "playing"


def test_every_half_played_game_plays_on_to_its_end_and_all_games_verify(restored):
    for name, players in restored.then["half_played"].items():
        game, people = restored.then["games"][name], [restored.people[who] for who in players]
        assert people[0].view(game)["status"] == "playing"
        assert play(game, people)["winners"], name
    assert "no difference" in restored.stack.manage("verify").stdout
    restored.stack.manage("rebuild", "--check")
    assert [line for line in restored.stack.output().splitlines() if '"level": "error"' in line] == []


def test_the_releases_guide_for_client_authors_plays_its_game(restored):
    blocks = kept.python_blocks(kept.HERE / restored.release / "examples" / "clients.md")
    program = "\n".join([f"SERVER = {restored.stack.url!r}", *blocks, "print(len(seen))"])
    said = subprocess.check_output([sys.executable, "-c", program], env={"no_proxy": "*"}, timeout=240)
    assert int(said) > 20


def test_no_metric_has_gone(restored):
    # A counter with labels appears once it has counted something.
    Guest(restored.stack.url).new_game()
    assert set(kept.surface(restored.release)["metrics"]) <= set(restored.server.metric_names())


def test_nobody_can_register_a_username_that_looks_like_a_released_one(restored):
    for username in ("\u0410yla", "lşıl"):
        answer = restored.server.http.post("/auth/register", json={"username": username, "password": "a long password"})
        assert answer.json()["code"] == "username_taken"
