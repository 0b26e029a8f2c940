"""A guest logs in and brings their games, whatever repeats that, races with it or cuts it short."""

from functools import partial
from threading import Event

import pytest
from django.db import transaction

from games.models import Seat, Ticket
from games.results import crediting
from games.tables import merging
from okeyserver.infra import outbox
from okeyserver.infra.database import query
from okeyserver.models import Job
from players.models import Player
from tests.api.test_departures import Killed
from tests.client import PASSWORD, Client, at_once, ok, refused
from tests.played import hours_ago, manage, play_on, played, started

OPEN = ["me", "open", "open", "open"]
LOGIN = {"username": "cem", "password": PASSWORD, "merge": True}


@pytest.fixture
def cem(db):
    return Client.registered("cem")


def merge(guest):
    return Client(ok(guest.post("/auth/login", LOGIN)))


def games_of(client):
    return {game["id"] for game in ok(client.get("/games", player="me"))["results"]}


def stats(client, player):
    return ok(client.get(f"/players/{player.id}/stats"))


def run_jobs():
    while job := Job.objects.first():
        outbox.run(job.pk)


@pytest.mark.slow
def test_seats_games_invitations_the_ticket_statistics_and_ratings_all_follow(ayla, baran, cem):
    own = played(cem, baran, start=hours_ago(5))
    past = played(ayla, baran, Client.guest(), Client.guest(), rated=True, seed=1)
    half = started(baran, ayla, variant="classic", rules={"max_rounds": 2, "turn_limit": 2})
    play_on(half, rounds=1)
    running, hosted = ayla.new_game(), ayla.new_game(seats=["open"] * 4)
    invitation = baran.new_game(seats=["me", f"player:{ayla.id}", "open", "open"])
    ok(ayla.post("/matchmaking", {"variant": "101"}), 201)
    hand, before = ayla.view(running)["you"], [stats(baran, one) for one in (ayla, cem)]

    assert merge(ayla).id == cem.id

    assert games_of(cem) == {own, past, half, running, hosted, invitation}
    assert cem.view(running)["you"] == hand
    assert (cem.view(hosted)["host"], cem.view(hosted)["creator"]) == (cem.id, True)
    assert ok(cem.get("/matchmaking"))["variant"] == "101"
    for name in ("matches", "wins", "rounds", "points"):
        assert (stats(cem, cem)[name], stats(cem, ayla)[name]) == (before[0][name] + before[1][name], 0)
    assert {rival["opponent"]["id"]: rival["matches"] for rival in stats(cem, baran)["head_to_head"]}[cem.id] == 2
    assert [rating["games"] for rating in ok(cem.get("/players/me/ratings"))["results"]] == [1]
    refused(ayla.get("/me"), 401, "unauthenticated")
    assert ok(cem.post(f"/games/{invitation}/join"))["you"]["seat"] == 1
    cem.play_turn(running)
    play_on(half)
    manage("rebuild", "--check")
    assert not Job.objects.exists()


def test_a_game_in_which_both_sit_stays_behind(ayla, cem):
    past, running = played(ayla, cem), started(ayla, cem)
    waiting = ayla.new_game(seats=OPEN, visibility="public")
    ok(cem.post(f"/games/{waiting}/join"))
    merge(ayla)
    assert (cem.view(past)["seats"][0]["player"]["name"], stats(cem, ayla)["matches"]) == ("Ayla", 1)
    assert [seat["away"] for seat in cem.view(running)["seats"]] == [True, False, False, False]
    assert (cem.view(waiting)["seats"][0]["player"], cem.view(waiting)["host"]) == (None, cem.id)
    manage("rebuild", "--check")
    ok(cem.delete("/me"), 204)
    assert Client().view(past)["seats"][0]["player"]["name"] == "Deleted player"


def test_the_account_keeps_its_own_search_and_gets_one_seat_at_a_table_and_none_where_it_is_banned(ayla, baran, cem):
    twice = baran.new_game(seats=["me", f"player:{cem.id}", f"player:{ayla.id}", "open"])
    ok(ayla.post(f"/games/{twice}/join"))
    tables = [baran.new_game(seats=OPEN, visibility="public") for _ in range(2)]
    for game, banned in zip(tables, (ayla, cem), strict=True):
        ok(banned.post(f"/games/{game}/join"))
        ok(baran.post(f"/games/{game}/kick", {"seat": 1, "ban": True}))
    ok(ayla.post(f"/games/{tables[1]}/join"))
    ok(ayla.post("/matchmaking", {"variant": "101"}), 201), ok(cem.post("/matchmaking"), 201)
    merge(ayla)
    assert [seat["reserved_for"] for seat in cem.view(twice)["seats"]] == [None] * 4
    assert (cem.view(twice)["you"]["seat"], games_of(cem)) == (2, {twice})
    for game in tables:
        refused(cem.post(f"/games/{game}/join"), 403, "forbidden")
    assert list(Ticket.objects.values_list("player", "variant")) == [(cem.id, "classic")]
    manage("rebuild", "--check")


def test_nothing_moves_without_the_password_the_wish_and_a_guest(ayla, baran, cem, nobody):
    game, deniz = ayla.new_game(), Client.registered("deniz")
    refused(ayla.post("/auth/login", LOGIN | {"password": "not the password"}), 401, "unauthenticated")
    ok(ayla.post("/auth/login", LOGIN | {"merge": False}))
    refused(nobody.post("/auth/login", LOGIN), 400, "invalid")
    refused(deniz.post("/auth/login", LOGIN), 403, "forbidden")
    ok(Client.staff().post(f"/admin/players/{baran.id}/ban"))
    refused(baran.post("/auth/login", LOGIN), 403, "banned")
    assert (games_of(merge(cem)), games_of(ayla)) == (set(), {game})


@pytest.mark.slow
@pytest.mark.parametrize("account_deleted", [False, True])
def test_a_merge_that_is_cut_short_is_finished_later_batch_by_batch(ayla, cem, monkeypatch, account_deleted):
    games = {played(ayla, seed=seed) for seed in range(2)} | {running := started(ayla), started(ayla)}
    transfer, calls = crediting.transfer, []

    def killed_in_the_second(*arguments):
        transfer(*arguments)
        calls.append(arguments)
        if len(calls) == 2:
            raise Killed

    monkeypatch.setattr(crediting, "transfer", killed_in_the_second)
    monkeypatch.setattr(merging, "BATCH", 2)
    with pytest.raises(Killed):
        merge(ayla)
    manage("rebuild", "--check")
    assert len(games_of(merge(ayla))) == 1
    if account_deleted:
        ok(cem.delete("/me"), 204)
    run_jobs()
    assert set(Seat.objects.filter(player=cem.id).values_list("game", flat=True)) == games
    assert Client().view(running)["seats"][0]["away"] is account_deleted
    manage("rebuild", "--check")


@pytest.mark.slow
def test_merges_that_race_each_other_and_the_ends_of_games_count_everything_once(transactional_db, ayla, baran, cem):
    ending = [started(ayla, Client.guest()), started(baran), started(cem), started(ayla, baran)]
    played(ayla), played(baran)
    table = Client.guest().new_game(seats=OPEN, visibility="public")
    merges = [partial(merge, guest) for guest in (ayla, baran) * 2]
    joins = [partial(one.post, f"/games/{table}/join") for one in (ayla, cem)]
    at_once([*merges, *joins, *(partial(play_on, game) for game in ending)])
    run_jobs()
    assert stats(cem, cem)["matches"] == 6
    assert Seat.objects.filter(game=table, player__in=[ayla.id, cem.id]).get().player_id == cem.id
    manage("rebuild", "--check")


def test_deleting_the_account_during_a_merge_takes_its_locks_in_the_merges_order(transactional_db, cem):
    guest = Player.objects.create(id="0" * 12, name="Ayla", deleted=True, merged_into_id=cem.id)
    has_guest, answered = Event(), Event()

    @transaction.atomic
    def merge_step():
        Player.objects.select_for_update(no_key=True).get(pk=guest.id)
        has_guest.set()
        while not query("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"):
            assert not answered.wait(0.01)
        Player.objects.select_for_update(no_key=True, nowait=True).get(pk=cem.id)

    def delete():
        has_guest.wait()
        try:
            ok(cem.delete("/me"), 204)
        finally:
            answered.set()

    at_once([merge_step, delete])
    assert Player.objects.get(pk=guest.id).name == "Deleted player"
