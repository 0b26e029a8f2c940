"""A draw is no win, also in what was stored before draws, hosts and absences had columns."""

from importlib import import_module

from django.apps import apps
from django.db import connection

from games.models import Game, Membership
from tests.client import ok, table_of
from tests.played import hours_ago, manage, played, projected

# Nobody finishes in one turn, so all stay on their first score.
DRAWN = {"turn_limit": 1, "max_rounds": 1}
UPGRADE = import_module("games.migrations.0006_hosts_and_draws")


def win_draw_and_win(ayla, baran):
    seed = next(seed for seed in range(20) if ayla.view(played(None, seed=seed))["winners"] == [0])
    played(ayla, baran, seed=seed, start=hours_ago(9))
    drawn = played(ayla, baran, rules=DRAWN, start=hours_ago(6))
    played(ayla, baran, seed=seed, start=hours_ago(3))
    return drawn


def test_a_draw_is_no_win_and_ends_a_streak(ayla, baran):
    view = ayla.view(win_draw_and_win(ayla, baran))
    assert (view["draw"], view["winners"]) == (True, [0, 1, 2, 3])
    stats = ok(ayla.get("/players/me/stats"))
    assert (stats["matches"], stats["wins"], stats["streak"]) == (3, 2, {"current": 1, "best": 1})
    assert [(game["won"], game["draw"]) for game in stats["recent"]] == [(True, False), (False, True), (True, False)]
    assert ok(ayla.get("/stats"))["levels"]["person"]["wins"] == 2


def test_the_upgrade_takes_old_draws_out_of_the_wins(ayla, baran, monkeypatch):
    with monkeypatch.context() as as_released:
        as_released.setattr("games.results.stats.counting.is_draw", lambda winners: False)
        win_draw_and_win(ayla, baran)
        played(baran, variant="partnership", rules=DRAWN | {"show": False})
    assert ok(ayla.get("/players/me/stats"))["streak"]["best"] == 3
    UPGRADE.uncount_draws(apps, None)
    upgraded = projected()
    manage("rebuild")
    assert upgraded == projected()


def test_the_upgrade_gives_old_games_the_hosts_and_absences_that_they_would_have_now(ayla, baran):
    running, people = table_of(3)
    for person, route in zip(people[1:] * 2, ("leave", "leave", "resume", "leave"), strict=True):
        ok(person.post(f"/games/{running}/{route}"))
    ayla.new_game(seats=["open"] * 4)
    handed, vacant, _ = (ayla.new_game(seats=["me", *["open"] * 3], visibility="public") for _ in range(3))
    ok(baran.post(f"/games/{handed}/join", {"seat": 3})), ok(people[0].post(f"/games/{handed}/join"))
    ok(ayla.post(f"/games/{handed}/leave")), ok(ayla.post(f"/games/{vacant}/leave"))
    right = list(Game.objects.order_by("pk").values_list("host", "away"))
    Game.objects.update(host=None, away=[])
    Membership.objects.filter(role="left").update(role="creator")
    with connection.cursor() as cursor:
        cursor.execute(UPGRADE.HOSTS + UPGRADE.AWAY)
    assert list(Game.objects.order_by("pk").values_list("host", "away")) == right
    manage("rebuild", "--check")
