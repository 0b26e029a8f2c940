import json

import pytest

from games.engine.shuffle import SeededDecks, deal, sha
from games.engine.tiles import FULL_SET
from games.models import Secret
from tests.client import Client, ok, refused, run_due, table_of
from tests.decks import stack

OPEN = ["me", "open", "open", "open"]


def test_an_empty_body_starts_classic_against_three_bots(ayla):
    view = ok(ayla.post("/games"), 201)
    expected = {
        "variant": "classic",
        "status": "playing",
        "visibility": "private",
        "turn_seconds": None,
        "hints": True,
        "bot_delay_ms": 700,
        "break_seconds": 5,
        "rated": False,
        "stacked": False,
        "ranks": None,
        "last_round": None,
    }
    assert {name: view[name] for name in expected} == expected
    assert [seat["bot"] for seat in view["seats"]] == [None, "medium", "medium", "medium"]
    assert [seat["tiles"] - (seat["seat"] == view["first_dealer"]) for seat in view["seats"]] == [14] * 4
    assert (view["round"]["pile"], view["round"]["turn"]) == (48, view["first_dealer"])
    assert [tile for tile in view["you"]["rack"] if tile] == view["you"]["hand"]
    assert len(view["you"]["rack"]) == 30


def test_the_clock_and_hints_default_by_how_many_people_start(ayla):
    game, (first, _) = table_of(2)
    assert (first.view(game)["turn_seconds"], first.view(game)["hints"]) == (30, False)
    alone = ok(ayla.post(f"/games/{ayla.new_game(seats=OPEN)}/start"))
    assert (alone["turn_seconds"], alone["hints"]) == (None, True)
    game, (first, _) = table_of(2, turn_seconds=None, hints=True)
    assert (first.view(game)["round"]["deadline"], first.view(game)["hints"]) == (None, True)


@pytest.mark.parametrize(
    ("typed", "variant"), [("Çanak", "canak"), ("ÇANAK", "canak"), ("yüzbir", "101"), ("EŞLİ", "partnership")]
)
def test_variants_and_seats_are_read_as_people_type_them(ayla, typed, variant):
    view = ayla.view(ayla.new_game(variant=typed, seats=[" Me", "BOT:Hard", "bot: easy", "Open"]))
    assert (view["variant"], [seat["bot"] for seat in view["seats"]]) == (variant, [None, "hard", "easy", None])


def test_a_stacked_deck_is_dealt_as_given_and_never_echoed(ayla):
    deck = stack({0: "R1 R2 R3"}, "K5")
    view = ok(ayla.post("/games", {"decks": [", ".join(deck).lower()]}), 201)
    assert (view["stacked"], view["first_dealer"], view["round"]["okey"]) == (True, 0, "K6")
    assert sorted(view["you"]["hand"]) == sorted(deck[1:16])
    assert "decks" not in view


def test_the_deal_can_be_checked_once_its_round_has_ended(ayla, baran):
    game = ayla.new_game(seats=["open", "me", "bot:easy", "bot:easy"], autostart=False, rules={"turn_limit": 1})
    commitment = ayla.view(game)["commitment"]
    ok(baran.post("/games/join", {"code": ayla.view(game)["code"], "entropy": " C0FFEE"}))
    ok(ayla.post(f"/games/{game}/start", {"entropy": "42"}))
    hand = ayla.view(game)["you"]["hand"]

    seed = baran.play_turn(game)["last_round"]["seed"]

    assert sha(seed) == commitment
    deck = tuple(tile for _, tile in sorted((sha(f"{seed}:C0FFEE|42:0:{i}"), tile) for i, tile in enumerate(FULL_SET)))
    assert sorted(deal(deck, 0, 15, 14)[1][1]) == sorted(hand)


def test_no_answer_holds_another_seats_tile_or_an_unrevealed_seed(nobody):
    # Seat 1 is dealt both K13s and draws R12 from the pile; the other R12 lies deep in it.
    deck = stack({1: "K13 K13"}, "Y1", pile="R12 B7 B8 R12")
    game, (ayla, baran) = table_of(2, decks=[deck])
    ayla.play_turn(game)
    ok(baran.move(game, "draw", source="pile"))
    decks = SeededDecks(Secret.objects.get().seed)

    for viewer in (ayla, nobody, Client.staff()):
        past = [viewer.view(game, at=seq) for seq in range(1, viewer.view(game)["seq"] + 1)]
        seen = json.dumps([viewer.view(game), past, viewer.events(game), ok(viewer.get("/games"))])
        assert not [secret for secret in ('"K13"', '"R12"', decks.revealed_seed(1), decks.secret) if secret in seen]
    own = json.dumps(baran.events(game))
    assert '"K13"' in own
    assert '"R12"' in own


def test_the_view_at_any_seq_is_the_view_as_it_was(ayla):
    game = ayla.new_game(rules={"turn_limit": 6, "max_rounds": 3})
    seen = [ayla.view(game)]
    while seen[-1]["status"] == "playing":
        seen.append(ayla.play_turn(game))
        run_due(game)
        seen.append(ayla.view(game))

    assert seen[-1]["round"]["number"] == 3
    for view in seen:
        then = view | {"now": None, "you": view["you"] | {"rack": None}}
        assert ayla.view(game, at=view["seq"]) | {"now": None} == then
    assert ayla.view(game, at=1)["round"] is None
    refused(ayla.get(f"/games/{game}", at=seen[-1]["seq"] + 1), 409, "stale")


def test_another_seats_view_opens_when_its_round_has_ended(nobody):
    game, (ayla, baran) = table_of(2, rules={"turn_limit": 1})
    start = baran.view(game)
    for query in ({"seat": 1}, {"seat": 1, "at": start["seq"]}, {"seat": 1, "at": 1}):
        refused(ayla.get(f"/games/{game}", **query), 409, "not_ended")

    second_round = ayla.play_turn(game)

    assert nobody.view(game, at=start["seq"], seat=1)["you"]["hand"] == start["you"]["hand"]
    refused(nobody.get(f"/games/{game}", at=second_round["seq"], seat=1), 409, "not_ended")


def test_a_private_game_is_read_with_either_code_and_the_codes_stay_at_the_table(ayla, baran, nobody):
    view = ok(ayla.post("/games"), 201)
    for route in ("", "/events", "/stream"):
        refused(baran.get(f"/games/{view['id']}{route}"), 404, "not_found")
        refused(baran.get(f"/games/{view['id']}{route}", code="AAAAAAAA"), 404, "not_found")
    for code in (view["code"], view["watch_code"].lower(), f" {view['code'][:4]}-{view['code'][4:]}"):
        seen = nobody.view(view["id"], code=code)
        assert (seen["you"], seen["code"], seen["watch_code"]) == (None, None, None)


def test_the_creator_sees_a_game_of_four_bots(ayla):
    view = ok(ayla.post("/games", {"seats": ["bot:easy"] * 4}), 201)
    assert (view["you"], view["creator"], view["status"]) == (None, True, "playing")
    assert ayla.view(view["id"])["code"] == view["code"]


def test_the_list_holds_public_games_and_ones_own(ayla, baran, nobody):
    private, public = ayla.new_game(), ayla.new_game(visibility="public", variant="101")
    waiting = baran.new_game(seats=OPEN, visibility="public")
    invited = baran.new_game(seats=["me", f"player:{ayla.id}", "open", "open"])

    def listed(client, **query):
        return [game["id"] for game in ok(client.get("/games", **query))["results"]]

    assert listed(nobody) == [waiting, public]
    assert listed(ayla) == [invited, waiting, public, private]
    assert listed(ayla, player="me") == [invited, public, private]
    assert listed(ayla, player="me", status="playing") == [public, private]
    assert listed(ayla, variant="101") == [public]
    assert listed(baran, player=ayla.id) == listed(nobody, player=ayla.id) == [public]
    assert listed(ayla, player=baran.id) == [invited, waiting]
    refused(nobody.get("/games", player="me"), 401, "unauthenticated")


def test_the_list_pages_by_cursor_in_a_fixed_number_of_queries(ayla, time_machine, django_assert_num_queries):
    time_machine.move_to(0.0, tick=False)
    games = {ayla.new_game(visibility=visibility) for visibility in ["public", "private"] * 4}
    seen, url = [], "/games?limit=3"
    while url:
        with django_assert_num_queries(4):
            page = ok(ayla.get(url))
        seen += [game["id"] for game in page["results"]]
        url = page["next"] and page["next"].partition("/api/v1")[2]
    assert (len(seen), set(seen)) == (8, games)


def test_variants_describe_their_options_well_enough_to_draw_a_form(ayla):
    variants = ok(ayla.get("/variants"))["results"]
    assert [variant["id"] for variant in variants] == ["classic", "casual", "partnership", "canak", "101"]
    for variant in variants:
        most = {
            option["name"]: option["choices"][-1] if option["choices"] else option["maximum"] or not option["default"]
            for option in variant["options"]
        }
        assert ayla.view(ayla.new_game(variant=variant["id"]))["rules"] == variant["rules"]
        assert ayla.view(ayla.new_game(variant=variant["id"], rules=most))["rules"] == most
