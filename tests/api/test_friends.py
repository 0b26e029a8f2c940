"""Friend requests, who is online, and what becomes of friends when an account goes."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.tables import snapshots
from players.models import FriendWish, Player, Token
from players.social import friends, presence
from tests.api.test_hosting import OPEN, told
from tests.api.test_merging import merge
from tests.client import Client, at_once, ok, refused


def ask(client, other):
    return client.send("PUT", f"/me/friends/{other.id}")


def befriend(one, other):
    ok(ask(one, other)), ok(ask(other, one))


def entries(client, **query):
    return {entry["player"]["id"]: entry for entry in ok(client.get("/me/friends", **query))["results"]}


def states(client, **query):
    return {id: entry["state"] for id, entry in entries(client, **query).items()}


def waiting_requests(client):
    return snapshots.opening(Player.objects.get(pk=client.id), None)[1].friend_requests


def test_a_request_is_told_once_and_accepted_the_same_way(ayla, baran):
    for _ in range(2):
        entry = ok(ask(ayla, baran))
        assert (entry["player"]["name"], entry["state"], entry["online"], entry["game"]) == (
            "Baran",
            "sent",
            None,
            None,
        )
    assert (states(ayla), states(baran)) == ({baran.id: "sent"}, {ayla.id: "received"})
    assert (waiting_requests(ayla), waiting_requests(baran)) == (0, 1)
    assert [notice["from"]["name"] for notice in told(baran, "friend_request")] == ["Ayla"]
    for _ in range(2):
        assert ok(ask(baran, ayla))["state"] == "friends"
    assert (states(ayla), states(baran), waiting_requests(baran)) == ({baran.id: "friends"}, {ayla.id: "friends"}, 0)
    assert [notice["from"]["id"] for notice in told(ayla, "friend_request", "friend_accepted")] == [baran.id]


@pytest.mark.parametrize("accepted", [False, True])
@pytest.mark.parametrize("by_asker", [False, True])
def test_either_side_ends_it_for_both(ayla, baran, accepted, by_asker):
    befriend(ayla, baran) if accepted else ok(ask(ayla, baran))
    one, other = (ayla, baran) if by_asker else (baran, ayla)
    for _ in range(2):
        ok(one.delete(f"/me/friends/{other.id}"), 204)
    assert states(ayla) == states(baran) == {}
    assert ok(ask(other, one))["state"] == "sent"


def test_only_another_player_who_is_there_can_be_asked(ayla, baran):
    refused(ayla.send("PUT", "/me/friends/me"), 403, "forbidden")
    refused(ayla.send("PUT", "/me/friends/nobodyatall"), 404, "not_found")
    ok(baran.delete("/me"), 204)
    refused(ask(ayla, baran), 404, "not_found")


def test_the_list_is_paged_with_friends_first(ayla):
    others = [Client.guest() for _ in range(6)]
    for other in others[:4]:
        ok(ask(ayla, other))
    for other in others[2:]:
        ok(ask(other, ayla))
    seen, address = [], "/me/friends?limit=1"
    while address:
        page = ok(ayla.get("/me/friends", **dict(part.split("=") for part in address.partition("?")[2].split("&"))))
        seen, address = seen + page["results"], page["next"]
    assert [entry["state"] for entry in seen] == ["friends"] * 2 + ["received"] * 2 + ["sent"] * 2
    assert {entry["player"]["id"] for entry in seen} == {other.id for other in others}
    assert set(states(ayla, state="received")) == {other.id for other in others[4:]}
    assert states(ayla, player=others[0].id) == {others[0].id: "sent"}


def test_a_friend_is_online_after_a_request_or_while_following_a_stream(ayla, baran, time_machine):
    befriend(ayla, baran)
    assert entries(ayla)[baran.id]["online"] is True
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    assert entries(ayla)[baran.id]["online"] is False
    presence.note_streams(Token.objects.filter(player=baran.id).values_list("pk", flat=True))
    assert entries(ayla)[baran.id]["online"] is True
    ok(baran.post("/auth/logout"), 204)
    assert entries(ayla)[baran.id]["online"] is False


def test_only_friends_see_a_game_and_only_a_public_one_that_is_being_played(ayla, baran):
    ok(ask(ayla, baran))
    waiting, playing = baran.new_game(seats=OPEN, visibility="public"), baran.new_game(visibility="public")
    baran.new_game()
    assert entries(ayla)[baran.id]["game"] is None
    ok(ask(baran, ayla))
    assert entries(ayla)[baran.id]["game"] == playing
    ok(baran.post(f"/games/{playing}/leave"))
    assert entries(ayla)[baran.id]["game"] == waiting
    ok(baran.delete(f"/games/{waiting}"), 204)
    assert entries(ayla)[baran.id]["game"] is None


def test_a_ban_hides_a_friend_and_a_deletion_removes_them(ayla, baran):
    staff = Client.staff()
    befriend(ayla, baran)
    ok(staff.post(f"/admin/players/{baran.id}/ban"))
    assert states(ayla) == {}
    ok(staff.post(f"/admin/players/{baran.id}/unban"))
    assert states(ayla) == {baran.id: "friends"}
    ok(baran.delete("/me"), 204)
    assert not FriendWish.objects.exists()


def test_a_guest_brings_friends_and_requests_to_the_account(ayla, baran):
    cem, asked, asking = Client.registered("cem"), Client.guest(), Client.guest()
    befriend(ayla, baran), befriend(ayla, cem)
    ok(ask(ayla, asked)), ok(ask(cem, asked)), ok(ask(asking, ayla))
    merge(ayla)
    assert states(cem) == {baran.id: "friends", asked.id: "sent", asking.id: "received"}
    assert (states(baran), FriendWish.objects.count()) == ({cem.id: "friends"}, 4)


def test_requests_have_a_rate_and_both_lists_a_size(ayla, baran, quotas, monkeypatch):
    cem = Client.guest()
    monkeypatch.setattr(friends, "MAX_FRIENDS", 1)
    monkeypatch.setattr(friends, "MAX_UNANSWERED", 1)
    ok(ask(ayla, baran))
    assert refused(ask(ayla, cem), 429, "rate_limited")["facts"]["name"] == "friends"
    assert refused(ask(cem, baran), 429, "rate_limited")["facts"]["name"] == "unanswered_friend_requests"
    for _ in range(friends.REQUESTS.limit):
        friends.REQUESTS.spend(cem.id), friends.REQUESTS.spend(baran.id)
    assert refused(ask(cem, ayla), 429, "rate_limited")["facts"]["name"] == "friend_requests"
    assert ok(ask(baran, ayla))["state"] == "friends"


def test_asking_and_withdrawing_cannot_flood_one_player(ayla, baran, quotas):
    for _ in range(friends.TO_ONE_PLAYER.limit):
        ok(ask(ayla, baran)), ok(ayla.delete(f"/me/friends/{baran.id}"), 204)
    assert refused(ask(ayla, baran), 429, "rate_limited")["facts"]["name"] == "friend_requests_to_one_player"
    ok(ask(ayla, Client.guest())), ok(ask(baran, ayla))
    assert ok(ask(ayla, baran))["state"] == "friends"


def test_two_who_ask_each_other_at_once_become_friends(transactional_db, ayla, baran):
    answers = at_once([partial(ask, ayla, baran), partial(ask, baran, ayla)] * 2)
    assert {answer.status_code for answer in answers} == {200}
    assert (states(ayla), states(baran)) == ({baran.id: "friends"}, {ayla.id: "friends"})
    kinds = [notice["type"] for each in (ayla, baran) for notice in told(each, "friend_request", "friend_accepted")]
    assert sorted(kinds) == ["friend_accepted", "friend_request"]
