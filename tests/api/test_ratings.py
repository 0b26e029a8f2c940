from threading import Event

import pytest
from django.db import transaction

from games.engine.events import Sitter
from games.results.ratings import current_rating, ladder
from games.results.ratings.skill import NEW_PLAYER, Placing, forfeits, rate
from games.store.changes import changing
from okeyserver.infra import outbox
from okeyserver.models import Job
from tests.client import Client, at_once, ok, refused
from tests.played import hours_ago, log_of, manage, play_on, played, started, statements


@pytest.fixture
def four(db):
    return [Client.guest() for _ in range(4)]


def ratings(client, **query):
    return ok(Client().get(f"/players/{client.id}/ratings", **query))["results"]


def board(**query):
    return ok(Client().get("/leaderboard", **{"variant": "casual"} | query))


def changes(ranks, forfeited=(), sides=range(4)):
    placings = [
        Placing(side, rank, seat in forfeited) for seat, (side, rank) in enumerate(zip(sides, ranks, strict=True))
    ]
    return [round(skill.rating - NEW_PLAYER.rating) for skill in rate([NEW_PLAYER] * 4, placings)]


def test_a_better_rank_gains_more_and_equal_ranks_gain_the_same():
    assert changes([2, 1, 4, 3]) == [41, 123, -123, -41]
    assert changes([1, 2, 2, 2]) == [123, -41, -41, -41]
    assert changes([2, 1, 2, 1], sides=[0, 1, 0, 1]) == [-32, 32, -32, 32]


def test_whoever_forfeits_loses_as_much_as_a_last_place_even_if_all_do():
    assert changes([1, 2, 3, 4], forfeited=[0]) == [-123, 123, 41, -41]
    assert changes([1, 2, 3, 4], forfeited=range(4)) == [-123] * 4


def test_a_partner_who_stays_keeps_the_teams_result():
    assert changes([1, 2, 1, 2], forfeited=[0], sides=[0, 1, 0, 1]) == [-32, -32, 32, -32]
    assert changes([1, 2, 1, 2], forfeited=[0, 2], sides=[0, 1, 0, 1]) == [-32, 32, -32, 32]


def test_a_seat_forfeits_if_away_or_over_a_quarter_of_its_turns_were_played_for_it():
    assert not forfeits(Sitter(turns=12, auto_turns=3))
    assert forfeits(Sitter(turns=11, auto_turns=3))
    assert forfeits(Sitter(away=True, turns=12))


def test_a_matchmade_game_is_rated_and_leaving_it_is_a_loss(db):
    people = [Client.registered(f"player{number}") for number in range(4)]
    for person in people:
        ticket = ok(person.post("/matchmaking", {"variant": "casual", "rated": True}), 201)
    game, leaver = ticket["game"], people[0]
    seat = ok(leaver.post(f"/games/{game}/leave"))["you"]["seat"]
    play_on(game, absent=[seat])
    (rating,) = ratings(leaver)
    assert (rating["variant"], rating["games"], rating["provisional"]) == ("casual", 1, True)
    assert [(each["game"], each["forfeited"], each["change"]) for each in rating["history"]] == [(game, True, -123.1)]
    assert current_rating(leaver.id, "casual") == pytest.approx(rating["rating"], abs=0.1)
    assert current_rating(leaver.id, "101") == 1500
    assert board()["results"][-1]["player"]["id"] == leaver.id


def test_an_unrated_game_and_one_that_staff_ended_change_no_rating(four):
    played(*four)
    with transaction.atomic(), changing(started(*four, rated=True)) as change:
        change.abandon("admin")
    assert (ratings(four[0]), board()["results"]) == ([], [])


def test_ratings_do_not_depend_on_the_order_in_which_games_were_stored(db):
    def final(order):
        five = [Client.guest() for _ in range(5)]
        for number in order:
            played(*(five * 2)[number : number + 4], rated=True, seed=number, start=hours_ago(9 - number))
        return [[each["rating"] for each in ratings(client)[0]["history"]] for client in five]

    assert final([0, 1, 2]) == final([2, 0, 1])
    assert "agrees" in manage("rebuild", "--check")


def test_the_leaderboard_pages_by_rating_with_provisional_players_last(four):
    for hours in range(10):
        game = played(*four, rated=True, start=hours_ago(20 - hours))
    newcomers = [Client.guest() for _ in range(4)]
    played(*newcomers, rated=True)
    rows, query = [], {"limit": 3}
    while query:
        page = board(**query)
        rows += page["results"]
        query = page["next"] and {"limit": 3, "cursor": page["next"].partition("cursor=")[2].partition("&")[0]}
    assert rows == board()["results"]
    assert [(row["rank"], row["provisional"]) for row in rows] == [(rank, rank > 4) for rank in range(1, 9)]
    assert rows[0]["player"]["id"] == four[log_of(game, "game_ended")[0]["winners"][0]].id
    assert rows[0]["rating"] > rows[4]["rating"] > rows[1]["rating"]
    assert board(variant="101")["results"] == []
    history = ratings(four[0], variant="casual")[0]["history"]
    assert (len(history), history[-1]["game"]) == (10, game)
    assert (len(statements(board)), len(statements(lambda: ratings(four[0])))) == (1, 3)
    refused(four[0].get("/leaderboard", cursor="nonsense"), 400, "invalid")


def test_banned_and_deleted_players_leave_the_leaderboard_and_a_pardon_brings_them_back(four):
    played(*four, rated=True)
    staff = Client.staff()
    ok(four[0].delete("/me"), 204)
    ok(staff.post(f"/admin/players/{four[1].id}/ban"))
    assert {row["player"]["id"] for row in board()["results"]} == {four[2].id, four[3].id}
    ok(staff.post(f"/admin/players/{four[1].id}/unban"))
    assert [row["rank"] for row in board()["results"]] == [1, 2, 3]


def test_games_that_end_during_a_rebuild_do_not_wait_and_are_rated_after_it(transactional_db, four):
    holding, release = Event(), Event()

    def rebuilding():
        with transaction.atomic():
            ladder.lock_to_rerate("casual")
            holding.set()
            assert release.wait(30)

    def playing():
        holding.wait(30)
        try:
            for seed in (1, 2):
                played(*four, rated=True, seed=seed, start=hours_ago(5 - seed))
            with pytest.raises(outbox.NotYet):
                outbox.run(Job.objects.first().pk)
        finally:
            release.set()

    at_once([rebuilding, playing])
    assert ratings(four[0]) == []
    for job in Job.objects.order_by("-pk"):
        outbox.run(job.pk)
    assert len(ratings(four[0])[0]["history"]) == 2
    assert "agrees" in manage("rebuild", "--check")
