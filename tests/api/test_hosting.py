"""Hosts, invitations, kicks and ending a game, and what each tells the players."""

from functools import partial

import msgspec
import pytest

from games.models import FormerSitter, Game
from games.tables.invitations import INVITATIONS, TO_ONE_PLAYER
from players import inbox
from tests.client import Client, at_once, ok, refused, table_of
from tests.played import manage

OPEN = ["me", "open", "open", "open"]


def told(client, *types):
    notices = msgspec.to_builtins(inbox.read(client.id, 0, 999))
    return [notice for notice in notices if notice["type"] in types]


def listed(client, **query):
    return [game["id"] for game in ok(client.get("/games", **query))["results"]]


def sitters(view):
    return [seat["player"] and seat["player"]["id"] for seat in view["seats"]]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["leaves", "kicks themselves", "is deleted", "is banned"])
def test_whoever_has_sat_longest_takes_over_from_the_host(ayla, baran, how):
    cem, game = Client.guest(), ayla.new_game(seats=OPEN, visibility="public", autostart=False)
    for client, route, body in [(cem, "join", {}), (baran, "join", {"seat": 3}), (cem, "leave", {}), (cem, "join", {})]:
        ok(client.post(f"/games/{game}/{route}", body))
    assert cem.view(game)["host"] == ayla.id
    go = {
        "leaves": lambda: ayla.post(f"/games/{game}/leave"),
        "kicks themselves": lambda: ayla.post(f"/games/{game}/kick", {"seat": 0}),
        "is deleted": lambda: ayla.delete("/me"),
        "is banned": lambda: Client.staff().post(f"/admin/players/{ayla.id}/ban"),
    }
    assert go[how]().status_code < 300
    assert cem.view(game)["host"] == baran.id
    for client in (ayla, baran, cem):
        assert [notice["host"] for notice in told(client, "host_changed")] == [baran.id]
    refused(cem.post(f"/games/{game}/start"), 403, "forbidden")
    ok(baran.post(f"/games/{game}/kick", {"seat": 1}))
    ok(baran.post(f"/games/{game}/start"))
    manage("rebuild", "--check")


def test_a_table_that_its_last_person_has_left_is_not_listed_until_the_next_sits_and_hosts(ayla, baran, nobody):
    game = ayla.new_game(seats=OPEN, visibility="public")
    assert ok(ayla.post(f"/games/{game}/leave"))["host"] is None
    assert listed(nobody) == listed(ayla) == listed(ayla, player="me") == listed(baran, status="waiting") == []
    manage("rebuild", "--check")
    assert ok(baran.post(f"/games/{game}/join"))["host"] == baran.id
    assert listed(nobody) == listed(ayla, player="me") == [game]
    ok(ayla.delete(f"/games/{game}"), 204)


def test_a_creator_with_no_seat_hosts_until_they_depart_and_hears_of_the_end(ayla, baran):
    ended, waiting = (ayla.new_game(seats=["open"] * 4, visibility="public") for _ in range(2))
    for game in (ended, waiting):
        assert ok(baran.post(f"/games/{game}/join"))["host"] == ayla.id
    refused(baran.post(f"/games/{ended}/abandon"), 403, "forbidden")
    ok(ayla.post(f"/games/{ended}/start"))
    refused(ayla.post(f"/games/{ended}/abandon"), 403, "forbidden")
    ok(baran.post(f"/games/{ended}/abandon"))
    for client, seat in ((ayla, None), (baran, 0)):
        assert [(n["game"], n["seat"], n["reason"]) for n in told(client, "game_ended")] == [(ended, seat, "abandoned")]
    ok(ayla.delete("/me"), 204)
    assert baran.view(waiting)["host"] == baran.id


def test_when_everyone_leaves_or_sits_at_once_the_host_is_someone_who_stayed(transactional_db):
    game, people = table_of(3, autostart=False)
    ok(people[0].post(f"/games/{game}/kick", {"seat": 3}))
    newcomer = Client.guest()
    leaving = [partial(one.post, f"/games/{game}/leave") for one in people]
    at_once([*leaving, partial(newcomer.post, f"/games/{game}/join")])
    assert newcomer.view(game)["host"] == newcomer.id


def test_an_invitation_keeps_a_seat_and_tells_its_player_once(transactional_db):
    ayla, isil = Client.guest("Ayla"), Client.registered("Işıl")
    game = ayla.new_game(seats=OPEN)
    invite = partial(ayla.post, f"/games/{game}/invite")
    at_once([lambda name=name: ok(invite({"player": name, "seat": 2})) for name in (isil.id, " User: @IŞIL", isil.id)])
    (notice,) = told(isil, "invited")
    sender = {"id": ayla.id, "name": "Ayla", "bot": False, "username": None, "guest": True}
    assert (notice["game"], notice["seat"], notice["from"]) == (game, 2, sender)
    refused(invite({"player": isil.id, "seat": 1}), 409, "seat_taken")
    refused(invite({"player": Client.guest().id, "seat": 2}), 409, "seat_taken")
    for unknown in ("user:nobody", "AAAAAAAAAAAA", ""):
        assert "player" in refused(invite({"player": unknown}), 400, "invalid")["errors"]
    assert isil.view(game)["may_join"] is True
    assert ok(isil.post(f"/games/{game}/join"))["you"]["seat"] == 2
    refused(isil.post(f"/games/{game}/invite", {"player": Client.guest().id}), 403, "forbidden")
    ok(invite({"player": Client.guest().id})), ok(invite({"player": Client.guest().id}))
    refused(invite({"player": Client.guest().id}), 409, "game_full")

    ok(ayla.delete("/me"), 204)
    assert told(isil, "invited")[0]["from"]["name"] == "Deleted player"


def test_the_table_hears_of_a_declined_invitation_and_the_invited_of_a_withdrawn_one(ayla, baran):
    cem, deniz = Client.guest(), Client.guest()
    game = ayla.new_game(seats=["me", *(f"player:{one.id}" for one in (baran, cem, deniz))])
    ok(baran.post(f"/games/{game}/leave"))
    assert [(notice["seat"], notice["player"]["name"]) for notice in told(ayla, "declined")] == [(1, "Baran")]
    assert [(event["type"], event["seat"]) for event in ayla.events(game, after=2)] == [("invitation_declined", 1)]
    ok(ayla.post(f"/games/{game}/kick", {"seat": 2}))
    ok(ayla.post(f"/games/{game}/start"))
    assert [notice["seat"] for one in (cem, deniz) for notice in told(one, "removed")] == [2, 3]
    assert "no difference" in manage("verify")

    called_off = ayla.new_game(seats=["me", f"player:{baran.id}", "open", "open"])
    ok(ayla.delete(f"/games/{called_off}"), 204)
    assert [notice["game"] for notice in told(baran, "game_ended")] == [called_off]


def test_only_invitations_that_are_not_accepted_use_up_the_quota(ayla, baran, quotas, monkeypatch):
    monkeypatch.setitem(vars(INVITATIONS), "limit", 2)
    seats = ["me", f"player:{baran.id}", "open", "open"]
    for _ in range(3):
        ok(baran.post(f"/games/{ayla.new_game(seats=seats)}/join"))
    game = ayla.new_game(seats=seats)
    ok(ayla.post(f"/games/{game}/invite", {"player": Client.guest().id}))
    over = ayla.post(f"/games/{game}/invite", {"player": Client.guest().id})
    assert refused(over, 429, "rate_limited")["facts"]["name"] == "invitations"
    refused(ayla.post("/games", {"seats": seats}), 429, "rate_limited")
    assert (ayla.view(game)["seats"][3]["reserved_for"], len(told(baran, "invited"))) == (None, 4)


def test_one_player_cannot_be_flooded_with_invitations(ayla, baran, quotas, monkeypatch):
    monkeypatch.setitem(vars(TO_ONE_PLAYER), "limit", 2)
    seats = ["me", f"player:{baran.id}", "open", "open"]
    for _ in range(3):
        ok(baran.post(f"/games/{ayla.new_game(seats=seats)}/join"))
    game = ayla.new_game(seats=OPEN)
    for _ in range(2):
        ok(ayla.post(f"/games/{game}/invite", {"player": baran.id}))
        ok(ayla.post(f"/games/{game}/kick", {"seat": 1}))
    for over in (ayla.post(f"/games/{game}/invite", {"player": baran.id}), ayla.post("/games", {"seats": seats})):
        assert refused(over, 429, "rate_limited")["facts"]["name"] == "invitations_to_one_player"
    ok(ayla.post(f"/games/{game}/invite", {"player": Client.guest().id}))
    Client.guest().new_game(seats=seats)
    assert len(told(baran, "invited")) == 6


def test_sitting_down_again_earns_the_host_no_more_invitations(ayla, baran, quotas, monkeypatch):
    monkeypatch.setitem(vars(INVITATIONS), "limit", 1)
    game = ayla.new_game(seats=["me", f"player:{baran.id}", "open", "open"])
    for route in ("join", "leave", "join"):
        ok(baran.post(f"/games/{game}/{route}"))
    ok(ayla.post(f"/games/{game}/invite", {"player": Client.guest().id}))
    refused(ayla.post(f"/games/{game}/invite", {"player": Client.guest().id}), 429, "rate_limited")


def test_a_banned_player_cannot_sit_or_be_invited_again_and_a_repeat_hits_no_newcomer(ayla, baran, nobody):
    table = ayla.view(ayla.new_game(seats=OPEN))
    game, code, cem = table["id"], table["code"], Client.guest()
    assert [nobody.view(game, code=each)["may_join"] for each in (code, table["watch_code"])] == [True, False]
    for ban in (False, True):
        ok(baran.post("/games/join", {"code": code}))
        ok(ayla.post(f"/games/{game}/kick", kick := {"seat": 1, "ban": ban, "player": baran.id}))
        assert baran.view(game, code=code)["may_join"] is not ban
    assert [notice["ban"] for notice in told(baran, "removed")] == [False, True]
    for again in (baran.post("/games/join", {"code": code}), ayla.post(f"/games/{game}/invite", {"player": baran.id})):
        assert refused(again, 403, "forbidden")["facts"]["why"] == "banned"
    ok(cem.post("/games/join", {"code": code}))
    refused(ayla.post(f"/games/{game}/kick", kick), 409, "stale")

    ok(ayla.post(f"/games/{game}/leave")), ok(ayla.post(f"/games/{game}/join"))
    for seat in (0, 1):
        refused(cem.post(f"/games/{game}/kick", {"seat": seat, "ban": True}), 400, "invalid")


def test_a_past_view_names_whoever_sat_there_then(ayla, baran):
    cem, game = Client.guest(), ayla.new_game(seats=OPEN, visibility="public")
    steps = [(baran, "join"), (baran, "leave"), (cem, "join"), (baran, "join"), (ayla, "start")]
    seen = [ok(client.post(f"/games/{game}/{route}")) for client, route in steps]
    assert [sitters(ayla.view(game, at=view["seq"])) for view in seen] == [sitters(view) for view in seen]
    first = seen[0]["seq"]
    assert (baran.view(game, at=first)["you"]["seat"], cem.view(game, at=first)["you"]) == (1, None)
    assert cem.view(game, at=1)["you"]["seat"] == cem.view(game, at=first, seat=1)["you"]["seat"] == 1
    FormerSitter.objects.all().delete()
    assert sitters(ayla.view(game, at=first)) == [ayla.id, None, None, None]


def test_a_game_is_ended_by_its_only_person_or_by_the_creator_of_one_with_none(ayla, baran):
    for game in (ayla.new_game(visibility="public"), ayla.new_game(seats=["bot:easy"] * 4, visibility="public")):
        refused(baran.post(f"/games/{game}/abandon"), 403, "not_seated")
        view = ok(ayla.post(f"/games/{game}/abandon"))
        assert (view["status"], view["winners"], view["draw"]) == ("abandoned", [], False)
        refused(ayla.post(f"/games/{game}/abandon"), 409, "game_over")
    shared, (cem, deniz) = table_of(2)
    ok(deniz.post(f"/games/{shared}/leave"))
    rated = cem.new_game()
    Game.objects.filter(pk=rated).update(rated=True)
    for game in (shared, rated):
        refused(cem.post(f"/games/{game}/abandon"), 403, "forbidden")


def test_games_that_were_left_count_as_games_with_no_person(transactional_db, quotas):
    ayla = Client.guest()
    paused, *games = (ayla.new_game() for _ in range(4))
    ok(ayla.post(f"/games/{paused}/pause"))
    for game in (paused, *games):
        ok(ayla.post(f"/games/{game}/leave"))
    assert [ayla.view(game)["status"] for game in (paused, *games)] == ["playing", "abandoned", "playing", "playing"]
    refused(ayla.post("/games", {"seats": ["bot:easy"] * 4}), 429, "rate_limited")
    ok(ayla.post(f"/games/{games[1]}/resume"))
    ayla.new_game(seats=["bot:easy"] * 4)


def test_a_shared_game_that_was_left_ends_early_only_when_none_of_its_people_has_room(transactional_db, quotas):
    shared, (ayla, baran) = table_of(2)
    for _ in range(2):
        ayla.new_game(seats=["bot:easy"] * 4)
    for person in (ayla, baran):
        ok(person.post(f"/games/{shared}/leave"))
    assert baran.view(shared)["status"] == "playing"
    for _ in range(2):
        ok(baran.post(f"/games/{baran.new_game()}/leave"))
    assert baran.view(shared)["status"] == "abandoned"
