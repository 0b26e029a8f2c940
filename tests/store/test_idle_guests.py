from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.tables import allowances
from okeyserver.infra import chores
from players import idle_guests
from players.models import Inbox, Player, Token
from tests.client import Client, ok, refused
from tests.e2e.stack import eventually

OPEN = ["me", "open", "open", "open"]


def age(days=31):
    then = timezone.now() - timedelta(days=days)
    Player.objects.update(created_at=then)
    Token.objects.update(used_at=then)


def sweep():
    """The number of batches that it took."""
    chore, batches = idle_guests.Sweep(), 1
    while chore():
        batches += 1
    return batches


def remaining():
    return set(Player.objects.values_list("pk", flat=True))


def elsewhere(call):
    try:
        return call()
    finally:
        connection.close()


def test_the_scheduler_has_the_chore():
    assert [chore for chore in chores.CHORES if isinstance(chore.work, idle_guests.Sweep)]


def test_only_guests_who_never_played_and_stayed_away_go(db, monkeypatch):
    gone, declined, host, seated, invited, watcher, waiting, banned, account, back = (Client.guest() for _ in range(10))
    game = host.new_game(seats=["me", "open", f"player:{invited.id}", f"player:{declined.id}"], visibility="public")
    ok(seated.post(f"/games/{game}/join"))
    assert declined.post(f"/games/{game}/leave").status_code < 300
    watcher.new_game(seats=["bot:easy"] * 4)
    assert waiting.post("/matchmaking").status_code < 300
    Player.objects.filter(pk=banned.id).update(banned=True)
    ok(account.post("/auth/register", {"username": "ayla", "password": "a long test password"}), 201)
    everyone = remaining()

    age(29)
    sweep()
    assert remaining() == everyone

    age(31)
    ok(back.get("/me"))
    monkeypatch.setattr(chores, "BATCH", 3)
    assert sweep() == 4
    assert everyone - remaining() == {gone.id, declined.id}
    assert not Inbox.objects.filter(player=declined.id).exists()
    refused(gone.get("/me"), 401, "unauthenticated")


def test_a_guest_who_is_just_being_given_a_seat_stays(transactional_db):
    host, guest = Client.guest(), Client.guest()
    age()
    with ThreadPoolExecutor() as pool:
        ok(host.get("/me"))
        with transaction.atomic():
            allowances.lock_player(Player.objects.get(pk=host.id), [guest.id])
            pool.submit(elsewhere, sweep).result(30)
            host.new_game(seats=["me", f"player:{guest.id}", "open", "open"])
    assert guest.id in remaining()


@pytest.mark.parametrize("locked", [False, True], ids=["before the lock", "under the lock"])
def test_a_guest_who_takes_a_seat_during_the_sweep_gets_it_or_a_clean_refusal(transactional_db, monkeypatch, locked):
    game, guest = Client.guest().new_game(seats=OPEN, visibility="public"), Client.guest()
    age()
    look, joins = idle_guests._idle, []

    def waits_for_a_lock():
        with connection.cursor() as cursor:
            cursor.execute("SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            return cursor.rowcount

    def look_and_be_overtaken(ids, *, lock):
        found = look(ids, lock=lock)
        if lock == locked:
            assert found == {guest.id}
            joins.append(pool.submit(elsewhere, lambda: guest.post(f"/games/{game}/join")))
            eventually(waits_for_a_lock if locked else joins[0].done)
        return found

    monkeypatch.setattr(idle_guests, "_idle", look_and_be_overtaken)
    with ThreadPoolExecutor() as pool:
        sweep()
    assert (joins[0].result().status_code, guest.id in remaining()) == ((401, False) if locked else (200, True))
