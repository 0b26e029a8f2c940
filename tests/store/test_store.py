from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, IntegrityError, connection, transaction

from games.engine.evolve import replay
from games.engine.options import VARIANTS, ClassicRules
from games.maintenance.verification import first_difference
from games.models import EventRow, Game
from games.store import states
from games.store.log import codec, read
from games.store.log.append import append
from tests.client import ok, run_due


def sql(statement, *values):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement, values or None)


def tamper(statement, *values):
    """What only a superuser can do: switch the triggers off."""
    sql("SET LOCAL session_replication_role = replica")
    sql(statement, *values)
    sql("SET LOCAL session_replication_role = origin")


@pytest.mark.parametrize("statement", ["UPDATE games_event SET seq = seq + 100", "DELETE FROM games_event"])
def test_postgresql_refuses_to_change_an_event(ayla, statement):
    ayla.new_game()
    with pytest.raises(DatabaseError, match="append-only"):
        sql(statement)
    assert EventRow.objects.count() == 7


def test_postgresql_refuses_truncate_outside_a_test_database(db):
    # The same trigger, in a schema where current_database() gives the name of a real one.
    sql("CREATE SCHEMA real; CREATE FUNCTION real.current_database() RETURNS name RETURN 'okey'::name")
    sql("SET LOCAL search_path = real, pg_catalog, public")
    with pytest.raises(DatabaseError, match="TRUNCATE is refused"):
        sql("TRUNCATE games_event")


def test_a_seq_is_stored_once(ayla):
    game = ayla.new_game()
    with pytest.raises(IntegrityError), transaction.atomic():
        append(game, read.entries(game, after=6))


def test_the_state_at_every_seq_is_the_replay_of_the_whole_log(ayla):
    game = ayla.new_game(variant="canak", rules={"turn_limit": 8, "max_rounds": 3}, break_seconds=0.001)
    ok(ayla.post(f"/games/{game}/leave"))
    while ayla.view(game)["status"] == "playing":
        run_due(game)
    entries = read.entries(game)
    for entry in entries:
        assert states.match_at(game, entry.seq) == replay(entries[: entry.seq])


def test_a_move_in_round_50_reads_as_little_as_one_in_round_1(ayla):
    game = ayla.new_game(rules={"turn_limit": 1, "show": False, "start_score": 100, "max_rounds": 50})
    ayla.play_out(game)
    deals = read.deals(game)
    assert deals[-1].round == 50
    assert [len(read.entries_for_state(game, deal.seq + 1)) for deal in deals] == [8] + [3] * 49


def test_a_move_takes_a_fixed_few_statements(transactional_db, ayla, django_assert_num_queries):
    game = ayla.new_game()
    move = ayla.view(game)["you"]["legal_moves"][0]
    # The token; then BEGIN, the lock, the seats, the append, the game's row, the receipt and COMMIT.
    with django_assert_num_queries(8):
        ok(ayla.send("POST", f"/games/{game}/moves", move, {"Idempotency-Key": "key"}))


def test_a_cached_state_whose_events_the_database_lost_is_not_trusted(transactional_db, ayla):
    game = ayla.new_game()
    row, true = Game.objects.get(), states.load(game).match
    row.updated_at -= timedelta(seconds=1)
    for lost in (replace(true, pot=99), replace(states.match_at(game, 6), pot=99)):
        states.remember(row, lost)
        assert states.load(game).match == true


def test_an_old_game_replays_by_its_own_rules_after_a_default_changes(ayla, monkeypatch):
    game = ayla.new_game()
    monkeypatch.setitem(VARIANTS, "classic", replace(VARIANTS["classic"], rules=ClassicRules(start_score=7)))
    assert ayla.view(game)["seats"][0]["score"] == 20
    assert first_difference(game) is None


def test_a_log_from_before_an_option_existed_still_verifies(ayla):
    game = ayla.new_game()
    tamper("UPDATE games_event SET data = data #- '{rules,pot_on_pairs}' #- '{carried,rules,pot_on_pairs}'")
    assert "pot_on_pairs" not in str(list(EventRow.objects.values("data")))
    assert first_difference(game) is None


def test_an_old_version_is_upgraded_on_read_and_a_newer_one_is_refused(monkeypatch):
    monkeypatch.setitem(codec.UPGRADES, "tile_discarded", [lambda data: data | {"tile": data["face"]}])
    assert codec.entry_of(9, "tile_discarded", 1, None, {"seat": 0, "face": "R5"}).event.tile == "R5"
    with pytest.raises(codec.UnknownFormat):
        codec.entry_of(9, "tile_discarded", 3, None, {})


@pytest.mark.parametrize(
    ("statement", "difference"),
    [
        ("UPDATE games_event SET data = data || '{\"seat\": 2}' WHERE seq = 8", "event 8: tile_discarded is against"),
        ("UPDATE games_event SET data = data || '{\"pile\": 47}' WHERE seq = 7", "event 7: round_dealt differs"),
        ("UPDATE games_event SET data = data - 'tile' WHERE seq = 8", "cannot be read"),
        ("DELETE FROM games_event WHERE seq = 9", "event 9: expected seq 9"),
        ("DELETE FROM games_event WHERE seq > 9", "seq"),
        ("UPDATE games_game SET scores = '[1, 2, 3, 4]'", "scores"),
    ],
)
def test_verify_names_the_first_difference(ayla, capsys, statement, difference):
    game = ayla.new_game()
    ayla.play_turn(game)
    run_due(game)
    call_command("verify")
    tamper(statement)
    with pytest.raises(CommandError):
        call_command("verify")
    (said,) = [line for line in capsys.readouterr().out.splitlines() if game in line]
    assert difference in said


def test_every_unique_key_of_a_games_own_rows_includes_the_game_so_that_they_can_be_sharded(db):
    tables = ["games_event", "games_seat", "games_secret", "games_membership", "games_result", "games_ratedseat"]
    with connection.cursor() as cursor:
        for table, key in {"games_game": "id", **dict.fromkeys([*tables, "bots_review"], "game_id")}.items():
            constraints = connection.introspection.get_constraints(cursor, table).values()
            assert {key in each["columns"] for each in constraints if each["unique"]} == {True}, table


def test_the_migrations_are_up_to_date(db):
    call_command("makemigrations", "--check", "--dry-run")
