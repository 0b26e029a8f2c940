"""Does a move cost more in a long game, or in a big database?

    ./run test benchmarks/move_cost.py -s

It makes people's moves through Django in this process, with the state cache emptied before each, so that every move
pays for a replay. The games that fill the database are copies of one real game's rows.
"""

import time
from statistics import median

from django.db import connection

from games.models import EventRow, Game
from games.store import states
from tests.client import ok, table_of

MOVES = 80
RULES = {"turn_limit": 40, "start_score": 100}


def move(game, guests):
    """Seconds that the next move takes."""
    guest = guests[guests[0].view(game)["round"]["turn"]]
    chosen = guest.view(game)["you"]["legal_moves"][0]
    states._cache.clear()
    began = time.perf_counter()
    ok(guest.post(f"/games/{game}/moves", chosen))
    return time.perf_counter() - began


def played(rounds):
    game, guests = table_of(4, rules=RULES)
    while guests[0].view(game)["round"]["number"] <= rounds:
        move(game, guests)
    return game, guests


def fill(model_game, total):
    copies = f"FROM generate_series({Game.objects.count() + 1}, {total}) n"
    with connection.cursor() as cursor:
        for table, key in (("games_game", "id"), ("games_seat", "game_id"), ("games_event", "game_id")):
            cursor.execute(
                f"INSERT INTO {table} SELECT (jsonb_populate_record(t, jsonb_build_object('{key}', md5(n::text)))).* "
                f"{copies}, {table} t WHERE t.{key} = '{model_game}'"
            )
        cursor.execute("ANALYZE")


def side_by_side(*tables):
    """Median milliseconds of each table's moves. They take turns, so that the machine's noise falls on all alike."""
    samples = [[move(*table) for table in tables] for _ in range(MOVES)]
    return [1000 * median(column) for column in zip(*samples, strict=True)]


def floor():
    """Milliseconds of a request that reads no game, which tells how the machine's own speed drifted."""
    guest = table_of(1)[1][0]

    def ask():
        began = time.perf_counter()
        ok(guest.get("/me"))
        return time.perf_counter() - began

    return 1000 * median(ask() for _ in range(300))


def test_move_cost(transactional_db):
    short, long = played(3), played(30)
    events = [Game.objects.get(pk=game).seq for game, _ in (short, long)]
    in_short, in_long = side_by_side(short, long)
    print(f"\n{events[0]} events: {in_short:.2f} ms; {events[1]}: {in_long:.2f} ms; ratio {in_long / in_short:.2f}")

    model, costs = played(1)[0], []
    for total in (1_000, 10_000):
        fill(model, total)
        (cost,), base = side_by_side(played(1)), floor()
        costs.append(cost / base)
        print(f"{total} games, {EventRow.objects.count()} events: {cost:.2f} ms, {cost / base:.2f} times GET /me")
    print(f"ratio {costs[1] / costs[0]:.2f}")
