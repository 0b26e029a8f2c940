"""A forfeit is a last place in the statistics as in the ratings, also in what was stored before that was so."""

from importlib import import_module

from django.apps import apps

from tests.client import Client, ok
from tests.played import manage, play_on, projected, started

UPGRADE = import_module("games.migrations.0012_forfeits_come_last")


def won_by_a_stand_in(players, variant="classic", absent=(0,)):
    for seed in range(30):
        game = started(*players, variant=variant, rules={"max_rounds": 1, "show": False}, rated=True, seed=str(seed))
        play_on(game, absent=absent)
        if (view := players[0].view(game))["winners"] in ([0], [0, 2]):
            return view
    raise AssertionError("Seat 0 never won.")


def test_whoever_forfeits_has_no_win_and_those_who_stayed_move_up(db):
    players = [Client.guest() for _ in range(4)]
    view = won_by_a_stand_in(players)
    stats = [ok(client.get("/players/me/stats")) for client in players]
    assert (view["ranks"], view["forfeits"]) == ([1, 2, 2, 2], [0])
    latest = [each["recent"][0] for each in stats]
    assert [(game["rank"], game["won"]) for game in latest] == [(4, False), (1, True), (1, True), (1, True)]
    assert (stats[0]["wins"], stats[0]["streak"]["best"]) == (0, 0)
    assert {(rival["ahead"], rival["behind"]) for rival in stats[0]["head_to_head"]} == {(0, stats[0]["matches"])}


def test_the_upgrade_counts_old_forfeits_in_the_same_way(db, monkeypatch):
    players = [Client.guest() for _ in range(4)]
    with monkeypatch.context() as as_released:
        as_released.setattr("games.results.stats.counting.forfeited_seats", lambda game, match: [])
        won_by_a_stand_in(players)
        won_by_a_stand_in(players, "partnership", absent=(0,))
        won_by_a_stand_in(players, "partnership", absent=(0, 2))
    old = projected()
    UPGRADE.put_forfeits_last(apps, None)
    upgraded = projected()
    manage("rebuild")
    assert old != upgraded == projected()
