"""A deleted or banned player leaves every game, whatever races with that or cuts it short."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.models import Seat, Ticket
from games.tables import matchmaking
from okeyserver.infra import outbox
from okeyserver.models import Job
from players import tokens
from players.models import Player
from tests.client import Client, at_once, ok, refused, table_of


class Killed(BaseException):
    pass


def killed(*_, **__):
    raise Killed


@pytest.fixture(params=["delete", "ban"])
def depart(request, db):
    staff = Client.staff()
    if request.param == "ban":
        return lambda client: ok(staff.post(f"/admin/players/{client.id}/ban"))
    return lambda client: ok(client.delete("/me"), 204)


@pytest.fixture
def depart_once_authenticated(depart, monkeypatch):
    """The client's next request passes authentication, and then the departure commits."""

    def arrange(client):
        find = tokens.find

        def find_then_depart(secret):
            monkeypatch.setattr(tokens, "find", find)
            token = find(secret)
            depart(client)
            return token

        monkeypatch.setattr(tokens, "find", find_then_depart)

    return arrange


def test_a_departure_that_is_cut_short_is_finished_later(depart, monkeypatch, time_machine):
    playing, (ayla, baran) = table_of(2)
    waiting = baran.new_game(seats=["me", "open", "open", "open"], visibility="public")
    ok(ayla.post(f"/games/{waiting}/join"))
    ok(ayla.post("/matchmaking", {"bots_after_seconds": 1}), 201)
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(matchmaking, "withdraw", killed)
        depart(ayla)

    time_machine.move_to(timezone.now() + timedelta(seconds=60))
    matchmaking.seat_waiting()
    assert Seat.objects.filter(player=ayla.id).count() == 2
    outbox.run(Job.objects.get().pk)
    assert baran.view(playing)["seats"][0]["away"] is True
    assert baran.view(waiting)["seats"][1]["player"] is None
    assert not Ticket.objects.exists()
    assert not Job.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("route", ["/games/{game}/join", "/games", "/matchmaking"])
def test_a_request_that_has_passed_authentication_takes_no_seat(ayla, baran, depart_once_authenticated, route):
    game = baran.new_game(seats=["me", "open", "open", "open"], visibility="public")
    depart_once_authenticated(ayla)
    assert ayla.post(route.format(game=game)).json().get("code") in ("banned", "unauthenticated")
    assert not Seat.objects.filter(player=ayla.id).exists()
    assert not Ticket.objects.exists()


def test_a_move_that_has_passed_authentication_does_not_take_the_seat_back(depart_once_authenticated):
    game, (ayla, baran) = table_of(2)
    move = ayla.view(game)["you"]["legal_moves"][0]
    depart_once_authenticated(ayla)
    assert ayla.post(f"/games/{game}/moves", move).json().get("code") in ("banned", "unauthenticated")
    assert baran.view(game)["seats"][0]["away"] is True


def test_a_token_that_was_issued_as_its_account_was_deleted_does_not_work(ayla):
    ok(ayla.delete("/me"), 204)
    ayla.token = tokens.issue(Player.objects.get(pk=ayla.id))
    refused(ayla.get("/me"), 401, "unauthenticated")


def test_a_ban_that_is_lifted_before_its_job_runs_removes_nobody(db, monkeypatch):
    staff, (game, (ayla, _)) = Client.staff(), table_of(2)
    monkeypatch.setattr(outbox, "try_now", lambda job: None)
    ok(staff.post(f"/admin/players/{ayla.id}/ban"))
    ok(staff.post(f"/admin/players/{ayla.id}/unban"))
    outbox.run(Job.objects.get().pk)
    assert ayla.view(game)["seats"][0]["away"] is False


@pytest.mark.slow
def test_no_seat_stays_reserved_for_a_player_who_departs_as_they_are_invited(transactional_db, ayla, depart):
    for _ in range(8):
        guest = Client.guest()
        invite = partial(ayla.post, "/games", {"seats": ["me", f"player:{guest.id}", "open", "open"]})
        at_once([invite, partial(depart, guest)])
        assert not Seat.objects.filter(reserved_for=guest.id).exists()
