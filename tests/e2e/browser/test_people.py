"""Friends, blocks, reports and chat, as people use them."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.scenes import Company, crowded_101, go_out_of_crowded_101, ready_to_finish
from tests.e2e.browser.test_phones import assert_fits
from tests.e2e.guest import Guest

MARKUP = "<img src=x> & <b>selam</b>"


def in_dialog(visitor, name):
    return visitor.page.get_by_role("dialog").last.get_by_role("button", name=name, exact=True)


def test_two_people_find_each_other_become_friends_and_sit_down_together(visit):
    ayla, baran = visit("Ayla"), visit("Baran", phone=True, locale="tr-TR").register()
    baran.page.goto("/")
    ayla.page.goto("/#/friends")
    ayla.page.get_by_label("Find a player").fill(f" @{baran.username.replace('ş', 's').upper()}")
    ayla.button("Add friend").click()
    ayla.sees("Waiting for an answer")
    ayla.is_accessible()

    baran.sees("Ayla (misafir) seninle arkadaş olmak istiyor.", ".inbox")
    baran.page.locator(".inbox a").click()
    baran.button("Kabul et").click()
    baran.sees("Çevrim içi", "[data-key=friends] .games")
    baran.page.set_viewport_size({"width": 320, "height": 520})
    assert baran.fits_the_screen()

    ayla.page.locator("section[data-key=friends]").get_by_role("button", name="Invite").click()
    in_dialog(ayla, "Create the table").click()
    baran.sees("seni masasına davet etti", ".inbox")
    baran.page.locator(".inbox a").click()
    baran.page.locator(".chair .gold").click()

    ayla.page.get_by_label("Message").fill(MARKUP)
    ayla.page.keyboard.press("Enter")
    baran.sees(MARKUP, ".chat .log")
    baran.button("Sağ ol!").click()
    ayla.sees("Thanks!", ".chat .log")
    expect(ayla.page.locator(".chat .line")).to_have_count(2)
    assert baran.fits_the_screen()
    ayla.is_accessible()


def test_the_host_invites_a_friend_from_the_waiting_room_and_unblocks_from_the_list(visit, server):
    ayla, friend = visit("Ayla"), Guest(server.url)
    friend_id = friend.send("PATCH", "/me", json={"name": "Dost"}).json()["id"]
    friend.send("PUT", f"/me/friends/{ayla.id}"), ayla.api("PUT", f"/me/friends/{friend_id}")
    ayla.page.goto(f"/play/{ayla.create(seats=['me', 'open', 'bot:easy', 'bot:easy'])['id']}")
    ayla.page.locator(".chair .invite").click()
    ayla.page.get_by_role("button", name="Dost guest Online").click()
    ayla.sees("Dost", ".chair.right")

    ayla.page.goto(f"/#/player/{friend_id}")
    ayla.sees("You are friends.")
    ayla.button("Block").click()
    in_dialog(ayla, "Block").click()
    ayla.sees("You have blocked this player.")
    ayla.page.goto("/#/friends")
    ayla.button("Unblock").click()
    expect(ayla.page.get_by_text("Blocked players")).to_be_hidden()
    assert ayla.api("GET", "/me/blocks")["results"] == ayla.api("GET", "/me/friends")["results"] == []


def test_whoever_invites_can_be_blocked_from_the_lobby_or_the_table_even_with_no_seat(visit, server):
    ayla, seated, unseated = visit("Ayla"), Guest(server.url), Guest(server.url)
    ayla.will_be_refused(404)
    for pest, name, seat in [(seated, "Oturan", "me"), (unseated, "Ayakta", "open")]:
        pest.send("PATCH", "/me", json={"name": name})
        game = pest.new_game(seats=[seat, f"player:{ayla.id}", "open", "open"])
    for address, name in [(f"/play/{game}", "Ayakta guest"), ("/", "Oturan (guest)")]:
        ayla.page.goto(address)
        ayla.button(name).first.click()
        in_dialog(ayla, "Block").click()
        in_dialog(ayla, "Block").click()
        ayla.sees("You have blocked this player.")
    expect(ayla.page.locator(".resume li")).to_have_count(0)


def test_a_chat_that_has_closed_can_still_be_read(visit):
    ayla = visit("Ayla")
    company = ready_to_finish(ayla, "casual")
    company.api(1, "POST", "/chat", text="Eskiden")
    company.move(0, "finish", tile="R6")
    # The server's answer from ten minutes after the end.
    ayla.page.route("**/games/*/stream*", lambda route: route.fulfill(status=204), times=1)
    company.show_table()
    ayla.button("Chat").click()
    ayla.sees("Eskiden", ".chat .log")


def test_chat_in_play_outlasts_an_outage_and_the_game_and_a_pest_is_reported_and_blocked(visit, proxy):
    ayla = visit("Ayla", proxied=True)
    company = ready_to_finish(ayla, "casual", turn_seconds=600)
    company.api(1, "POST", "/chat", text="Önceden")
    company.show_table()
    company.api(3, "POST", "/chat", text=MARKUP)
    ayla.sees(f"Cem (guest): {MARKUP}", ".prompt")
    ayla.button("Chat, 1 unread").click()
    seq = ayla.view()["seq"]
    # These letters are the keys that finish and discard.
    ayla.page.get_by_label("Message").press_sequentially("fx")
    proxy.cut("/stream")
    company.api(2, "POST", "/chat", phrase="hurry")
    proxy.mend()
    expect(ayla.page.locator(".chat .line > bdi")).to_have_text(["Önceden", MARKUP, "Come on, the tea's getting cold."])
    expect(ayla.page.get_by_label("Message")).to_have_value("fx")
    assert ayla.view()["seq"] == seq
    ayla.is_accessible()

    ayla.button("Cem: add, block or report").click()
    in_dialog(ayla, "Report").click()
    ayla.page.get_by_label("What happened?").fill("Spam")
    ayla.is_accessible()
    with ayla.page.expect_response("**/reports*") as filed:
        in_dialog(ayla, "Send the report").click()
    assert filed.value.json().items() >= {"reason": "abuse", "game": company.id, "text": "Spam"}.items()
    ayla.sees("The staff have your report.")
    in_dialog(ayla, "Block").click()
    in_dialog(ayla, "Block").click()
    ayla.sees("You have blocked this player.")
    ayla.page.keyboard.press("Escape")

    company.api(3, "POST", "/chat", text="Duyulmaz")
    company.move(0, "finish", tile="R6")
    ayla.sees("You won!", ".result")
    company.api(1, "POST", "/chat", phrase="well_played")
    expect(ayla.page.locator(".chat .line > bdi")).to_have_text(
        ["Önceden", "Come on, the tea's getting cold.", "Well played!"]
    )
    # The result lies over the name plates.
    ayla.page.locator(".result").get_by_role("button", name="Müzeyyen").click()
    in_dialog(ayla, "Add friend").click()
    ayla.sees("You have asked to be their friend.")


def test_a_refused_message_is_explained_and_not_lost(visit):
    ayla = visit("Ayla")
    ayla.will_be_refused(400)
    Company(ayla).show_table()
    ayla.button("Chat").click()
    ayla.page.get_by_label("Message").fill("\u3164")
    ayla.button("Send").click()
    ayla.sees("A message cannot be empty.", ".chat")
    expect(ayla.page.get_by_label("Message")).to_have_value("\u3164")


@pytest.mark.parametrize("variant", ["canak", "101"])
def test_the_chat_covers_nothing_on_any_screen(visit, variant):
    ayla = visit("Ayla", phone=True, locale="tr-TR")
    settings = {"hints": True, "turn_seconds": 600}
    if variant == "101":
        company = crowded_101(ayla, rules={"teams": True, "rounds": 1}, **settings).show_table()
    else:
        company = ready_to_finish(ayla, variant, chat="phrases", **settings).show_table()
    company.api(1, "POST", "/chat", **({"text": "WĞ" * 150} if variant == "101" else {"phrase": "one_moment"}))
    assert_fits(ayla, ".prompt .said")
    ayla.page.locator(".open-chat").tap()
    assert_fits(ayla, ".chat .line")
    if variant == "101":
        go_out_of_crowded_101(company)
        assert_fits(ayla, ".result")
