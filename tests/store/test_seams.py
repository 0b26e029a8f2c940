"""Another app can react to a game, tell a player and run background work with no edit to `games`."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

import okeyserver.http
from games.engine.events import GameEnded
from games.store import changes
from okeyserver.http import problems
from okeyserver.infra import chores, outbox, queues
from okeyserver.models import Job
from players import inbox
from players.models import Notice
from tests.client import ok


@pytest.fixture
def only_declared_notices():
    """These tests make up notices of their own."""


@pytest.fixture
def subscribe(monkeypatch):
    monkeypatch.setattr(changes, "_subscribers", list(changes._subscribers))
    return changes.subscribe


@pytest.fixture
def handle(monkeypatch):
    return lambda kind, handler: monkeypatch.setitem(outbox._handlers, kind, [handler])


def test_a_subscriber_to_a_games_end_can_tell_a_player_and_leave_a_job(ayla, subscribe, handle):
    def ended(change):
        change.tell(ayla.id, "well_played", ranks=change.match.ranks)
        outbox.add("congratulate", {"game_id": change.game.id})

    done = []
    subscribe(ended, to=GameEnded)
    handle("congratulate", lambda game_id: done.append(game_id))
    game = ayla.new_game(rules={"turn_limit": 1, "max_rounds": 1})
    assert not Job.objects.exists()
    ayla.play_turn(game)
    told = inbox.read(ayla.id, 0, 10)[-1]
    assert (told["type"], told["game"], told["ranks"]) == ("well_played", game, [1, 1, 1, 1])
    outbox.run(Job.objects.get().pk)
    assert (done, Job.objects.count()) == ([game], 0)


def test_a_subscriber_that_fails_undoes_the_move_and_the_jobs_of_those_before_it(ayla, subscribe):
    game = ayla.new_game()
    view = ayla.view(game)
    subscribe(lambda change: outbox.add("first", {}))
    subscribe(lambda change: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ayla.play_turn(game)
    assert (ayla.view(game)["seq"], Job.objects.count()) == (view["seq"], 0)


def test_a_subscriber_cannot_change_the_game(ayla, subscribe):
    game = ayla.new_game()
    subscribe(lambda change: change.abandon("admin"))
    with pytest.raises(RuntimeError, match="outbox"):
        ayla.play_turn(game)
    assert ayla.view(game)["status"] == "playing"


def test_an_imported_game_calls_no_subscriber(ayla, subscribe):
    subscribe(lambda change: 1 / 0)
    ok(ayla.post("/games/import", (Path(__file__).parents[1] / "golden/casual.jsonl").read_bytes()), 201)


def test_a_notices_own_fields_cannot_move_a_stream(ayla):
    inbox.post([inbox.NewNotice(ayla.id, "odd", {"seq": 900})], timezone.now())
    assert inbox.read(ayla.id, 0, 10)[0]["seq"] == 1


def test_a_job_is_sent_again_after_longer_and_longer_leases_until_it_is_done(db, handle, monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    job, sent = outbox.add("flaky", {}), []
    monkeypatch.setattr(queues, "enqueue", lambda *task: sent.append(second) or True)
    for second in range(25):  # noqa: B007
        outbox.send_due()
        time_machine.shift(timedelta(seconds=1))
    assert sent == [0, 3, 9, 21]
    with pytest.raises(LookupError):
        outbox.run(job)
    handle("flaky", lambda: 1 / 0)
    outbox.try_now(job)
    assert Job.objects.exists()
    handle("flaky", lambda: None)
    outbox.try_now(job)
    assert not Job.objects.exists()


def test_a_clean_up_deletes_in_batches_and_only_what_is_old(ayla, monkeypatch):
    now = timezone.now()
    inbox.post([inbox.NewNotice(ayla.id, "old", {})] * 3, now - timedelta(days=2))
    inbox.post([inbox.NewNotice(ayla.id, "new", {})], now)
    monkeypatch.setattr(chores, "BATCH", 2)
    assert [inbox.forget_old(), Notice.objects.count(), inbox.forget_old()] == [True, 2, False]
    assert Notice.objects.get().type == "new"


def test_every_chore_runs(ayla):
    ok(ayla.post("/matchmaking"), 201)
    assert not any([chore.work() for chore in chores.CHORES])  # noqa: C419


def test_the_http_layer_names_no_route_or_code_of_an_app():
    own = {"invalid", "unauthenticated", "forbidden", "not_found", "method_not_allowed", "too_large"}
    own |= {"rate_limited", "server_error", "unavailable", "insufficient_scope"}
    foreign = "|".join([*problems.STATUS.keys() - own, "games?", "moves", "rack", "auth/guest"])
    for file in Path(okeyserver.http.__file__).parent.glob("*.py"):
        assert not re.findall(rf"\b({foreign})\b", file.read_text()), file.name
