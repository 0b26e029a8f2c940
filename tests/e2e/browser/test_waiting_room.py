"""A table before its first deal, and the ways to it."""

import re

import pytest
from playwright.sync_api import expect

from tests.decks import stack
from tests.e2e.browser.visitor import WINNING

OPEN = ["me", "open", "open", "open"]


def open_room(host, **settings):
    host.page.goto(f"/play/{host.create(**{'seats': OPEN, **settings})['id']}")
    expect(host.page.locator(".gathering")).to_be_visible()


def arrive(friend, host):
    friend.api("POST", "/games/join", code=host.game["code"])
    friend.page.goto(f"/play/{host.game['id']}")
    friend.sees("You", ".chair.bottom")


def paste(visitor, text):
    visitor.page.goto("/")
    visitor.button("Join with a code").click()
    visitor.page.get_by_label("The code or link").fill(text)
    visitor.page.keyboard.press("Enter")


def test_the_hosts_own_address_is_an_invitation_to_a_room_that_shows_every_setting(visit):
    ayla, friend = visit("Ayla"), visit(locale="tr-TR")
    open_room(ayla, variant="101", rules={"rounds": 3, "teams": True}, turn_seconds=60, hints=True)
    friend.page.goto(ayla.page.url)
    friend.sees("Eşli 101", "h1")
    for setting in ("Hamle süresi60 sn", "İpuçlarıEvet", "El sayısı3", "Salonda görünürHayır", "SohbetSerbest"):
        friend.sees(setting, ".settings")
    assert friend.page.locator(".settings dt").count() == len(ayla.game["rules"]) + 8
    expect(ayla.button("Start with bots")).not_to_have_class("primary")
    friend.button("Buraya otur").first.click()
    expect(ayla.button("Start with bots")).to_have_class("primary")
    expect(ayla.page.locator(".chair.right")).to_contain_text(re.compile(r"Guest \d{4}"))
    expect(friend.page.locator(".who")).to_have_text(re.compile(r"Misafir \d{4}"))


def test_a_double_tap_makes_one_guest_in_one_seat_and_one_game(visit, proxy):
    ayla, friend = visit("Ayla"), visit(proxied=True)
    open_room(ayla)
    friend.page.goto(f"/play/{ayla.game['id']}?code={ayla.game['code']}")
    # The first try fails, so the request is still under way at the second tap, and at a third on another seat.
    proxy.fail("/auth/guest", "502")
    friend.double_tap(friend.button("Sit here").first)
    friend.page.evaluate("document.querySelector('.chair.left button')?.click()")
    friend.sees("You", ".chair.bottom")
    assert len(proxy.asked("/auth/guest")) == 2
    assert sum(bool(seat["player"]) for seat in ayla.view()["seats"]) == 2

    # The game is made, and the table's page is slow to come.
    friend.page.goto("/")
    friend.page.route("**/play/*", lambda route: route.fulfill(status=204), times=1)
    with friend.page.expect_request("**/play/*"):
        friend.button("Play now").click(no_wait_after=True)
    friend.double_tap(friend.button("Play now"))
    assert len(proxy.asked("POST /api/v1/games$")) == 1


def test_the_second_half_of_a_double_tap_does_not_press_what_has_come_under_the_finger(visit):
    ayla = visit("Ayla")
    ayla.page.goto("/#/how")
    ayla.sees("How to play", "h1")
    ayla.page.evaluate("""async () => {
        const { button, byId, patch } = await import("/static/okey/lib/dom.js");
        const draw = (count) => patch(byId("page"), button("", `Pressed ${count}`, () => draw(count + 1)));
        draw(0);
    }""")
    ayla.double_tap(ayla.button("Pressed 0"))
    ayla.button("Pressed 1").press("Enter")
    expect(ayla.button("Pressed 2")).to_be_visible()


@pytest.mark.parametrize("text", [" {lower} ", "Gel oyna! {url}/play/{id}?code={code}."])
def test_a_code_or_a_message_with_a_link_seats_a_friend(visit, server, text):
    game, friend = visit("Ayla").create(seats=OPEN), visit("Bora")
    paste(friend, text.format(**game, url=server.url, lower=game["code"].lower()))
    friend.sees("Ayla", ".chair.left")


def test_any_other_link_leads_to_its_table_and_anything_else_is_explained(visit, server):
    ayla, friend = visit("Ayla"), visit("Bora")
    friend.will_be_refused(400, 403, 404)
    public, private = ayla.create(seats=OPEN, visibility="public"), ayla.create(seats=OPEN)
    for link in (f"/play/{public['id']}", f"/play/{private['id']}?code={private['watch_code']}"):
        paste(friend, server.url + link)
        friend.sees("Ayla", ".chair.bottom")
    for text in ("ABCD2345", "a sentence that is longer than any code could be"):
        paste(friend, text)
        friend.sees("No table or tournament has this code", "dialog .refusal")


def test_a_spectators_link_offers_no_seat(visit):
    ayla, stranger = visit("Ayla"), visit()
    open_room(ayla)
    stranger.page.goto(ayla.page.get_by_label("Link for spectators").input_value())
    stranger.sees("You are watching this table", ".next-step")
    expect(stranger.page.locator(".waiting :is(button, input)")).to_have_text(["Ayla guest"])
    ayla.button("Start with bots").click()
    expect(stranger.page.locator(".felt")).to_be_visible()


def test_a_removed_player_is_told_and_a_barred_one_cannot_sit_again(visit):
    ayla, bora = visit("Ayla"), visit("Bora")
    open_room(ayla)
    arrive(bora, ayla)
    ayla.button("Remove Bora").click()
    ayla.button("Remove").click()
    bora.sees("The host took you off the table.", ".inbox")
    bora.button("Sit here").first.click()

    # This time Bora is not at the page, and is told in the lobby.
    ayla.sees("Bora", ".gathering")
    bora.page.goto("/#/how")
    ayla.button("Remove Bora").click()
    ayla.button("Remove and bar").click()
    expect(ayla.page.locator(".chair.taken")).to_have_count(1)
    bora.page.goto("/")
    bora.sees("you cannot sit there again", ".inbox")
    bora.page.goto(ayla.page.url)
    bora.sees("You are watching", ".next-step")
    expect(bora.button("Sit here")).to_have_count(0)


def test_when_the_host_leaves_the_next_player_hosts(visit):
    ayla, bora = visit("Ayla"), visit("Bora")
    open_room(ayla, autostart=False)
    arrive(bora, ayla)
    bora.sees("when the host starts it", ".next-step")
    expect(bora.button("Start with bots")).to_have_count(0)
    ayla.button("Leave the table").click()
    bora.sees("you host the table now", ".inbox")
    bora.sees("Host", ".chair.bottom")
    bora.button("Start with bots").click()
    expect(bora.page.locator(".rack")).to_be_visible()


def test_an_invitation_reaches_the_lobby_and_can_be_declined_or_taken(visit):
    ayla, bora = visit("Ayla"), visit("Bora").register()
    ayla.will_be_refused(400, 404)
    open_room(ayla)
    bora.page.goto("/")

    def invite(username):
        ayla.page.get_by_label("Username").fill(username)
        ayla.page.keyboard.press("Enter")

    ayla.page.locator(".chair.top .invite").click()
    invite("nobody.at.all")
    ayla.sees("Nobody with that username", "dialog .refusal")
    invite(f" @{bora.username.upper()} ")
    ayla.sees(f"Waiting for Bora (@{bora.username}) to answer", ".next-step")
    bora.button("Decline").click()
    ayla.sees(f"Bora (@{bora.username}) declined your invitation", ".inbox")
    ayla.page.locator(".chair.top .invite").click()
    invite(bora.username)
    bora.page.locator(".resume").get_by_role("link", name="Join").click()
    bora.button("Sit here").click()
    ayla.sees("Bora", ".chair.top.taken")


def test_an_invitation_is_withdrawn_through_a_lost_answer_and_another_sitter_sees_that(visit, proxy):
    ayla, bora = visit("Ayla", proxied=True), visit("Bora")
    invited = ayla.api("POST", "/auth/guest", name="Cem")["player"]["id"]
    open_room(ayla, seats=["me", "open", f"player:{invited}", "open"])
    arrive(bora, ayla)
    bora.sees("Waiting for Cem", ".next-step")
    proxy.fail("/kick", "drop answer")
    ayla.button("Remove Cem (guest)").click()
    # No event says so: Bora's room finds out at the stream's next ping.
    bora.sees("Free seat", "[data-seat='2']")
    assert len(proxy.asked("/kick")) == 2
    expect(ayla.page.locator("#toast")).to_be_empty()


def test_a_rematch_waits_for_the_friend_who_may_decline_and_the_offer_ends_with_its_table(visit):
    ayla, bora = visit("Ayla"), visit("Bora")
    bora.will_be_refused(404)
    old = ayla.create(stack({0: WINNING}, "R5"), seats=["me", "open", "bot:easy", "bot:easy"], rules={"start_score": 2})
    bora.api("POST", "/games/join", code=old["code"])
    ayla.move("finish", tile="B13")
    bora.page.goto(f"/play/{old['id']}")

    def offer():
        ayla.page.goto(f"/play/{old['id']}")
        ayla.button("Rematch").click()
        ayla.sees("Waiting for Bora (guest) to answer", ".next-step")
        expect(bora.button("Accept the rematch")).to_be_visible()

    offer()
    expect(ayla.button("Start with bots")).not_to_have_class("primary")
    ayla.button("Start with bots").click()
    ayla.sees("the game starts without Bora", "dialog[open]")
    ayla.button("Cancel").click()
    ayla.button("Close the table").press("Enter")
    expect(bora.button("Rematch")).to_be_visible()

    offer()
    bora.button("Decline").click()
    ayla.sees("Bora (guest) declined", ".inbox")
    expect(bora.button("Accept the rematch")).to_have_count(0)
    ayla.page.locator(".chair.right .invite").click()
    ayla.page.locator(".recent").get_by_role("button", name="Bora").click()
    bora.button("Accept the rematch").click()
    expect(ayla.page.locator(".rack")).to_be_visible()
