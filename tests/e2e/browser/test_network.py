"""A bad network costs nothing. Each visitor here reaches the server through a proxy that the test breaks."""

import re
import secrets
from datetime import datetime
from math import inf

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.visitor import PASSWORD, one_away
from tests.e2e.stack import eventually

PILE_READY = ".pile.ready"
OUTAGE = ".outage:visible"
WAITING = ["me", "open", "open", "bot:easy"]
UNTIL_PINGED = """async ({ id, seq }) => {
    const { client } = await import("/static/okey/lib/api.js");
    const heard = [];
    const hear = (what) => heard.push(what);
    await new Promise((onping) =>
        client.follow(`/games/${id}/stream`, { after: seq, onstate: hear, onevent: hear, onping }));
    return heard;
}"""
CLOCK_RUNS_OUT_AT = """() => new Promise((tell) => {
    const bar = document.querySelector(".clock progress");
    new MutationObserver(() => tell(Date.now() / 1000 + bar.value)).observe(bar, { attributes: true });
})"""


@pytest.fixture
def ayla(visit):
    return visit("Ayla", proxied=True)


def sit_down_connected(visitor, *decks, **settings):
    with visitor.page.expect_response(re.compile("/games/.*/stream")):
        visitor.page.goto(f"/play/{visitor.create(*decks, **settings)['id']}")


def go_offline(proxy):
    proxy.fail("/api/", "drop", inf)
    proxy.cut("/api/")


def wake(visitor):
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def move_a_tile(visitor, slot):
    visitor.tile("B1").click()
    visitor.slot(slot).click()
    assert visitor.rack()[slot] == "B1"


def test_a_quiet_table_is_pinged_and_not_taken_for_an_outage(ayla):
    game = ayla.create()
    ayla.page.goto("/#/how")
    assert ayla.page.evaluate(UNTIL_PINGED, game) == [True]


def test_a_stream_that_falls_silent_is_replaced_and_at_once_when_the_tab_wakes(ayla, proxy):
    sit_down_connected(ayla, one_away())
    proxy.freeze("/stream")
    ayla.move("discard", tile="K1")
    expect(ayla.page.locator(PILE_READY)).to_be_visible(timeout=20_000)
    eventually(lambda: len(proxy.asked("/stream")) == 2, what="a new stream")

    # With the page's timers stopped, nothing but waking can open another.
    proxy.freeze("/stream")
    ayla.page.evaluate("for (let id = setTimeout(() => {}); id; id--) clearTimeout(id)")
    ayla.move("draw", source="pile")
    wake(ayla)
    ayla.holds(15)


@pytest.mark.parametrize("fault", ["drop answer", "502"])
def test_a_move_with_no_answer_shows_a_sign_and_is_sent_again_under_its_key(ayla, proxy, fault):
    sit_down_connected(ayla, one_away(), bot_delay_ms=60_000)
    proxy.fail("POST .*/moves", fault)
    proxy.fail("POST .*/moves", "503", inf)
    ayla.tile("K1").drag_to(ayla.stack(0))
    ayla.sees("Reconnecting", ".prompt")
    proxy.mend()
    ayla.sees("is playing", ".prompt")
    ayla.holds(14)
    sent = proxy.asked("POST .*/moves")
    assert len(sent) > 1
    assert len({request.headers["idempotency-key"] for request in sent}) == 1
    assert ayla.view()["seats"][0]["discards"] == ["K1"]


def test_the_clock_is_right_after_a_draw_whose_answer_came_late(ayla, proxy):
    ayla.create(one_away(), turn_seconds=90)
    ayla.move("discard", tile="K1")
    ayla.page.goto(f"/play/{ayla.game['id']}")
    proxy.fail("POST .*/moves", "stall answer")
    ayla.page.locator(PILE_READY).click()
    ayla.holds(15)
    deadline = datetime.fromisoformat(ayla.view()["round"]["deadline"]).timestamp()
    assert ayla.page.evaluate(CLOCK_RUNS_OUT_AT) == pytest.approx(deadline, abs=3)


def test_a_rack_arranged_offline_is_saved_and_outlives_a_reload(ayla, proxy):
    sit_down_connected(ayla, one_away(), bot_delay_ms=60_000)
    go_offline(proxy)
    move_a_tile(ayla, 29)
    ayla.sees("Reconnecting", ".prompt")
    ayla.page.reload()
    expect(ayla.page.locator(OUTAGE)).to_be_visible()
    proxy.mend()
    expect(ayla.slot(29)).to_have_accessible_name("blue 1")
    eventually(lambda: ayla.view()["you"]["rack"][29] == "B1", what="the rack to be saved")

    # The hand changes while the next arrangement is still unsaved, as when the clock plays.
    go_offline(proxy)
    move_a_tile(ayla, 25)
    ayla.move("discard", tile="K1")
    proxy.mend()
    eventually(lambda: ayla.view()["you"]["rack"][25] == "B1", what="the rack to be saved")
    assert ayla.rack() == ayla.view()["you"]["rack"]


def test_an_unsaved_rack_does_not_scatter_the_next_deal(ayla, proxy):
    sit_down_connected(ayla, one_away(), one_away(), break_seconds=0)
    go_offline(proxy)
    move_a_tile(ayla, 29)
    ayla.move("discard", tile="K1")
    ayla.move("draw", source="pile")
    ayla.move("finish", tile="B13")
    proxy.mend()
    ayla.sees("Round 2")
    eventually(lambda: ayla.rack() == ayla.view()["you"]["rack"], what="the server's rack")
    assert not any(ayla.rack()[15:])


def test_the_table_loads_through_a_failure_of_each_thing_that_it_needs(ayla, proxy):
    ayla.page.context.new_cdp_session(ayla.page).send("Network.clearBrowserCache")
    game = ayla.create(one_away())
    proxy.fail("/lib/dom.js", "502")
    proxy.fail("/words/en/table.json", "503")
    for fault in ("503", "502", "429", "portal"):
        proxy.fail(f"GET /api/v1/games/{game['id']}$", fault)
    proxy.fail("/stream", "502")
    ayla.page.goto(f"/play/{game['id']}")
    ayla.holds(15)
    ayla.move("discard", tile="K1")
    expect(ayla.page.locator(PILE_READY)).to_be_visible()
    assert len(proxy.asked("/lib/dom.js")) == 2


def test_the_waiting_room_shows_an_outage_and_catches_up(ayla, visit, proxy):
    sit_down_connected(ayla, seats=WAITING)
    go_offline(proxy)
    expect(ayla.page.locator(OUTAGE)).to_have_text("Connection lost. Reconnecting…")
    visit("Bora").api("POST", "/games/join", code=ayla.game["code"])
    proxy.mend()
    ayla.sees("Bora", ".gathering")
    expect(ayla.page.locator(OUTAGE)).to_have_count(0)


def test_a_new_game_whose_answer_is_lost_is_made_once(ayla, proxy):
    ayla.page.goto("/")
    proxy.fail("POST /api/v1/games$", "drop answer")
    ayla.button("Play now").click()
    expect(ayla.page.locator(".rack")).to_be_visible()
    assert len(proxy.asked("POST /api/v1/games$")) == 2
    assert len(ayla.api("GET", "/games?player=me")["results"]) == 1


@pytest.mark.parametrize("guest", ["Ayla", None])
def test_a_lost_answer_to_register_still_logs_the_browser_in(visit, proxy, guest):
    visitor, username = visit(guest, proxied=True), f"ayşe{secrets.token_hex(4)}"
    visitor.page.goto("/")
    visitor.page.locator(".who").click()
    visitor.button("Register" if guest else "Create an account").click()
    # The dialog before it has the same fields, and stays in the page for a moment after it closes.
    form = visitor.page.locator("dialog[open]")
    form.get_by_label("Username").fill(username)
    form.get_by_label("Password").fill(PASSWORD)
    proxy.fail("/auth/register", "drop answer")
    with visitor.page.expect_event("load"):
        visitor.page.keyboard.press("Enter")
    code = visitor.page.get_by_label("Recovery code", exact=True).input_value()
    visitor.button("I have saved it").click()
    visitor.page.locator(".who").click()
    visitor.sees(f"Logged in as {username}", "dialog[open]")
    visitor.api("POST", "/auth/recover", username=username, code=code, password=PASSWORD)


def search(visitor):
    """Returns the ticket's wishes."""
    visitor.page.goto("/")
    visitor.button("Find a match").click()
    visitor.page.get_by_role("combobox", name="Game").select_option("Partnership")
    visitor.page.get_by_label("Wait for three people").check()
    with visitor.page.expect_request(lambda sent: sent.method == "POST" and "/matchmaking" in sent.url) as asked:
        visitor.button("Search").click()
    expect(visitor.button("Stop looking")).to_be_visible()
    return asked.value.post_data_json


def search_and_go_offline(visitor, proxy):
    """The ticket is given longer to lapse, so that it outlasts a slow machine."""
    visitor.api("POST", "/matchmaking", **search(visitor) | {"lapse_seconds": 60})
    go_offline(proxy)


def three_others_search(visitor):
    """Returns the game that the last of them finds, and leaves no ticket behind."""
    others = [{"Authorization": f"Bearer {visitor.api('POST', '/auth/guest')['token']}"} for _ in range(3)]
    wish = {"variant": "partnership", "bots_after_seconds": None}
    games = [visitor.client.post("/matchmaking", json=wish, headers=each).json()["game"] for each in others]
    for each in others:
        visitor.client.delete("/matchmaking", headers=each)
    return games[-1]


def has_ticket(visitor):
    return visitor.client.get("/matchmaking").status_code == 200


def test_a_search_stopped_offline_is_withdrawn_when_the_network_is_back(ayla, proxy):
    search_and_go_offline(ayla, proxy)
    expect(ayla.page.locator(f"dialog {OUTAGE}")).to_be_visible()
    ayla.button("Stop looking").click()
    assert has_ticket(ayla)
    proxy.mend()
    eventually(lambda: not has_ticket(ayla), what="the ticket to go")


def test_a_searcher_who_cannot_be_reached_is_not_seated(ayla, proxy):
    lapse_seconds = search(ayla)["lapse_seconds"]
    go_offline(proxy)
    # Asking the server whether the ticket has lapsed would renew it.
    ayla.page.wait_for_timeout(1000 * (lapse_seconds + 1))
    assert three_others_search(ayla) is None
    proxy.mend()
    ayla.sees("You have not been seated", "dialog[open]")


@pytest.mark.parametrize("stops", [False, True], ids=["still looking", "having stopped"])
def test_a_searcher_who_was_seated_just_after_going_offline_is_taken_to_the_table(ayla, proxy, stops):
    search_and_go_offline(ayla, proxy)
    if stops:
        ayla.button("Stop looking").click()
    game = three_others_search(ayla)
    proxy.mend()
    expect(ayla.page).to_have_url(re.compile(f"/play/{game}"))


def test_a_search_whose_ticket_is_gone_says_so_and_can_start_again(ayla):
    search(ayla)
    ayla.api("DELETE", "/matchmaking")
    ayla.sees("The search has ended", "dialog[open]")
    ayla.button("Search again").click()
    expect(ayla.page.locator("dialog")).to_have_count(1)
    expect(ayla.button("Stop looking")).to_be_visible()
    assert has_ticket(ayla)
    ayla.page.goto("/api/v1/limits")
    eventually(lambda: not has_ticket(ayla), what="the ticket to go with its page")


def test_a_banned_player_is_told_so_and_can_log_out(ayla, server):
    username, password = server.create_admin(f"staff{secrets.token_hex(3)}")
    token = ayla.api("POST", "/auth/login", username=username, password=password)["token"]
    staff = {"Authorization": f"Bearer {token}"}
    sit_down_connected(ayla, one_away())
    ayla.client.post(f"/admin/players/{ayla.id}/ban", json={"reason": "A test"}, headers=staff).raise_for_status()
    ayla.sees("This account is banned", ".dead-end")
    expect(ayla.page.locator(OUTAGE)).to_have_count(0)
    ayla.page.goto("/")
    ayla.sees("This account is banned", ".dead-end")
    ayla.button("Log out").click()
    expect(ayla.button("Play now")).to_be_visible()
