"""Until a duplicate stage has ended, nothing tells anyone about a table that is not their own."""

import re

import django.test
import msgspec
import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver

from games.engine.options import VARIANTS
from games.engine.shuffle import LAST_ROUND, earlier_seed, sha
from games.models import Game, Secret
from players import inbox
from players.models import Player
from tests.api.test_roles import TABLE
from tests.api.test_scopes import operations
from tests.client import PASSWORD, Client, ok, refused
from tests.played import log_of, manage, play_on, projected
from tests.tournaments.club import Club, run_jobs

# The body that the table of roles sends to each route.
BODIES = {re.sub(r"{\w+}", "{}", route): row[6] for route, row in TABLE.items() if row[6:]}


@pytest.fixture
def club(db):
    """Its `ended` table and its `playing` table are both sealed from the `rival`, who is staff, at a third."""
    staff = Client.staff("rival")
    entrants = [staff, *(Client.guest() for _ in range(11))]
    club = Club(entrants, duplicate=True, stages=1, visibility="public", rules={"max_rounds": 2, "turn_limit": 4})
    own = club.start().table_of(staff)
    club.ended, club.playing = (table for table in club.tables() if table != own)
    club.rival, club.neighbour = staff, next(club.clients[each] for each in own["players"] if each != staff.id)
    club.before = projected()
    play_on(club.ended["game"])
    play_on(club.playing["game"], rounds=1)
    run_jobs()
    return club


@pytest.mark.slow
def test_every_route_that_names_a_sealed_game_answers_as_if_there_were_none(club, ayla, nobody):
    routes = [(method, path, about) for method, path, about in operations() if "{game_id}" in path]
    assert len(routes) >= 24
    Client.staff()  # whom one of the bodies names
    callers = {"entrant": club.neighbour, "staff": club.rival, "organiser": club.organiser, "other": ayla, "no": nobody}

    def ask(client, method, template, game_id, about, code):
        body = BODIES.get(f"{method} {re.sub(r'{[a-z_]+}', '{}', template)}")
        query = {"code": code} if about.query and "code" in about.query.__struct_fields__ else {}
        answer = client.send(method, re.sub(r"{\w+}", "1", template.replace("{game_id}", game_id)), body, **query)
        return answer.status_code, answer.content

    for table in (club.ended, club.playing):
        game = Game.objects.get(pk=table["game"])
        for method, path, about in routes:
            for name, client in callers.items():
                code = {"entrant": game.code, "organiser": club.code}.get(name, game.watch_code)
                answer = ask(client, method, path, game.id, about, code)
                assert answer == ask(client, method, path, "x" * 16, about, code), (name, method, path)
                assert answer[0] in (401, 403, 404) if name == "no" or about.access == "staff" else answer[0] == 404
        refused(ayla.post("/games/join", {"code": game.code}), 404, "not_found")
        assert club.clients[table["players"][0]].view(game.id)["sealed"]


def url_table(patterns=None, prefix="/"):
    """Every address of the server, the dashboard and the pages included, with {} wherever it takes a value."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        text = re.sub(r"\(\?P<.*\)|<[^>]+>|\[[^]]+\]\+", "{}", str(each.pattern))
        address = prefix + re.sub(r"[$^\\]|/\?", "", text)
        yield from url_table(each.url_patterns, address) if isinstance(each, URLResolver) else [address]


@pytest.mark.slow
def test_no_address_in_the_url_table_gives_anything_away_to_an_entrant_who_is_staff(club):
    """A new route is covered whatever it calls its parameter, and also if it is no part of the API."""
    game = Game.objects.get(pk=club.ended["game"])
    secrets = [game.code, game.watch_code, Secret.objects.get(game=game).seed]
    secrets += [end["seed"] for end in log_of(game.id, "round_ended")]
    browser = django.test.Client(headers={"Authorization": f"Bearer {club.rival.token}"})
    browser.force_login(Player.objects.get(pk=club.rival.id))
    addresses = set(url_table()) - {"/api/schema", "/readyz"}
    assert {"/api/v1/games/{}/export", "/admin/games/game/{}/change/", "/replay/{}"} <= addresses

    def ask(method, address, value):
        answer = browser.generic(method, address.replace("{}", value, 1).replace("{}", "1"))
        return answer.status_code, answer.getvalue().decode(errors="replace")

    for address in sorted(addresses):
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE") if "{}" in address else ("GET",):
            status, said = ask(method, address, game.id)
            assert "{}" not in address or status == ask(method, address, "x" * len(game.id))[0], (method, address)
            assert not [each for each in secrets if each in said], (method, address)


@pytest.mark.slow
def test_the_seed_that_a_round_reveals_deals_no_later_round_or_stage(db):
    club = Club(5, duplicate=True, stages=2, rules={"max_rounds": 2, "turn_limit": 1}).start()
    game = club.tables()[0]["game"]
    club.play_out()
    first, second = (end["seed"] for end in log_of(game, "round_ended"))
    later = {second, *(end["seed"] for end in log_of(club.tables()[0]["game"], "round_ended"))}
    assert len(later) == 3
    assert not later & {earlier_seed(first, steps) for steps in range(LAST_ROUND + 1)}


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_with_house_rules_gives_all_tables_the_same_deals(db, variant):
    house_rules = {"rounds": 2, "teams": True, "opening_points": 51, "feeding_fine": True, "score_limit": 5000}
    if variant != "101":
        house_rules = {"max_rounds": 2, "turn_limit": 6, "stop_at_zero": False, "red_black_double": True}
    club = Club(6, duplicate=True, stages=1, variant=variant, rules=house_rules).start()
    first, second = games = [table["game"] for table in club.tables()]
    play_on(first, time_out=variant == "101")
    play_on(second, time_out=True)
    run_jobs()
    deals = [[(deal["hands"], deal["pile_tiles"]) for deal in log_of(game, "round_dealt")] for game in games]
    assert (len(deals[0]), deals[0]) == (2, deals[1])
    assert {name: club.organiser.view(first)["rules"][name] for name in house_rules} == house_rules
    assert (club.view()["status"], {line["played"] for line in club.standings().values()}) == ("finished", {1})


@pytest.mark.slow
def test_no_other_route_list_or_notice_mentions_a_sealed_game(club, nobody):
    sealed, seated = [club.ended["game"], club.playing["game"]], club.clients[club.playing["players"][0]]
    for friend in (club.rival, seated):
        Player.objects.filter(pk=friend.id, username=None).update(username="friend", username_key="friend")
    ok(club.rival.send("PUT", f"/me/friends/{seated.id}")), ok(seated.send("PUT", f"/me/friends/{club.rival.id}"))
    ok(seated.post(f"/games/{sealed[1]}/chat", {"phrase": ok(nobody.get("/phrases"))["results"][0]["id"]}), 201)
    report = {"player": club.playing["players"][1], "reason": "cheating", "game": sealed[1]}
    refused(club.neighbour.post("/reports", report), 404, "not_found")
    ok(seated.post("/reports", report), 201)
    assert len(ok(Client.staff().get("/admin/reports"))["results"]) == 1
    # A tournament's own view names its tables, and tells nothing else of them.
    paths = [path for method, path, _ in operations() if method == "GET" and "{game_id}" not in path]
    paths.remove("/tournaments/{tournament_id}")
    assert {table["status"] for table in club.tables()} == {"sealed"}
    for client in (club.rival, club.neighbour, club.organiser, nobody):
        said = [msgspec.json.encode(inbox.read(client.id or "", 0, 1000))]
        for player in (seated.id, club.ended["players"][0]):
            said += [client.get("/games", player=player).content, client.get("/games", opponent=player).content]
            for path in paths:
                filled = path.replace("{player_id}", player).replace("{tournament_id}", club.id)
                said.append(client.get(re.sub(r"{\w+}", "1", filled)).content)
        assert not [text for text in said for game in sealed if game.encode() in text]
    assert projected() == club.before
    assert {(line["played"], line["score"], line["rank"]) for line in club.standings().values()} == {(0, 0, 1)}
    manage("rebuild", "--check")


@pytest.mark.slow
def test_the_dashboard_shows_it_only_to_staff_who_are_not_entrants(club):
    game, seated = club.playing["game"], club.playing["players"][0]
    pages = ["", "games/game/", f"players/player/{seated}/change/", f"games/tournament/{club.id}/change/"]
    for staff, sees in ((club.rival, False), (Client.staff("referee"), True)):
        browser = django.test.Client()
        browser.force_login(Player.objects.get(pk=staff.id))
        assert [game in browser.get(f"/admin/{page}").text for page in pages] == [sees] * len(pages)
        assert (browser.get(f"/admin/games/game/{game}/change/").status_code == 200) == sees
        assert (staff.get(f"/games/{game}").status_code == 200) == sees
        with transaction.atomic():
            browser.post(f"/admin/games/game/{game}/end/")
            assert (Game.objects.get(pk=game).status == "abandoned") == sees
            transaction.set_rollback(True)
    ok(club.rival.post(f"{club.path}/withdraw"))
    assert club.rival.get(f"/games/{game}").status_code == 404


@pytest.mark.slow
def test_a_merge_gives_nobody_a_second_seat_and_a_rematch_other_deals(club):
    guest, game = club.clients[club.playing["players"][0]], club.playing["game"]
    ok(guest.post("/auth/login", {"username": "rival", "password": PASSWORD, "merge": True}))
    run_jobs()
    assert club.rival.get(f"/games/{game}").status_code == 404
    assert club.standings()[guest.id]["state"] == "withdrawn"
    done = club.clients[club.ended["players"][0]]
    rematch = ok(done.post(f"/games/{club.ended['game']}/rematch"), 201)
    assert (rematch["tournament"], rematch["commitment"] == done.view(club.ended["game"])["commitment"]) == (
        None,
        False,
    )


@pytest.mark.slow
def test_afterwards_anyone_can_check_that_the_deals_were_the_same(club, nobody):
    club.play_stage()
    games = [table["game"] for table in club.tables()]
    (commitment,) = {nobody.view(game)["commitment"] for game in games}
    for number in (1, 2):
        rounds = [ok(nobody.get(f"/games/{game}/rounds/{number}")) for game in games]
        assert (
            len({str([each["seed"], each["events"][0]["hands"], each["events"][0]["pile_tiles"]]) for each in rounds})
            == 1
        )
    assert sha(sha(rounds[0]["seed"])) == commitment
    assert {each["id"] for each in ok(nobody.get("/games"))["results"]} == set(games)
    assert [game["game"] for game in ok(nobody.get(f"/players/{club.rival.id}/stats"))["recent"]] != []
    assert sum(line["points"] for line in club.standings().values()) == 12 * 1.5
    manage("rebuild", "--check")
    assert "no difference" in manage("verify")


@pytest.mark.slow
def test_each_stage_has_deals_of_its_own_and_needs_a_second_table(db, ayla):
    club = Club(4, duplicate=True, stages=2)
    assert refused(club.order("start"), 409, "too_few_entrants")["facts"] == {"needed": 5, "ready": 4}
    ok(club.join(ayla))
    club.start()
    ok(ayla.post(f"{club.path}/withdraw"))
    tables = club.play_out().view()["tables"]
    first, second, third, fourth = (log_of(table["game"], "round_dealt")[0]["hands"] for table in tables)
    assert first == second != third == fourth
