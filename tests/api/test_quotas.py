import django.test
import pytest

from okeyserver.http.quotas import QUOTAS, REQUESTS
from players.accounts import SIGN_UPS
from tests.client import Client, at_once, ok, refused, table_of

OPEN = ["me", "open", "open", "open"]


@pytest.fixture
def shrink(quotas, monkeypatch):
    return lambda quota, limit: monkeypatch.setitem(vars(quota), "limit", limit)


def test_a_cafe_of_fifty_can_sign_up_from_one_address(db, quotas):
    assert len({Client.guest().id for _ in range(50)}) == 50


def test_past_a_quota_the_answer_says_when_to_come_back(nobody, shrink):
    shrink(SIGN_UPS, 2)
    Client.guest(), Client.guest()
    response = nobody.post("/auth/guest")
    assert refused(response, 429, "rate_limited")["facts"]["name"] == "sign_ups"
    assert 3590 < int(response["Retry-After"]) <= 3600


def test_with_a_token_the_quota_is_the_players_own(ayla, baran, shrink):
    shrink(REQUESTS, 2)
    assert [ayla.get("/me").status_code for _ in range(3)] == [200, 200, 429]
    ok(baran.get("/me"))


@pytest.mark.parametrize(
    ("proxies", "first", "second", "same"),
    [
        (0, "192.0.2.1", "192.0.2.2", True),
        (1, "192.0.2.1", "192.0.2.2", False),
        (1, "198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1", True),
        (2, "198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1", False),
        (1, "2001:db8::1", "2001:db8::2", True),
        (1, "2001:db8:1::1", "2001:db8:2::1", False),
    ],
)
def test_a_forwarded_address_counts_only_as_far_as_proxies_are_trusted(
    db, shrink, settings, proxies, first, second, same
):
    shrink(SIGN_UPS, 1)
    settings.OKEY_PROXIES = proxies
    answers = [Client(HTTP_X_FORWARDED_FOR=chain).post("/auth/guest").status_code for chain in (first, second)]
    assert answers == [201, 429 if same else 201]


def test_a_player_has_at_most_twenty_unfinished_games(ayla, baran, quotas):
    games = [ayla.new_game(seats=OPEN) for _ in range(20)]
    invitation = baran.new_game(seats=["me", f"player:{ayla.id}", "open", "open"])
    for path in ("/games", f"/games/{invitation}/join", "/matchmaking"):
        refused(ayla.post(path), 429, "rate_limited")
    ok(ayla.delete(f"/games/{games[0]}"), 204)
    ok(ayla.post(f"/games/{invitation}/join"))


def test_at_most_two_games_have_no_person_however_they_are_asked_for(transactional_db, quotas):
    host = Client.guest()
    answers = at_once([lambda: host.post("/games", {"seats": ["bot:easy"] * 4})] * 5)
    assert sorted(answer.status_code for answer in answers) == [201, 201, 429, 429, 429]
    refused(host.post(f"/games/{host.new_game(seats=['open'] * 4)}/start"), 429, "rate_limited")


def test_every_quota_is_listed(nobody, quotas):
    limits = ok(nobody.get("/limits"))
    assert limits["enforced"] is True
    assert [(quota["name"], quota["limit"]) for quota in limits["quotas"]] == [(q.name, q.limit) for q in QUOTAS]
    assert len({quota.name for quota in QUOTAS}) == len(QUOTAS)


def test_a_page_on_any_origin_may_call_the_api_but_not_the_admin(db):
    browser = django.test.Client(headers={"Origin": "https://client.example"})
    asked = browser.options("/api/v1/games", headers={"Access-Control-Request-Method": "POST"})
    assert asked["Access-Control-Allow-Origin"] == "*"
    assert {"authorization", "idempotency-key", "last-event-id"} <= set(
        asked["Access-Control-Allow-Headers"].split(", ")
    )
    refusal = browser.post("/api/v1/games")
    assert (refusal.status_code, refusal["Access-Control-Allow-Origin"]) == (401, "*")
    assert "retry-after" in refusal["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Origin" not in browser.get("/admin/")


def test_a_game_left_to_other_people_frees_its_place(db, quotas, monkeypatch):
    monkeypatch.setattr("games.tables.allowances.MAX_UNFINISHED", 1)
    shared, (_, leaver) = table_of(2)
    ok(leaver.post(f"/games/{shared}/leave"))
    ok(leaver.post(f"/games/{leaver.new_game()}/leave"))
    refused(leaver.post("/games"), 429, "rate_limited")


def test_each_process_enforces_the_quotas_by_itself_while_redis_is_down(db, shrink, settings, tmp_path, monkeypatch):
    shrink(SIGN_UPS, 2)
    Client.registered("ayla")
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    monkeypatch.setattr("okeyserver.infra.bus._resting_until", 0)
    assert [Client().post("/auth/guest").status_code for _ in range(2)] == [201, 429]
    guesses = [Client().post("/auth/login", {"username": "ayla", "password": "wrong"}).status_code for _ in range(11)]
    assert guesses == [401] * 10 + [429]
