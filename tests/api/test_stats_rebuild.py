from functools import partial
from threading import Barrier

import pytest
from django.core.management import CommandError
from django.db import transaction
from django.db.models import F

from games import models
from games.maintenance.rebuilding import CannotRebuild, rebuild
from games.store.changes import changing
from tests.client import Client, at_once, ok
from tests.played import forget_projections, hours_ago, manage, play_at, play_on, played, projected, started


def everything():
    games = models.Game.objects.order_by("pk").values()
    return projected(), list(games), list(models.Membership.objects.order_by("pk").values())


def fill():
    four = [Client.guest() for _ in range(4)]
    played(*four, rated=True, start=hours_ago(30))
    played(*reversed(four), rated=True, seed=1)
    play_on(started(four[0], variant="101"), rounds=1)
    four[0].new_game(seats=["me", f"player:{four[1].id}", "open", "open"])
    return four


def test_rebuild_recreates_every_row_identically_from_the_events(db):
    fill()
    before = everything()
    assert "agrees" in manage("rebuild")
    forget_projections()
    models.Membership.objects.all().delete()
    models.Game.objects.update(seq=1, status="waiting", scores=[], ranks=None, due_at=None, wake_at=None)
    manage("rebuild")
    assert everything() == before


@pytest.mark.slow
def test_check_finds_a_change_to_any_projection_and_mends_nothing(db):
    four = fill()
    right = everything()
    damage = [
        (models.PlayerTotals, {"wins": F("wins") + 1}),
        (models.Rivalry, {"variant": "canak", "opponent": four[0].id}),
        (models.ServerTotals, {"shows": 7}),
        (models.Activity, {"moves": 1}),
        (models.Result, {"score": 99}),
        (models.Streaks, {"runs": {}}),
        (models.RatedSeat, {"forfeited": True}),
        (models.RatedSeat, {"rating": 1}),
        (models.Rating, {"rating": 3000}),
        (models.Rating, {"bot": True}),
        (models.Membership, {"status": "abandoned"}),
        (models.Game, {"round": 77}),
    ]
    for model, change in damage:
        model.objects.filter(pk=model.objects.order_by("pk")[0].pk).update(**change)
        damaged = everything()
        with pytest.raises(CommandError, match="Differences from the log"):
            manage("rebuild", "--check")
        assert everything() == damaged
        assert "Mended" in manage("rebuild")
        assert everything() == right, model


@pytest.mark.slow
def test_games_that_end_during_a_rebuild_count_once_and_do_not_wait_for_it(transactional_db):
    four = fill()
    live = [started(*four, rated=True) for _ in range(4)]
    forget_projections()

    def meanwhile():
        if live:
            at_once([partial(play_on, live.pop())])

    def track(items, title):
        if title != "Ratings":
            meanwhile()
        return items

    for _ in rebuild(mend=True, track=track):
        meanwhile()
    assert not live
    assert "agrees" in manage("rebuild", "--check")
    assert ok(four[1].get(f"/players/{four[1].id}/stats"))["matches"] == 6
    assert [row["games"] for row in ok(four[1].get("/leaderboard", variant="casual"))["results"]] == [6] * 4


def test_only_one_rebuild_runs_at_a_time(transactional_db):
    def track(items, title):
        with pytest.raises(CannotRebuild, match="Another rebuild"):
            at_once([lambda: list(rebuild(mend=True))])
        return items

    assert list(rebuild(mend=True, track=track)) == []


@pytest.mark.slow
def test_games_of_the_same_players_that_end_at_once_neither_deadlock_nor_lose_a_count(transactional_db):
    four = [Client.guest() for _ in range(4)]
    games = [started(*(four * 2)[turn % 4 :][:4], rated=True) for turn in range(6)]
    gate = Barrier(len(games))

    def finish(game):
        with transaction.atomic(), changing(game) as change:
            play_at(change)
            gate.wait(60)

    at_once([partial(finish, game) for game in games])
    assert "agrees" in manage("rebuild", "--check")
    assert ok(four[0].get(f"/players/{four[0].id}/stats"))["matches"] == 6
