"""A tournament from its making to its end, through the API."""

from datetime import timedelta
from functools import partial
from itertools import cycle

import pytest
import time_machine
from django.core.management import CommandError
from django.utils import timezone

from games.models import Game, Rating, Tournament, TournamentTable
from games.store import states
from games.store.deadlines import deadlines
from games.tables import allowances
from games.tournaments import organising, stages, tables, waking
from okeyserver.infra import outbox
from okeyserver.models import Job
from tests.client import Client, at_once, ok, refused, run_due
from tests.played import manage, play_on, statements
from tests.tournaments.club import Club, notices, run_jobs

pytestmark = pytest.mark.django_db
ONE_ROUND = {"variant": "classic", "rules": {"max_rounds": 1}}


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


@pytest.mark.slow
@pytest.mark.parametrize("game", [ONE_ROUND, {"variant": "101", "rules": {"rounds": 1}}], ids=["classic", "101"])
def test_it_runs_itself_and_the_standings_follow_from_the_games(game):
    club = Club(6, stages=2, **game).start().play_out()
    view, standings, sign = club.view(), club.standings(), -1 if game["variant"] == "101" else 1
    assert (view["status"], view["stage"], len(view["tables"])) == ("finished", 2, 4)
    expected = {player: [[], 0] for player in club.clients}
    for table in view["tables"]:
        played = club.organiser.view(table["game"])
        assert [seat["player"] and seat["player"]["id"] for seat in played["seats"]] == table["players"]
        assert (played["tournament"], played["rated"], played["hints"]) == (club.id, False, False)
        scores = [seat["score"] for seat in played["seats"]]
        for player, rank, score in zip(table["players"], played["ranks"], scores, strict=True):
            if player:
                expected[player][0].append(4 - rank - (played["ranks"].count(rank) - 1) / 2)
                expected[player][1] += sign * (score - sum(scores) / 4)
    assert {player: [line["by_stage"], line["score"]] for player, line in standings.items()} == expected
    merits = [(line["points"], line["score"]) for line in standings.values()]
    assert merits == sorted(merits, reverse=True)
    for client in club.players:
        told = [(each["stage"], each["game"], each["seat"]) for each in notices(client, "stage_started")]
        own = [table for table in view["tables"] if client.id in table["players"]]
        assert told == [(table["stage"], table["game"], table["players"].index(client.id)) for table in own]
        assert [each["rank"] for each in notices(client, "tournament_ended")] == [standings[client.id]["rank"]]
    assert not Rating.objects.exists()

    TournamentTable.objects.filter(stage=1).update(outcome={"scores": [0, 9, 0, -9], "forfeits": []})
    with pytest.raises(CommandError, match="Differences from the log: 2"):
        manage("rebuild", "--check")
    manage("rebuild")
    run_jobs()
    assert club.standings() == standings


@pytest.mark.slow
def test_without_auto_advance_it_waits_and_late_entrants_join_at_the_next_stage(ayla, baran):
    club = Club(4, stages=3, auto_advance=False)
    refused(club.order("advance"), 409, "not_started")
    club.start()
    refused(club.order("start"), 409, "already_started")
    assert refused(club.order("advance"), 409, "stage_in_play")["facts"] == {"stage": 1, "tables": 1}
    ok(club.join(ayla))
    club.play_stage()
    assert (club.view()["stage"], club.view()["awaits_advance"]) == (1, True)
    ok(club.order("advance"))
    refused(club.order("advance"), 409, "stage_in_play")
    club.play_stage()
    assert club.standings()[ayla.id]["by_stage"] == [None, 1.5]
    refused(club.order("PATCH", {"stages": 1}), 400, "invalid")
    refused(club.order("PATCH", {"variant": "101"}), 409, "already_started")
    ok(club.order("PATCH", {"auto_advance": True, "turn_seconds": 12, "variant": "classic"}))
    assert ayla.view(club.table_of(ayla)["game"])["turn_seconds"] == 12
    refused(club.join(baran), 409, "already_started")
    club.play_stage()
    refused(club.order("DELETE"), 409, "tournament_over")


def test_the_organiser_can_finish_early_and_one_that_is_forgotten_finishes_by_itself():
    early, forgotten = (Club(4, auto_advance=False).start() for _ in range(2))
    early.play_stage(), forgotten.play_stage()
    assert ok(early.order("PATCH", {"stages": 1}))["status"] == "finished"
    with later(days=31):
        waking.wake_due()
    assert forgotten.view()["status"] == "finished"


@pytest.mark.slow
def test_it_starts_at_its_time_or_as_soon_after_as_it_has_enough_entrants(ayla):
    at = (timezone.now() + timedelta(minutes=10)).isoformat()
    clubs = _, short, _ = [Club(entrants, starts_at=at) for entrants in (4, 3, 1)]
    assert refused(short.order("start"), 409, "too_few_entrants")["facts"] == {"needed": 4, "ready": 3}

    def after(minutes):
        with later(minutes=minutes):
            waking.wake_due()
            run_jobs()
        return [(view["status"], view["stage"]) for view in map(Club.view, clubs)]

    assert after(9) == [("waiting", 0)] * 3
    assert after(11) == [("playing", 1), ("waiting", 0), ("waiting", 0)]
    ok(short.join(ayla))
    assert after(12) == [("playing", 1), ("playing", 1), ("waiting", 0)]
    assert after(71)[2] == ("cancelled", 0)


@pytest.mark.slow
def test_absent_players_hold_nothing_up_and_forfeit():
    club = Club(4, stages=1, bot_delay_ms=60_000, turn_seconds=None, **ONE_ROUND).start()
    game = club.tables()[0]["game"]
    assert club.players[0].view(game)["turn_seconds"] == 30
    for client in club.players:
        ok(client.post(f"/games/{game}/leave"))
    state = states.load(game)
    assert max(deadlines(state.game, state.match)).at > timezone.now() + timedelta(days=6)
    assert len(deadlines(state.game, state.match)) == 2
    with later(seconds=61):
        run_due(game)
        run_jobs()
    assert club.view()["status"] == "finished"
    assert {(line["points"], *line["forfeits"]) for line in club.standings().values()} == {(0, 1)}
    assert {ok(client.get("/players/me/stats"))["wins"] for client in club.players} == {0}


def test_its_games_count_against_no_limit_cannot_be_abandoned_and_pause_briefly(quotas, monkeypatch):
    monkeypatch.setattr(allowances, "MAX_UNFINISHED", 1)
    club = Club(5)
    busy, free, *_ = club.players
    busy.new_game()
    club.start()
    assert free.new_game()
    assert club.organiser.new_game()
    table = club.table_of(busy)
    refused(busy.post(f"/games/{table['game']}/abandon"), 403, "forbidden")
    for player in filter(None, table["players"]):
        ok(club.clients[player].post(f"/games/{table['game']}/pause"))
    pause = states.load(table["game"]).match.pause
    assert pause.ends_at - pause.since == timedelta(minutes=5)


def test_a_table_that_staff_ended_counts_as_it_stood():
    club = Club(4, stages=2).start()
    gone, *stayed = club.players
    game = club.tables()[0]["game"]
    ok(gone.post(f"/games/{game}/leave"))
    ok(Client.staff().post(f"/admin/games/{game}/end"))
    run_jobs()
    assert club.view()["stage"] == 2
    assert [club.standings()[client.id]["points"] for client in (gone, *stayed)] == [0, 2, 2, 2]
    manage("rebuild", "--check")


@pytest.mark.slow
@pytest.mark.parametrize("duplicate", [False, True])
def test_cancelling_ends_the_games_and_drops_their_stage(duplicate, nobody):
    club = Club(8, duplicate=duplicate, visibility="public").start()
    club.play_stage()
    ended, playing = club.tables()
    play_on(ended["game"])
    for _ in range(2):
        ok(club.order("DELETE"), 204)
    assert club.view()["status"] == "cancelled"
    assert [line["by_stage"] for line in club.standings().values()] == [[1.5]] * 8
    assert nobody.view(playing["game"])["status"] == "abandoned"
    assert ok(nobody.get("/tournaments"))["results"] == []
    assert [each["status"] for each in notices(club.players[0], "tournament_ended")] == ["cancelled"]
    manage("rebuild", "--check")


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "entrants", "sizes"), [("classic", 9, [9, 6, 4]), ("partnership", 6, [6, 4])])
def test_a_knockout_goes_on_with_the_better_half_until_one_table_is_left(variant, entrants, sizes, ayla):
    club = Club(entrants, system="knockout", stages=1, variant=variant, rules={"max_rounds": 1})
    assert club.view()["stages"] == len(sizes)
    club.start()
    refused(club.join(ayla), 409, "already_started")
    standings = club.play_out().standings()
    seated = [{each for table in club.tables(n + 1) for each in table["players"] if each} for n in range(len(sizes))]
    assert list(map(len, seated)) == sizes
    for table in club.tables(1):
        points = {each: standings[each]["by_stage"][0] for each in table["players"] if each}
        beaten = [points[each] for each in points.keys() - seated[1]]
        assert min(points[each] for each in points.keys() & seated[1]) >= max(beaten, default=0)
    merits = [(line["played"], line["by_stage"][-1] or 0) for line in standings.values()]
    assert merits == sorted(merits, reverse=True)
    assert {line["state"] for line in standings.values() if line["played"] < len(sizes)} == {"eliminated"}


@pytest.mark.slow
def test_a_kill_after_any_step_leaves_exactly_one_next_stage(monkeypatch):
    club = Club(9, stages=2, duplicate=True).start()
    for table in club.tables():
        play_on(table["game"])
    step, shown, times = stages._step, set(), cycle([True, False])

    def step_and_die(edit):
        """Every other step is done and then lost with its transaction."""
        more = step(edit)
        if next(times):
            raise InterruptedError
        return more

    monkeypatch.setattr(stages, "_step", step_and_die)
    for _ in range(12):
        with pytest.raises(InterruptedError):
            stages.proceed(club.id)
        view = club.view()
        shown.add((view["stage"], len(view["tables"])))
        if view["stage"] == 2:
            break
    assert shown == {(1, 3), (2, 6)}
    assert Game.objects.count() == 6
    assert [each["stage"] for each in notices(club.players[0], "stage_started")] == [1, 2]
    manage("rebuild", "--check")


def test_a_large_one_is_seated_by_the_worker_and_whoever_leaves_meanwhile_starts_away(monkeypatch):
    monkeypatch.setattr("games.tournaments.editing.LARGE_ABOVE", 7)
    club = Club(8).start()
    assert (club.view()["status"], club.view()["tables"]) == ("playing", [])
    open_game, leaver = tables.open_game, club.players[0]

    def withdraw_first(tournament, table):
        tournament.entrants.filter(player=leaver.id).update(state="withdrawn")
        open_game(tournament, table)

    monkeypatch.setattr(tables, "open_game", withdraw_first)
    run_jobs()
    view = leaver.view(club.table_of(leaver)["game"])
    assert [seat["seat"] for seat in view["seats"] if seat["away"]] == [view["you"]["seat"]]


def test_a_large_one_makes_way_for_other_jobs_and_its_readers_share_answers_that_stay_true(monkeypatch, nobody):
    monkeypatch.setattr("games.tournaments.editing.LARGE_ABOVE", 7)
    monkeypatch.setattr(stages, "DEALS_A_JOB", 2)
    club = Club(12, visibility="public").start()
    outbox.run(Job.objects.get().pk)
    assert (Game.objects.count(), Job.objects.count(), club.view()["stage"]) == (1, 1, 0)
    run_jobs()
    assert (club.view()["code"], ok(nobody.get(club.path))["code"]) == (club.code, None)
    club.standings()
    assert not [sql for sql in statements(club.standings) if '"games_entrant"."partner_id"' in sql]
    play_on(club.tables()[0]["game"])
    assert [table["status"] for table in club.tables()] == ["ended", "playing", "playing"]
    assert sum(line["played"] for line in club.standings().values()) == 4


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_tables_that_end_at_once_and_workers_that_race_make_one_next_stage():
    club = Club(12, stages=2, duplicate=True)
    answers = at_once([partial(club.order, "start")] * 3)
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409]

    def end_and_proceed(game):
        play_on(game)
        stages.proceed(club.id)

    at_once([partial(end_and_proceed, table["game"]) for table in club.tables()])
    at_once([partial(stages.proceed, club.id)] * 3)
    assert (club.view()["stage"], Game.objects.count()) == (2, 6)
    assert {len(notices(client, "stage_started")) for client in club.players} == {2}
    manage("rebuild", "--check")


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "a\u202eb"}, "name"),
        ({"name": "x" * 61}, "name"),
        ({"stages": 21}, "stages"),
        ({"system": "knockout", "duplicate": True}, "duplicate"),
        ({"starts_at": "2001-01-01"}, "starts_at"),
        ({"starts_at": "tonight"}, "starts_at"),
        ({"rules": {"rounds": 1}}, "rules"),
    ],
)
def test_bad_settings_are_refused_by_name(ayla, settings, field):
    assert list(refused(ayla.post("/tournaments", {"name": "Club"} | settings), 400, "invalid")["errors"]) == [field]


def test_making_one_is_safe_to_repeat_and_has_a_limit(ayla, quotas, monkeypatch):
    monkeypatch.setattr(organising, "MAX_ORGANISED", 2)
    body, key = {"name": "  Çay  ocağı ", "variant": "YÜZBİR"}, {"Idempotency-Key": "one"}
    first, again = (ok(ayla.post("/tournaments", body, headers=key), 201) for _ in range(2))
    assert (first, first["name"], first["rules"]["rounds"]) == (again, "Çay ocağı", 11)
    assert Tournament.objects.count() == 1
    ok(ayla.post("/tournaments", body), 201)
    assert refused(ayla.post("/tournaments", body), 429, "rate_limited")["facts"]["name"] == "organised_tournaments"


def test_a_job_after_the_end_adds_no_event_to_the_stream():
    club = Club([Client.guest() for _ in range(4)], stages=1).start().play_out()
    ended = club.view()
    stages.proceed(ended["id"])
    assert (ended["status"], club.view()["seq"]) == ("finished", ended["seq"])
