from playwright.sync_api import expect

from tests.e2e.browser.scenes import rated_match_up_to_its_finish
from tests.e2e.browser.visitor import PASSWORD


def play_a_rated_match(visitor):
    """One player leaves just before another finishes. Returns the winner's name, and the one who left."""
    game, account, finish = rated_match_up_to_its_finish(visitor.client)
    view = visitor.api("GET", f"/games/{game}")
    leaver = next(seat["player"] for seat in view["seats"] if seat["seat"] != view["round"]["turn"])
    token = visitor.api("POST", "/auth/login", username=leaver["name"], password=PASSWORD)["token"]
    visitor.client.post(f"/games/{game}/leave", headers={"Authorization": f"Bearer {token}"}).raise_for_status()
    finish()
    return account["player"]["name"], leaver


def test_the_leaderboard_leads_to_a_page_with_statistics_and_a_rating_plot(visit):
    reader = visit(phone=True)
    winner, leaver = play_a_rated_match(reader)
    reader.page.goto("/")
    reader.page.get_by_role("link", name="Leaderboard").tap()
    reader.page.get_by_role("link", name="Casual").tap()
    reader.page.get_by_role("link", name=winner).tap()
    reader.sees(winner, "h1")
    reader.sees("Matches1Matches won1Win rate100%", ".figures")
    expect(reader.page.locator(".plot .marker")).to_have_count(2)
    reader.sees("Won", ".games .tag")
    reader.sees(f"{leaver['name']} (forfeit)", ".games")
    reader.is_accessible()
    assert reader.fits_the_screen()
    reader.page.get_by_role("link", name="Bots", exact=True).tap()
    reader.sees("Matches0", ".figures")
    reader.page.goto(f"/#/player/{leaver['id']}")
    reader.sees("Forfeit", ".games .tag")


def test_bot_accounts_have_a_leaderboard_of_their_own(visit):
    reader = visit(phone=True)
    _, account, finish = rated_match_up_to_its_finish(reader.client, bot=True)
    finish()
    winner = reader.page.get_by_role("link", name=account["player"]["name"])
    reader.page.goto("/#/leaderboard?variant=casual")
    expect(reader.page.locator(".tabs [aria-current=true]")).to_have_text(["Casual", "People"])
    expect(winner).to_have_count(0)
    reader.page.get_by_role("link", name="Bot accounts").tap()
    winner.tap()
    reader.sees("rated only against each other", "section:has(.ratings)")
    reader.page.get_by_role("link", name="See their leaderboard").tap()
    expect(reader.page.locator(".tabs [aria-current=true]")).to_have_text(["Casual", "Bot accounts"])
    reader.is_accessible()
    assert reader.fits_the_screen()


def test_players_with_one_name_are_told_apart_even_on_the_smallest_plates(visit):
    real = visit("Ayla").register()
    real.api("PATCH", "/me", name=real.username)
    guest, other = visit(real.username, phone=True), visit(real.username).register()
    game = guest.create(variant="101", seats=["me", "open", "open", "open"], turn_seconds=600, first_dealer=1)
    for seat, player in ((1, other), (2, real)):
        player.api("POST", f"/games/{game['id']}/join", code=game["code"], seat=seat)
    guest.page.goto(f"/play/{game['id']}")
    expect(guest.page.locator(".chair .handle")).to_have_text(["guest", f"@{other.username}"])
    guest.is_accessible()
    guest.api("POST", f"/games/{game['id']}/start")
    guest.sees(f"{real.username} (@{other.username})", ".prompt")
    for width, height in ((320, 520), (667, 331)):
        guest.page.set_viewport_size({"width": width, "height": height})
        for place, mark in (("bottom", "guest"), ("right", f"@{other.username}")):
            handle = guest.page.locator(f".seat.{place} .handle")
            expect(handle).to_have_text(mark)
            expect(handle).to_be_in_viewport(ratio=1)
        expect(guest.page.locator(".seat.top .handle")).to_have_count(0)
        guest.is_accessible()
    guest.page.goto("/")
    guest.sees(f"{real.username} (guest), {real.username} (@{other.username}), {real.username}, ", ".resume")
    guest.is_accessible()
