import re
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.results.stats.counting import _finish
from games.timing.tasks import advance
from tests.client import Client, ok, refused, run_due
from tests.decks import stack
from tests.engine.tables import Game
from tests.played import hours_ago, log_of, play_on, played, projected, started, statements

MOVES = "tile_drawn tile_discarded indicator_shown hand_finished tiles_melded tile_laid_off okey_swapped tile_returned"


def stats(client, viewer=None, **query):
    return ok((viewer or Client()).get(f"/players/{client.id}/stats", **query))


def winner(game):
    return log_of(game, "game_ended")[0]["winners"][0]


def test_a_new_player_has_zeros(ayla):
    figures = stats(ayla)
    assert [figures[name] for name in ("matches", "wins", "rounds", "rounds_won", "shows", "points")] == [0] * 6
    assert figures["finishes"] == {"sets": 0, "sets_okey": 0, "pairs": 0, "pairs_okey": 0}
    assert (figures["average_turns_to_finish"], figures["streak"]) == (None, {"current": 0, "best": 0})
    refused(ayla.get("/players/nobodyatall/stats"), 404, "not_found")
    refused(ayla.get(f"/players/{ayla.id}/stats", variant="chess"), 400, "invalid")


def test_a_players_totals_are_those_of_the_log(db):
    four = [Client.guest() for _ in range(4)]
    game = played(*four, variant="classic", rules={"max_rounds": 6})
    (end,), ends = log_of(game, "game_ended"), log_of(game, "round_ended")
    assert log_of(game, "indicator_shown")
    for seat, client in enumerate(four):
        own = [event for event in log_of(game) if event.get("seat") == seat]
        won = {event["round"] for event in own if event["type"] == "hand_finished"}
        turns = sum(event["round"] in won and event["type"] in ("tile_discarded", "hand_finished") for event in own)
        figures = stats(client)
        assert (figures["matches"], figures["wins"]) == (1, seat in end["winners"])
        assert (figures["rounds"], figures["rounds_won"]) == (len(ends), len(won))
        assert sum(figures["finishes"].values()) == len(won)
        assert figures["shows"] == sum(event["type"] == "indicator_shown" for event in own)
        assert figures["points"] == end["scores"][seat] - 20
        assert figures["average_turns_to_finish"] == (round(turns / len(won), 2) if won else None)
        assert figures["variants"]["classic"].items() <= figures.items()


SETS = "Y1 Y2 Y3 B4 B5 B6 K7 K8 K9 R9 R10 R11 R12 Y4"
PAIRS = "Y1 Y1 B4 B4 K7 K7 R9 R9 Y12 Y12 B2 B2 K13 K13"
WHOLE_HAND = "run Y1 Y2 Y3 Y4 Y5 Y6 Y7, run B1 B2 B3 B4 B5 B6 B7, run K1 K2 K3 K4 K5 K6 K7"


@pytest.mark.parametrize(
    ("variant", "hand", "moves", "kind", "elden"),
    [
        ("classic", f"{SETS} K2", ["finish K2"], "sets", 0),
        ("canak", f"{SETS} R5", ["finish R5"], "sets_okey", 0),
        ("classic", f"{PAIRS} K2", ["finish K2"], "pairs", 0),
        ("classic", f"{PAIRS} R5", ["finish R5"], "pairs_okey", 0),
        ("101", re.sub("run|,", "", WHOLE_HAND) + " K12", [WHOLE_HAND, "throw K12"], "sets", 1),
        ("101", re.sub("run|,", "", WHOLE_HAND) + " R5", [WHOLE_HAND, "throw R5"], "sets_okey", 1),
        ("casual", f"{SETS} J", ["finish J"], "sets_okey", 0),
    ],
)
def test_each_kind_of_finish_is_told_apart_in_both_engines(variant, hand, moves, kind, elden):
    game = Game.dealt(variant, {0: hand}, "R4", **({"dealer_extra_tile": True} if variant == "casual" else {}))
    game.do(*moves)
    assert _finish(game.entries[6:]) == {kind: 1, "elden": elden}


def test_the_finishes_of_101_are_counted_as_they_were_scored(ayla):
    game = played(ayla, variant="101", rules={"rounds": 12})
    causes = [line["cause"] for end in log_of(game, "round_ended") for line in end["lines"]]
    scored = Counter(cause for cause in causes if cause.startswith("finish"))
    seats = ok(ayla.get("/stats"))["seats"]
    assert scored["finish"] > 0
    assert sum(seat["finishes"]["sets"] for seat in seats) == scored["finish"] + scored["finish_elden"]
    assert sum(seat["elden"] for seat in seats) == sum(scored[cause] for cause in scored if "elden" in cause)


def test_partners_share_a_round_but_not_its_finish_and_are_no_rivals(ayla, baran):
    game = played(ayla, None, baran, variant="partnership", rules={"max_rounds": 6})
    winners = Counter(end["winner"] for end in log_of(game, "round_ended"))
    assert stats(ayla)["rounds_won"] == stats(baran)["rounds_won"] == winners[0] + winners[2] > 0
    assert sum(stats(baran)["finishes"].values()) == winners[2]
    assert (stats(ayla)["head_to_head"], stats(ayla, opponents="bots")["matches"]) == ([], 1)


def test_variant_and_opponents_narrow_everything(ayla, baran):
    alone = played(ayla, start=hours_ago(5))
    together = played(ayla, baran, start=hours_ago(4))
    yuzbir = played(baran, ayla, variant="101", rules={"rounds": 1})

    def counted(**query):
        figures = stats(ayla, **query)
        assert figures["matches"] == len(figures["recent"])
        return [each["game"] for each in figures["recent"]], [each["matches"] for each in figures["head_to_head"]]

    assert counted() == ([yuzbir, together, alone], [2])
    assert counted(variant="Yüzbir") == ([yuzbir], [1])
    assert counted(opponents="bots") == ([alone], [])
    assert counted(variant="casual", opponents="people") == ([together], [1])
    assert counted(variant="canak") == ([], [])


def test_streaks_and_head_to_head_follow_the_order_in_which_games_ended(ayla, baran):
    best = winner(played())

    def match(won, hours):
        seats = [None] * 4
        seats[best], seats[best - 1] = (ayla, baran) if won else (baran, ayla)
        played(*seats, start=hours_ago(hours))

    for hours in (9, 8, 6, 5, 4):
        match(True, hours)
    assert stats(ayla)["streak"] == {"current": 5, "best": 5}
    match(False, 5.5)
    assert stats(ayla)["streak"] == stats(ayla, variant="casual", opponents="people")["streak"]
    assert stats(ayla)["streak"] == {"current": 2, "best": 3}
    assert stats(ayla)["head_to_head"] == [
        {
            "opponent": {"id": baran.id, "name": "Baran", "bot": False, "username": None, "guest": True},
            "matches": 6,
            "ahead": 5,
            "behind": 1,
        }
    ]


def test_a_private_game_counts_but_only_its_player_finds_it(ayla, baran):
    game = played(ayla, visibility="private")
    assert (stats(ayla, baran)["matches"], stats(ayla, baran)["recent"]) == (1, [])
    assert [each["game"] for each in stats(ayla, ayla)["recent"]] == [game]


def test_a_stacked_game_and_one_that_never_started_count_nowhere(ayla):
    play_on(ayla.new_game(decks=[stack({}, "R5")], rules={"max_rounds": 2}))
    ok(ayla.delete(f"/games/{ayla.new_game(seats=['me', 'open', 'open', 'open'])}"), 204)
    assert not any(projected().values())


def test_a_round_counts_as_it_ends_and_an_abandoned_game_is_no_match(ayla):
    game = started(ayla, variant="classic")
    play_on(game, rounds=1)
    assert (stats(ayla)["rounds"], stats(ayla)["matches"]) == (1, 0)
    ok(Client.staff().post(f"/admin/games/{game}/end"))
    figures = stats(ayla)
    assert (figures["rounds"], figures["matches"], figures["wins"], figures["abandoned"]) == (1, 0, 0, 1)


def test_a_game_counts_once_though_its_tasks_run_again(ayla):
    game = ayla.new_game(variant="casual", seats=["bot:medium"] * 4)
    run_due(game)
    before, last = projected(), ayla.view(game)["seq"]
    for seq in range(last - 5, last + 1):
        advance(game, seq)
    assert projected() == before
    assert ok(ayla.get("/stats"))["games"] == 1
    assert sum(day["moves"] for day in ok(ayla.get("/stats"))["days"]) == len(log_of(game, *MOVES.split()))


def test_an_ordinary_move_touches_no_statistic(ayla):
    game = ayla.new_game()
    sql = " ".join(statements(lambda: ayla.play_turn(game)))
    assert "INSERT INTO games_event" in sql
    assert not any(word in sql for word in ("totals", "activity", "advisory"))


def test_the_servers_figures_are_those_of_the_logs(ayla, nobody):
    noon = timezone.now().replace(hour=12) - timedelta(days=2)
    games = [played(ayla, start=noon), played(ayla, variant="101", rules={"rounds": 2}, start=noon - timedelta(days=1))]
    ends = [end for game in games for end in log_of(game, "round_ended")]
    figures = ok(nobody.get("/stats"))
    assert (figures["games"], figures["rounds"], figures["variants"]["101"]) == (2, len(ends), 1)
    assert +Counter(figures["outcomes"]) == Counter(end["reason"] for end in ends)
    assert sum(figures["finishes"].values()) == figures["outcomes"]["finish"]
    assert [seat["rounds_won"] for seat in figures["seats"]] == [
        sum(end["winner"] == n for end in ends) for n in range(4)
    ]
    assert {level: totals["matches"] for level, totals in figures["levels"].items()} == {
        "person": 2,
        "easy": 0,
        "medium": 6,
        "hard": 0,
    }
    assert [day["games"] for day in figures["days"]] == [0] * 26 + [1, 1, 0, 0]
    assert figures["days"][-3]["date"] == noon.date().isoformat()
    narrowed = ok(nobody.get("/stats", variant="101", days=4))
    assert [day["moves"] for day in narrowed["days"]] == [len(log_of(games[1], *MOVES.split())), 0, 0, 0]


def test_statistics_take_the_same_statements_however_much_was_played(ayla, baran, nobody):
    for _ in range(2):
        played(ayla, baran, Client.guest())
        assert len(statements(lambda: stats(ayla))) == 5
        assert len(statements(lambda: nobody.get("/stats"))) == 2


@pytest.mark.parametrize("variant", ["classic", "101"])
def test_a_new_cause_of_a_score_line_is_counted_like_any_other(ayla, monkeypatch, variant):
    monkeypatch.setattr("games.engine.classic.scoring.finish_cause", lambda *_: "new")
    monkeypatch.setattr("games.engine.yuzbir.scoring.Finish.cause", "new")
    game = played(ayla, variant=variant, rules={"rounds": 4} if variant == "101" else {"max_rounds": 2})
    won = [end for end in log_of(game, "round_ended") if end["winner"] is not None]
    assert "new" in [line["cause"] for end in won for line in end["lines"]]
    assert sum(ok(ayla.get("/stats"))["finishes"].values()) == len(won)
