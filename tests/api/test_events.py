from datetime import timedelta

from django.utils import timezone

from games.live import reading
from games.tables import snapshots
from okeyserver.infra.notifications import Topic
from players import inbox
from players.models import Player
from tests.client import ok, refused, run_due, table_of


def test_everybody_gets_every_event_with_null_for_what_they_could_not_see(nobody):
    game, (ayla, baran) = table_of(2)
    ayla.play_turn(game)
    ok(baran.move(game, "draw", source="pile"))
    feeds = [client.events(game) for client in (ayla, baran, nobody)]

    assert {tuple(event["seq"] for event in feed) for feed in feeds} == {tuple(range(1, 10))}
    hands = [[hand is not None for hand in feed[6]["hands"]] for feed in feeds]
    assert hands == [[True, False, False, False], [False, True, False, False], [False] * 4]
    assert [feed[8]["tile"] is not None for feed in feeds] == [False, True, False]
    assert not {"pile_tiles", "carried"} & {name for feed in feeds for name in feed[6]}


def test_a_client_can_follow_its_hand_and_turn_from_events_alone(ayla):
    game = ayla.new_game(rules={"turn_limit": 12, "max_rounds": 3})
    hand, turn, after = [], None, 0
    while (view := ayla.view(game))["status"] == "playing":
        for event in ayla.events(game, after=after):
            after, turn = event["seq"], event.get("next", turn)
            if event["type"] == "round_dealt":
                hand = event["hands"][0]
            elif (event["type"], event.get("seat")) == ("tile_drawn", 0):
                hand.append(event["tile"])
            elif (event["type"], event.get("seat")) == ("tile_discarded", 0):
                hand.remove(event["tile"])
        assert sorted(hand) == sorted(view["you"]["hand"])
        assert (turn["seat"], turn["phase"]) == (view["round"]["turn"], view["round"]["phase"])
        ayla.play_turn(game)
        run_due(game)
    assert view["round"]["number"] == 3


def test_the_list_is_paged(ayla):
    game = ayla.new_game()
    first = ok(ayla.get(f"/games/{game}/events", limit=4))
    second = ok(ayla.get(first["next"].partition("/api/v1")[2]))
    assert [[event["seq"] for event in page["results"]] for page in (first, second)] == [[1, 2, 3, 4], [5, 6, 7]]
    assert second["next"] is None


def test_a_seq_that_the_game_has_not_reached_is_stale(ayla):
    game = ayla.new_game()
    for route in ("events", "stream"):
        refused(ayla.get(f"/games/{game}/{route}", after=8), 409, "stale")
    refused(ayla.send("GET", f"/games/{game}/stream", headers={"Last-Event-ID": "x"}), 400, "invalid")


def test_the_stream_of_an_ended_game_is_204_from_its_last_event_on(ayla):
    game = ayla.new_game(rules={"turn_limit": 1, "max_rounds": 1})
    last = ayla.play_turn(game)["seq"]
    statuses = [
        ayla.send("GET", f"/games/{game}/stream", headers={"Last-Event-ID": str(seq)}, after=0).status_code
        for seq in (last - 1, last)
    ]
    assert statuses == [200, 204]


def test_an_account_is_told_of_invitations_starts_and_turns(ayla, baran):
    game = ayla.new_game(seats=["me", f"player:{baran.id}", "bot:easy", "bot:easy"])
    ok(baran.post(f"/games/{game}/join"))
    ayla.play_turn(game)
    ok(baran.move(game, "draw", source="pile"))

    def told(client):
        return [
            (each["seq"], each["type"], each["game"]) for each in reading.batch(Topic("player", client.id), 0).events
        ]

    assert told(ayla) == [(1, "game_started", game), (2, "your_turn", game)]
    assert told(baran) == [(1, "invited", game), (2, "game_started", game), (3, "your_turn", game)]


def test_an_account_stream_resumes_while_its_notices_are_kept_and_else_starts_from_a_snapshot(ayla, time_machine):
    game, player = ayla.new_game(), Player.objects.get()
    assert snapshots.opening(player, 1) == (1, None)
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    inbox.forget_old()
    assert snapshots.opening(player, 2) == (2, None)
    for resume_after in (None, 1, 99):
        after, snapshot = snapshots.opening(player, resume_after)
        assert (after, [(each.id, each.your_turn) for each in snapshot.games]) == (2, [(game, True)])


def test_invitations_do_not_crowd_a_players_own_games_out_of_the_snapshot(ayla, baran, monkeypatch):
    monkeypatch.setattr(snapshots, "MAX_LISTED", 2)
    game = ayla.new_game()
    for _ in range(3):
        baran.new_game(seats=["me", f"player:{ayla.id}", "open", "open"])
    _, snapshot = snapshots.opening(Player.objects.get(pk=ayla.id), None)
    assert ([each.id for each in snapshot.games], len(snapshot.invitations)) == ([game], 2)
