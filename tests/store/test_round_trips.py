"""Statements that share a round trip behave as if each had been sent by itself."""

import re

import pytest
from django.db import DataError, IntegrityError, OperationalError, connection, transaction

from games.store import states
from okeyserver.infra import bus
from okeyserver.infra.database import defer, query
from okeyserver.infra.postgresql.pipeline import Pipeline
from okeyserver.models import Job
from players.models import Player
from tests.client import ok, refused, table_of
from tests.decks import stack

ADD = "INSERT INTO okeyserver_job (kind, data, wake_at, attempts) VALUES (%s, '{}', now(), 0) RETURNING kind"


def kinds():
    return sorted(Job.objects.values_list("kind", flat=True))


def test_a_move_is_three_round_trips(transactional_db, ayla, monkeypatch):
    game, trips, run = ayla.new_game(), [], Pipeline.run
    move = ayla.view(game)["you"]["legal_moves"][0]
    monkeypatch.setattr(Pipeline, "run", lambda self, sent: trips.append(len(sent)) or run(self, sent))
    ok(ayla.send("POST", f"/games/{game}/moves", move, {"Idempotency-Key": "key"}))
    # The token; BEGIN, the lock and the seats; the event, the game's row, the receipt and COMMIT.
    assert trips == [1, 3, 4]


def test_a_refused_move_keeps_the_prepared_statements(transactional_db, ayla):
    game = ayla.new_game()
    refused(ayla.move(game, "draw", source="pile"), 409, "wrong_phase")
    prepared = query("SELECT name FROM pg_prepared_statements")
    refused(ayla.move(game, "draw", source="pile"), 409, "wrong_phase")
    assert query("SELECT name FROM pg_prepared_statements") == prepared
    assert len(prepared) > 4


def test_the_orm_sees_what_was_deferred_and_a_rollback_takes_only_its_own(transactional_db):
    with transaction.atomic():
        first = defer(ADD, ["kept"])
        with pytest.raises(ZeroDivisionError), transaction.atomic():
            defer(ADD, ["undone"]), 1 / 0
        assert (kinds(), first.rows) == (["kept"], [("kept",)])
        defer(ADD, ["last"])
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        defer(ADD, ["never sent"]), 1 / 0
    assert kinds() == ["kept", "last"]


@pytest.mark.parametrize(("kind", "error"), [(None, IntegrityError), ("nul \0", DataError)])
def test_a_deferred_statement_that_fails_stops_the_commit(transactional_db, kind, error):
    called = []

    def add_both():
        with transaction.atomic():
            transaction.on_commit(lambda: called.append(True))
            defer(ADD, ["first"]), defer(ADD, [kind])

    with pytest.raises(error):
        add_both()
    assert (kinds(), called, query(ADD, ["next"])) == ([], [], [("next",)])


def test_a_connection_that_is_lost_half_way_is_reported_as_down(transactional_db):
    with pytest.raises(OperationalError):
        query("SELECT pg_terminate_backend(pg_backend_pid())")
    connection.close()
    assert query("SELECT 1") == [(1,)]


def test_a_notification_carries_no_hidden_tile(transactional_db, monkeypatch):
    sent = []
    monkeypatch.setattr(bus, "publish", lambda channel, message: sent.append(message))
    game, (ayla, baran) = table_of(2, decks=[stack({0: "Y1", 1: "K13"}, "B1", pile="R12")])
    ok(ayla.move(game, "discard", tile="Y1"))
    ok(baran.move(game, "draw", source="pile"))
    assert set(re.findall(rb'"([YBKR]\d+)"', b"".join(sent))) == {b"Y1"}
    assert b"tile_drawn" in sent[-1]


def test_a_games_seats_are_found_without_reading_every_player(db):
    game, _ = table_of(4)
    Player.objects.bulk_create(Player(name=f"Guest {number}") for number in range(800))
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL random_page_cost = 4; ANALYZE players_player, games_seat")
        cursor.execute(f"EXPLAIN {states._SEATS}", [game])
        [scan] = [line for (line,) in cursor.fetchall() if " on players_player" in line and "Bitmap Index" not in line]
    assert "Seq Scan" not in scan
