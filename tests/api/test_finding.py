"""Finding players, and finding games in a list."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from players.finding import starting_with
from players.models import Player
from tests.client import Client, ok, refused, table_of
from tests.played import hours_ago, play_on, played, started, statements


def usernames(client, q, **query):
    return [player["username"] for player in ok(client.get("/players", q=q, **query))["results"]]


def listed(client, **query):
    return {game["id"] for game in ok(client.get("/games", **query))["results"]}


def test_players_are_found_by_the_start_of_their_username_however_it_is_typed(nobody):
    for name in ("Işıl", "isil", "işıl_2", "Basil", "isil.banned"):
        Player.objects.create(name=name, username=name, username_key=name, banned="banned" in name)
    Client.guest("Işıl")
    for typed in ("isil", " İŞİL ", "@Is"):
        assert sorted(usernames(nobody, typed)) == ["Işıl", "isil", "işıl_2"]
    assert [usernames(nobody, typed) for typed in ("%", "_", "@", "isil_")] == [[], [], [], ["işıl_2"]]
    refused(nobody.get("/players", q=" "), 400, "invalid")

    page, seen = {"next": "/api/v1/players?q=i&limit=1"}, []
    while page["next"]:
        page = ok(nobody.get(page["next"].partition("/api/v1")[2]))
        seen += [player["username"] for player in page["results"]]
    assert seen == usernames(nobody, "i")


def test_the_search_reads_only_its_own_part_of_an_index(db):
    (sql,) = statements(lambda: starting_with("isil", None, 10))
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")
        cursor.execute(f"EXPLAIN {sql}")
        scan, condition = (line for (line,) in cursor.fetchall()[1:3])
    assert "player_search" in scan
    assert "Index Cond" in condition


def test_me_stands_for_the_caller_in_any_path(ayla, nobody):
    for route in ("", "/stats", "/ratings"):
        assert ok(ayla.get(f"/players/me{route}")) == ok(ayla.get(f"/players/{ayla.id}{route}"))
        refused(nobody.get(f"/players/me{route}"), 401, "unauthenticated")
    refused(Client.staff().post("/admin/players/me/ban"), 403, "forbidden")


def test_a_seat_can_be_planned_by_username(ayla):
    isil = Client.registered("Işıl")
    assert ayla.view(ayla.new_game(seats=["me", "User: IŞIL", "open", "open"]))["seats"][1]["reserved_for"] == isil.id
    for seats in (["user:nobody", "open"], ["user:ışıl", f"player:{isil.id}"]):
        assert "seats" in refused(ayla.post("/games", {"seats": ["me", "open", *seats]}), 400, "invalid")["errors"]


def test_a_list_entry_says_what_the_view_says(db):
    game, (ayla, baran) = table_of(2, variant="101", rules={"escalating": True}, turn_seconds=45)
    ok(baran.post(f"/games/{game}/leave"))
    ok(ayla.post(f"/games/{game}/pause"))
    rated = started(ayla, baran, Client.guest(), Client.guest(), rated=True)
    play_on(rated, absent=[1])
    ok(ayla.post(f"/games/{ayla.new_game()}/abandon"))
    entries = {entry["id"]: entry for entry in ok(ayla.get("/games"))["results"]}
    for entry in entries.values():
        view = ayla.view(entry["id"])
        for name in ("rules", "turn_seconds", "host", "paused", "winners", "draw", "forfeits"):
            assert entry[name] == view[name], name
        assert [seat["away"] for seat in entry["seats"]] == [seat["away"] for seat in view["seats"]]
    assert (entries[game]["paused"], entries[game]["seats"][1]["away"], entries[rated]["forfeits"]) == (True, True, [1])
    assert [ok(one.get("/players/me/stats"))["recent"][0]["forfeited"] for one in (ayla, baran)] == [False, True]


def test_games_are_filtered_by_opponent_and_by_being_rated(ayla, baran, nobody):
    cem = Client.guest()
    beside, across = started(ayla, baran, variant="partnership"), started(ayla, None, baran, rated=True)
    partners, private = started(ayla, None, baran, variant="partnership"), started(ayla, baran, visibility="private")
    others = started(cem, baran)
    assert listed(ayla, opponent=baran.id) == listed(ayla, player=baran.id, opponent="me") == {beside, across, private}
    assert listed(nobody, player=ayla.id, opponent=baran.id) == {beside, across}
    assert listed(ayla, opponent="me") == listed(ayla, opponent=cem.id) == set()
    refused(nobody.get("/games", opponent=baran.id), 401, "unauthenticated")
    assert listed(ayla, rated="true") == listed(ayla, player="me", rated="true") == {across}
    assert listed(nobody, rated="false") == {beside, partners, others}


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%dt%H:%M:%S 03:00", "%Y-%m-%d %H:%M"])
def test_games_are_filtered_by_when_they_were_created(ayla, spelling):
    played(ayla, start=hours_ago(72), rules={"turn_limit": 1, "max_rounds": 1})
    game, since = ayla.new_game(), (timezone.now() - timedelta(minutes=1)).strftime(spelling)
    assert listed(ayla, since=since) == listed(ayla, since=since, player="me") == {game}
    assert "since" in refused(ayla.get("/games", since="yesterday"), 400, "invalid")["errors"]
