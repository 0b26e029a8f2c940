"""PostgreSQL's limits on a serving process, shortened."""

import time

import pytest
from django.db import OperationalError, connection, transaction

from okeyserver.infra import timeouts
from okeyserver.infra.database import DOWN, query


@pytest.fixture(params=["direct", "pooled"])
def brisk(request, transactional_db, monkeypatch):
    monkeypatch.setattr(timeouts, "chosen", dict.fromkeys(timeouts.BRISK, "200ms"))
    if request.param == "pooled":
        connection.ensure_connection()
        monkeypatch.setattr(connection, "_pooled", True)
    else:
        connection.close()
    yield
    timeouts.chosen.clear()
    connection.close()


def test_a_long_statement_is_cancelled(brisk):
    with pytest.raises(OperationalError, match="statement timeout"), transaction.atomic():
        query("SELECT pg_sleep(5)")


@pytest.mark.slow
def test_a_transaction_that_is_left_open_is_ended(brisk):
    @transaction.atomic
    def vanish():
        query("SELECT 1")
        time.sleep(0.6)

    with pytest.raises(DOWN):
        vanish()
