"""A block keeps two players apart by every way in, whatever races with it, and the blocked player is not told."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from itertools import combinations

import pytest
from django.utils import timezone

from games.models import Seat, Ticket
from games.tables import matchmaking, welcome
from okeyserver.infra.database import query
from players import inbox
from players.models import Block, FriendWish, Player
from players.social import blocks
from tests.api.test_friends import ask, befriend, states, waiting_requests
from tests.api.test_hosting import OPEN, listed, sitters, told
from tests.api.test_matchmaking import found
from tests.api.test_merging import merge
from tests.client import Client, at_once, ok, refused
from tests.e2e.stack import eventually
from tests.played import manage, played
from tests.store.test_idle_guests import elsewhere

NO_BOTS = {"bots_after_seconds": None}


def block(client, other):
    return ok(client.send("PUT", f"/me/blocks/{other.id}"))


def unblock(client, other):
    ok(client.delete(f"/me/blocks/{other.id}"), 204)


def blocked_by(client):
    return [entry["player"]["id"] for entry in ok(client.get("/me/blocks"))["results"]]


def kept_for(view):
    return [seat["reserved_for"] for seat in view["seats"]]


def test_blocks_are_listed_latest_first_and_a_repeat_changes_nothing(ayla, baran):
    cem = Client.guest()
    first = block(ayla, baran)
    block(ayla, cem)
    assert block(ayla, baran) == first
    assert (blocked_by(ayla), blocked_by(baran)) == ([cem.id, baran.id], [])
    cursor = ok(ayla.get("/me/blocks", limit=1))["next"].partition("cursor=")[2].partition("&")[0]
    assert ok(ayla.get("/me/blocks", cursor=cursor))["results"] == [first]
    assert ok(ayla.get("/me/blocks", player=baran.id))["results"] == [first]
    assert blocks.among([ayla.id, baran.id, "another"]) == {(ayla.id, baran.id)}
    unblock(ayla, cem), unblock(ayla, cem)
    assert blocked_by(ayla) == [baran.id]
    refused(ayla.send("PUT", "/me/blocks/me"), 403, "forbidden")
    refused(ayla.send("PUT", "/me/blocks/nobodyatall"), 404, "not_found")


def test_the_list_has_a_size(ayla, baran, quotas, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    block(ayla, baran), block(ayla, baran)
    assert refused(ayla.send("PUT", f"/me/blocks/{Client.guest().id}"), 429, "rate_limited")["facts"]["limit"] == 1


def test_a_friendship_ends_and_a_new_request_is_never_delivered(ayla, baran):
    befriend(baran, ayla)
    block(ayla, baran)
    assert states(ayla) == states(baran) == {}
    heard = inbox.heads([ayla.id, baran.id])
    assert (ok(ask(baran, ayla))["state"], states(baran)) == ("sent", {ayla.id: "sent"})
    assert (states(ayla), waiting_requests(ayla), inbox.heads([ayla.id, baran.id])) == ({}, 0, heard)
    assert refused(ask(ayla, baran), 403, "forbidden")["facts"]["why"] == "blocked"
    unblock(ayla, baran)
    assert states(ayla) == states(baran) == {}


@pytest.mark.slow
@pytest.mark.parametrize("then", ["start", "kick", "cancel"])
@pytest.mark.parametrize("planned", [False, True])
def test_an_invitation_looks_sent_and_never_arrives(ayla, baran, planned, then):
    block(ayla, baran)
    game = baran.new_game(seats=["me", f"player:{ayla.id}" if planned else "open", "open", "open"])
    for _ in range(2):
        assert kept_for(ok(baran.post(f"/games/{game}/invite", {"player": ayla.id}))) == [None, ayla.id, None, None]
    assert listed(ayla) == []
    refused(ayla.get(f"/games/{game}"), 404, "not_found")
    manage("rebuild", "--check")
    go = {
        "start": lambda: baran.post(f"/games/{game}/start"),
        "kick": lambda: baran.post(f"/games/{game}/kick", {"seat": 1}),
        "cancel": lambda: baran.delete(f"/games/{game}"),
    }
    assert go[then]().status_code < 300
    assert inbox.read(ayla.id, 0, 9) == []


def test_an_unheard_invitation_can_be_sent_again_once_unblocked_and_goes_with_its_player(ayla, baran):
    block(ayla, baran)
    again, forgotten = (baran.new_game(seats=["me", f"player:{ayla.id}", "open", "open"]) for _ in range(2))
    unblock(ayla, baran)
    for _ in range(2):
        ok(baran.post(f"/games/{again}/invite", {"player": ayla.id}))
    assert [notice["game"] for notice in told(ayla, "invited")] == listed(ayla) == [again]
    ok(ayla.delete("/me"), 204)
    assert kept_for(baran.view(forgotten)) == [None] * 4


def test_the_host_s_block_reads_exactly_as_a_ban(ayla, baran):
    banned_at, game = (ayla.new_game(seats=OPEN, visibility="public") for _ in range(2))
    ok(baran.post(f"/games/{banned_at}/join"))
    ok(ayla.post(f"/games/{banned_at}/kick", {"seat": 1, "ban": True}))
    ban = refused(baran.post(f"/games/{banned_at}/join"), 403, "forbidden")
    block(ayla, baran)
    assert baran.post(f"/games/{game}/join").json() == ban
    assert baran.post("/games/join", {"code": ayla.view(game)["code"]}).json() == ban
    assert not baran.view(game)["may_join"]
    unblock(ayla, baran)
    ok(baran.post(f"/games/{game}/join"))


def test_the_blocker_is_told_of_their_own_block(ayla, baran):
    block(ayla, baran), block(baran, ayla)
    own, theirs = (each.new_game(seats=OPEN, visibility="public") for each in (ayla, baran))
    for answer in (
        ayla.post(f"/games/{theirs}/join"),
        ayla.post(f"/games/{own}/invite", {"player": baran.id}),
        ayla.post("/games", {"seats": ["me", f"player:{baran.id}", "open", "open"]}),
    ):
        assert refused(answer, 403, "forbidden")["facts"]["why"] == "blocked"


def test_the_creator_cannot_invite_past_the_host(ayla, baran):
    creator, shy = Client.guest(), Client.guest()
    game = creator.new_game(seats=OPEN, visibility="public")
    ok(ayla.post(f"/games/{game}/join")), ok(creator.post(f"/games/{game}/leave"))
    block(ayla, baran), block(shy, ayla)
    assert (
        refused(creator.post(f"/games/{game}/invite", {"player": baran.id}), 403, "forbidden")["facts"]["why"]
        == "banned"
    )
    ok(creator.post(f"/games/{game}/invite", {"player": shy.id}))
    assert told(shy, "invited") == []


def test_a_new_block_clears_waiting_tables_and_leaves_other_games_alone(ayla, baran):
    cem = Client.guest()
    hosted, third = (each.new_game(seats=OPEN, visibility="public") for each in (ayla, cem))
    playing = ayla.new_game(seats=["me", "open", "bot:easy", "bot:easy"], visibility="public")
    kept, invited_to = (
        one.new_game(seats=["me", f"player:{other.id}", "open", "open"])
        for one, other in [(ayla, baran), (baran, ayla)]
    )
    for client, game in [(baran, hosted), (baran, playing), (baran, third), (ayla, third)]:
        ok(client.post(f"/games/{game}/join"))
    block(ayla, baran)
    assert [baran.id in sitters(ayla.view(game)) for game in (hosted, playing, third)] == [False, True, True]
    assert kept_for(ayla.view(kept)) == kept_for(baran.view(invited_to)) == [None] * 4
    assert {(notice["game"], notice["ban"]) for notice in told(baran, "removed")} == {(hosted, False), (kept, False)}
    assert [notice["game"] for notice in told(baran, "declined")] == [invited_to]
    manage("rebuild", "--check")


def test_a_rematch_brings_neither_to_the_other_s_table(ayla, baran):
    cem = Client.guest()
    hers, his = played(ayla, baran, cem), played(ayla, baran, cem)
    block(ayla, baran)
    assert kept_for(ok(ayla.post(f"/games/{hers}/rematch"), 201))[:3] == [None, None, cem.id]
    assert refused(baran.post(f"/games/{hers}/rematch"), 403, "forbidden")["facts"]["why"] == "banned"
    assert kept_for(ok(baran.post(f"/games/{his}/rematch"), 201))[:3] == [ayla.id, None, cem.id]
    assert refused(ayla.post(f"/games/{his}/rematch"), 403, "forbidden")["facts"]["why"] == "blocked"
    assert (told(ayla, "invited"), told(baran, "invited"), len(told(cem, "invited"))) == ([], [], 2)


@pytest.mark.parametrize("rated", [False, True])
def test_matchmaking_passes_over_a_blocked_pair(db, rated):
    people = [Client.registered(f"player{number}") if rated else Client.guest() for number in range(5)]
    block(people[2], people[1])
    for client in people[:4]:
        assert ok(client.post("/matchmaking", NO_BOTS | {"rated": rated}), 201)["game"] is None
    game = ok(people[4].post("/matchmaking", NO_BOTS | {"rated": rated}), 201)["game"]
    assert game
    assert found(*people) == [game, game, None, game, game]


def test_bots_fill_a_table_for_each_of_a_blocked_pair(ayla, baran, time_machine):
    block(ayla, baran)
    for client in (ayla, baran):
        ok(client.post("/matchmaking"), 201)
    time_machine.move_to(timezone.now() + timedelta(seconds=31))
    matchmaking.seat_waiting()
    assert len(set(found(ayla, baran)) - {None}) == 2


def test_matchmaking_finds_a_table_whenever_brute_force_does():
    chance, now, seated = random.Random(15), timezone.now(), 0
    for _ in range(400):
        ids = [str(number) for number in range(chance.randrange(4, 10))]
        known = frozenset((one, other) for one in ids for other in ids if one != other and chance.random() < 0.2)
        rated = chance.random() < 0.5
        tickets = [
            Ticket(player=Player(id=id), rated=rated, rating=chance.uniform(1400, 1600), created_at=now) for id in ids
        ]
        allowed = [set(four) for four in combinations(ids, 4) if not any({*pair} <= {*four} for pair in known)]
        table = next(matchmaking._tables(tickets, known, now), None)
        assert {ticket.player_id for ticket in table} in allowed if table else not allowed
        seated += bool(table)
    assert 100 < seated < 300


def test_blocks_follow_a_guest_both_ways_and_go_with_a_deleted_account(ayla, baran):
    cem, victim = Client.registered("cem"), Client.guest()
    befriend(cem, victim)
    block(ayla, baran), block(cem, baran), block(victim, ayla), block(ayla, cem)
    merge(ayla)
    assert (blocked_by(cem), blocked_by(victim), states(victim), Block.objects.count()) == ([baran.id], [cem.id], {}, 2)
    ok(cem.delete("/me"), 204)
    assert not Block.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("way", ["join", "invite", "create", "rematch", "matchmaking", "befriend"])
def test_a_block_waits_for_whatever_has_already_looked_and_then_undoes_it(transactional_db, monkeypatch, way):
    """The worst race: the block is sent just after the other request has found none."""
    ayla, baran = Client.guest(), Client.guest()
    hers, his = (each.new_game(seats=OPEN, visibility="public") for each in (ayla, baran))
    past = way == "rematch" and played(ayla, baran)
    if way == "matchmaking":
        for client in (ayla, baran, Client.guest()):
            ok(client.post("/matchmaking", NO_BOTS), 201)
    requests = {
        "join": lambda: baran.post(f"/games/{hers}/join"),
        "invite": lambda: baran.post(f"/games/{his}/invite", {"player": ayla.id}),
        "create": lambda: baran.post("/games", {"seats": ["me", f"player:{ayla.id}", "open", "open"]}),
        "rematch": lambda: baran.post(f"/games/{past}/rematch"),
        "matchmaking": lambda: Client.guest().post("/matchmaking", NO_BOTS),
        "befriend": lambda: ask(baran, ayla),
    }
    look, blocking = blocks.among, []
    waiting_for_me = "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"

    def look_and_be_overtaken(ids):
        known = look(ids)
        if {ayla.id, baran.id} <= set(ids) and not blocking:
            blocking.append(pool.submit(elsewhere, partial(block, ayla, baran)))
            eventually(lambda: blocking[0].done() or query(waiting_for_me))
            assert not blocking[0].done()
        return known

    monkeypatch.setattr(blocks, "among", look_and_be_overtaken)
    with ThreadPoolExecutor() as pool:
        assert requests[way]().status_code < 300
    blocking[0].result()
    assert baran.id not in sitters(ayla.view(hers))
    assert not Seat.objects.filter(reserved_for=ayla.id, game__status="waiting").exists()
    assert not FriendWish.objects.exists()


@pytest.mark.slow
def test_everything_at_once_neither_deadlocks_nor_leaves_them_together(transactional_db):
    for _ in range(5):
        ayla, baran = Client.guest(), Client.guest()
        hers, his = (each.new_game(seats=OPEN, visibility="public") for each in (ayla, baran))
        answers = at_once(
            [
                partial(ayla.send, "PUT", f"/me/blocks/{baran.id}"),
                partial(baran.post, f"/games/{hers}/join"),
                partial(baran.post, f"/games/{his}/invite", {"player": ayla.id}),
                partial(ask, baran, ayla),
                partial(ask, ayla, baran),
            ]
        )
        assert {answer.status_code for answer in answers} <= {200, 403}
        assert (sitters(ayla.view(hers)), states(ayla)) == ([ayla.id, None, None, None], {})
        assert his not in listed(ayla, player="me")


def test_every_way_in_asks_the_one_function(ayla, baran, monkeypatch):
    past, game = played(ayla, baran), ayla.new_game(seats=OPEN, visibility="public")
    monkeypatch.setattr(welcome, "objector", lambda known, one, other: one)
    refused(baran.post(f"/games/{game}/join"), 403, "forbidden")
    refused(ayla.post(f"/games/{game}/invite", {"player": baran.id}), 403, "forbidden")
    assert baran.id not in kept_for(ok(ayla.post(f"/games/{past}/rematch"), 201))
    tickets = [ok(Client.guest().post("/matchmaking", NO_BOTS), 201) for _ in range(4)]
    assert tickets[-1]["game"] is None
