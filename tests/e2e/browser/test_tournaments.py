"""A tournament's pages, for its organiser, its entrants and the room.

They are worked by keyboard, since a click that comes at once after another may count as half of a double tap.
"""

import json
import math
import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.e2e.browser.club import Club
from tests.e2e.browser.test_screens import LONG_NAME, MISFITS, SIZES

MARKUP = "<b>=1+1</b>"
FOUR = ("Ayşe", "Şükrü", "Cem", MARKUP)


def confirm(visitor, label):
    expect(visitor.page.locator("dialog")).to_have_count(0)
    visitor.button(label).press("Enter")
    visitor.page.locator("dialog").get_by_role("button", name=label, exact=True).press("Enter")


def tab(visitor, name):
    visitor.page.get_by_role("link", name=name, exact=True).press("Enter")


def test_a_newcomer_makes_a_tournament_changes_it_and_cancels_it(visit):
    host = visit()
    page = host.page
    page.goto("/")
    host.button("Organise a tournament").press("Enter")
    page.get_by_label("The tournament's name").fill(MARKUP)
    page.locator("dialog").get_by_label("Game").first.select_option("esli_101")
    page.get_by_label("Rounds", exact=True).fill("2")
    page.locator("summary", has_text="House rules").press("Enter")
    page.get_by_label("Points needed to open").fill("81")
    page.get_by_text("Start, pace and who can join").press("Enter")
    start = (datetime.now().astimezone() + timedelta(days=2)).replace(second=0, microsecond=0)
    page.get_by_label("Starts at").fill(f"{start:%Y-%m-%dT%H:%M}")
    page.get_by_label("Duplicate").check()
    page.get_by_label("I play too").check()
    page.get_by_label("Your name").fill("Rıza")
    host.button("Make the tournament").press("Enter")
    host.sees("You are in", ".entry")
    expect(page.locator("h1")).to_have_text(MARKUP)
    page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")

    host.adopt()
    path = page.evaluate("location.pathname")
    made = host.api("GET", path)
    assert (made["variant"], made["duplicate"], datetime.fromisoformat(made["starts_at"])) == ("101", True, start)
    assert made["rules"].items() >= {"teams": True, "rounds": 2, "opening_points": 81}.items()
    assert page.url.endswith(f"?code={made['code']}")

    host.will_be_refused(409)
    confirm(host, "Start the tournament")
    host.sees("It takes 6 entrants in pairs", "#toast")
    host.button("Settings").press("Enter")
    page.get_by_label("System").select_option("knockout")
    host.button("Save").press("Enter")
    host.sees("101 with partners · Knockout · 1 entrant", ".banner")
    changed = host.api("GET", path)
    assert {name for name in made if made[name] != changed[name]} == {"system", "duplicate", "stages", "seq"}
    confirm(host, "Cancel the tournament")
    host.sees("Cancelled", ".banner")
    expect(page.locator(".organiser")).to_be_hidden()


def test_an_entrant_is_taken_to_each_table_and_back_to_the_standings(visit):
    host, ayla = visit("Rıza"), visit(phone=True)
    club = Club(host, *FOUR[1:], stages=2, auto_advance=False)
    ayla.page.clock.install()
    ayla.page.goto("/")
    ayla.button("Join with a code").press("Enter")
    ayla.page.get_by_label("The code or link").fill(club.code.lower())
    # No table has that code.
    ayla.will_be_refused(404)
    ayla.page.keyboard.press("Enter")
    ayla.page.locator(".entry").get_by_label("Your name").fill("Ayla")
    ayla.button("Join").press("Enter")
    ayla.sees("You are in", ".entry")
    me = club.entrant("Ayla")["id"]
    club.tokens[me] = ayla.adopt()["token"]

    host.page.goto(club.path)
    confirm(host, "Start the tournament")
    ayla.holds(14 + (club.table_of(me, 1)["players"][0] == me))
    # Someone who walks away from the table is not dragged back.
    ayla.page.goto(club.path)
    ayla.page.locator(".entry").get_by_role("link", name="Go to the table").press("Enter")
    expect(ayla.page.locator(".rack")).to_be_visible()
    club.play_stage(1)
    ayla.sees("Back to the standings in")
    expect(ayla.button("Rematch")).to_be_hidden()
    ayla.page.clock.run_for(8000)
    ayla.sees("Place: 1 · Points: 1.5", ".entry")

    # The next stage finds her in the viewer.
    tab(ayla, "Tables")
    ayla.page.get_by_role("link", name="Replay: Table 1").press("Enter")
    expect(ayla.page.locator(".viewer")).to_be_visible()
    host.button("Start stage 2").press("Enter")
    expect(ayla.page).to_have_url(re.compile(f"/play/{club.table_of(me, 2)['game']}"))
    club.play_stage(2)
    host.sees("Finished on", ".banner")
    with host.page.expect_download() as download:
        host.button("Download for Excel (CSV)").press("Enter")
    assert download.value.suggested_filename == "Cuma gecesi.csv"
    assert "1,Şükrü,3,0,2,1.5,1.5," in download.value.path().read_text("utf-8-sig")
    host.page.goto("/")
    host.sees("Cuma gecesi · Finished on", ".list-entered")


def test_partners_find_each_other_and_leave_together(visit):
    host, ayla, cem = visit("Rıza"), visit(), visit(phone=True, locale="tr-TR")
    club = Club(host, "Tek", variant="partnership")
    ayla.page.goto(club.link)
    ayla.will_be_refused(400)
    ayla.button("Be partners: Tek (guest)").press("Enter")
    expect(ayla.page.get_by_label("Your name")).to_be_focused()
    ayla.page.get_by_label("Your name").fill("Ayla")
    ayla.page.get_by_label("Your partner's username").fill("nobody-at-all")
    ayla.button("Join").press("Enter")
    ayla.sees("nobody-at-all", ".entry .refusal")
    club.add("Başka")
    ayla.sees("Başka", ".entrants")
    ayla.sees("nobody-at-all", ".entry .refusal")
    expect(ayla.page.get_by_label("Your partner's username")).to_have_value("nobody-at-all")
    ayla.page.get_by_label("Your partner's username").fill("")
    ayla.button("Join").press("Enter")
    ayla.button("Invite a partner").press("Enter")
    cem.page.goto(ayla.page.locator("dialog .share input").input_value())
    ayla.page.keyboard.press("Escape")
    cem.page.get_by_label("Adın").fill("Cem")
    cem.button("Eşi olarak katıl").press("Enter")
    ayla.sees("Your partner is Cem", ".entry")

    confirm(cem, "Turnuvadan çekil")
    ayla.sees("Your partner has left the tournament")
    ayla.button("Be partners: Tek (guest)").press("Enter")
    ayla.sees("Your partner is Tek", ".entry")
    host.page.goto(club.path)
    host.page.get_by_role("button", name="Remove Tek").press("Enter")
    host.button("Ayla (guest)").press("Enter")
    ayla.sees("The organiser removed you")
    assert [each["name"] for each in club.view()["entrants"]] == ["Başka"]


def test_a_blocked_or_declined_player_is_not_offered_as_a_partner(visit):
    ayla = visit("Ayla")
    club = Club(ayla, variant="partnership")
    ayla.api("PUT", f"/me/blocks/{club.add('Kaba', partner=ayla.id)}")
    club.add("Dost", partner=ayla.id)
    linked = club.add("Komşu")
    ayla.page.goto(f"{club.link}&partner={linked}")
    for name in ("Komşu", "Dost"):
        ayla.sees(name, ".entry")
        ayla.button("Decline").press("Enter")
    expect(ayla.button("Decline")).to_have_count(0)
    expect(ayla.button("Be partners: Dost (guest)")).to_be_visible()
    expect(ayla.button("Be partners: Kaba (guest)")).to_have_count(0)
    ayla.page.locator(".entrants").get_by_role("button", name=re.compile("^Kaba")).press("Enter")
    ayla.button("Unblock").press("Enter")
    expect(ayla.page.get_by_label("Be partners: Kaba (guest)")).to_have_count(1)
    club.add("Yeni", partner=ayla.id)
    ayla.page.reload()
    ayla.sees("Yeni", ".entry")


def test_a_duplicate_deal_is_sealed_and_then_followed_from_table_to_table(visit):
    host, reader = visit("Rıza"), visit()
    club = Club(host, *FOUR, "Nur", "Işıl", "Elif", "Kadir", duplicate=True, stages=1)
    club.order("start")
    page = reader.page
    page.goto(f"{club.link}#tables")
    expect(page.locator(".tables .tag")).to_have_text(["Sealed"] * 2)
    expect(page.locator(".tables a")).to_have_count(0)
    club.play_stage(1)
    page.get_by_role("link", name="Compare: Table 1").press("Enter")
    expect(page.locator(".other-tables small")).to_have_text(["Nobody finished"] * 2)
    reader.is_accessible()

    def hand():
        return page.locator(".near .tile").evaluate_all("tiles => tiles.map((tile) => tile.dataset.tile)")

    page.get_by_label("Point of view").select_option("2")
    first = hand()
    page.keyboard.press("PageDown")
    reader.sees("Table 2", ".stepper")
    holder = next(each for each in club.view()["entrants"] if each["id"] == club.tables(1)[1]["players"][2])
    reader.sees(f"Table 2 · {holder['name']}", ".other-tables [aria-current=true]")
    assert hand() == first
    assert len(first) == 14
    tab(reader, "Cuma gecesi")
    reader.sees("Finished on", ".banner")


def test_a_tournament_outlasts_a_bad_network(visit, proxy):
    host, ayla = visit("Rıza", proxied=True), visit("Ayla", proxied=True)
    club = Club(host, *FOUR[1:])
    proxy.fail("qr.svg", "drop")
    host.page.goto(club.link)
    host.sees("3 entrants")
    proxy.fail("POST .*/join", "drop answer")
    proxy.fail("/stream", "drop", math.inf)
    ayla.page.goto(club.link)
    ayla.button("Join").press("Enter")
    ayla.sees("You are in", ".entry")
    proxy.cut("/stream")
    proxy.fail("POST .*/start", "drop answer")
    confirm(host, "Start the tournament")
    # With no stream at all.
    expect(ayla.page).to_have_url(re.compile("/play/"))
    proxy.mend()
    host.sees("Stage 1 of 3 · 1 table playing", ".banner")
    host.page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")
    expect(host.page.locator("body > .outage")).to_be_hidden()
    expect(host.page.locator("#toast")).to_be_empty()
    club.order("remove", player=club.ids[0])
    host.sees("Removed", ".standings")


def test_a_thousand_entrants_are_searched_plotted_and_shown_in_turns(visit):
    """The server's own standings of four, multiplied."""
    host = visit("Rıza")
    club = Club(host, *FOUR, stages=1)
    club.order("start")
    club.play_stage(1)
    standings = host.api("GET", f"{club.path}/standings")
    line = standings["results"][0]
    people = [{**line["player"], "id": f"p{n}", "name": f"Işık {n}"} for n in range(1, 1001)]
    people[776]["id"] = host.id
    results = [{**line, "rank": n, "places": [n], "player": player} for n, player in enumerate(people, 1)]
    event = {**standings, "results": results, "seq": 1}
    event["tournament"]["status"] = "finished"
    page = host.page
    stream = {"content_type": "text/event-stream", "body": f"data: {json.dumps(event)}\n\n"}
    with_many = re.compile(f"{club.path}/stream")
    page.route(with_many, lambda route: route.fulfill(**stream))
    page.goto(club.link)
    expect(page.locator(".standings tbody tr")).to_have_count(51)
    expect(page.locator(".standings .me .rank")).to_have_text("777")
    tab(host, "Plot")
    expect(page.locator(".places .run")).to_have_count(17)
    page.get_by_label("Find a player").fill(" ISIK 1000")
    expect(page.locator(".places figcaption")).to_have_text("Işık 1000: 1000")

    page.clock.install()
    page.goto(f"{club.link}&screen=1")
    heads = page.locator(".ranks li:first-child .place")
    expect(heads).to_have_text(["1", "13", "25"])
    page.clock.run_for(8000)
    expect(heads).to_have_text(["1", "37", "49"])
    host.button("Hold").press("Enter")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    page.clock.run_for(20_000)
    expect(page.locator(".ranks li").last).to_contain_text("Işık 1000")
    page.unroute(with_many)


def screens(visitor):
    page = visitor.page
    club = Club(visitor, LONG_NAME, *FOUR, LONG_NAME, name="Ğ" * 60, variant="partnership", auto_advance=False)
    page.goto("/")
    page.locator(".tournaments li").first.wait_for()
    page.locator(".tournaments header button").press("Enter")
    for fold in range(2):
        page.locator("dialog summary").nth(fold).press("Enter")
    yield "form"
    page.goto(club.link)
    page.locator(".entrants").wait_for()
    yield "entrants"
    club.order("start")
    club.play_stage(1)
    page.locator(".organiser .primary").wait_for()
    for name, sign in {"standings": ".standings", "tables": ".tables", "places": ".places", "rules": ".rules"}.items():
        page.locator(f"[href='#{name}']").press("Enter")
        page.locator(sign).wait_for()
        yield name
    page.goto(f"{club.link}&screen=1")
    page.locator(".ranks").wait_for()
    yield "big screen"


def test_every_screen_fits_and_is_accessible(visit):
    # Turkish has the longer words.
    visitor, faults = visit(LONG_NAME, phone=True, locale="tr-TR"), {}
    for screen in screens(visitor):
        for width, height in SIZES[::2]:
            visitor.page.set_viewport_size({"width": width, "height": height})
            faults[screen, width] = visitor.page.evaluate(MISFITS)
        visitor.is_accessible()
    assert {where: found for where, found in faults.items() if found} == {}
