import httpx
from playwright.sync_api import expect

PLOTTED = (
    "[...document.querySelectorAll('[data-plot]')].map((canvas) => Chart.getChart(canvas)?.data.datasets.length > 0)"
)


def test_an_operator_watches_ends_and_bans_with_no_error_and_no_outside_request(server, visit):
    username, password = server.create_admin("operator")
    player, page, asked = visit("Gürültücü"), visit().page, []
    page.on("request", lambda request: asked.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/admin/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()
    expect(page.locator("#health .mark")).to_have_text(["1 up"] * 4)
    page.wait_for_function(f"String({PLOTTED}) === 'true,true,true,true,true'")

    game = player.create()
    page.locator("#live tr", has_text="Gürültücü").get_by_role("link").click()
    page.get_by_role("button", name="End game").click()
    expect(page.locator(".timeline")).to_contain_text("Game ended (admin)")
    page.wait_for_function(f"String({PLOTTED}) === 'true'")
    page.get_by_role("link", name="Replay", exact=True).click()
    expect(page.locator(".viewer .tile").first).to_be_visible()
    assert page.url.startswith(f"{server.url}/replay/{game['id']}")
    page.go_back()

    page.get_by_role("link", name="Gürültücü").click()
    with player.client.stream("GET", "/me/stream", timeout=httpx.Timeout(10)) as stream:
        page.get_by_role("button", name="Ban", exact=True).click()
        assert b"snapshot" in stream.read()
    expect(page.get_by_role("button", name="Lift the ban")).to_be_visible()
    for section, shown in (("Games", "Gürültücü"), ("Players", "Gürültücü"), ("Audit log", game["id"])):
        page.locator("#nav-sidebar-apps").get_by_role("link", name=section).click()
        expect(page.locator("#result_list")).to_contain_text(shown)
    assert [url for url in asked if not url.startswith((f"{server.url}/", "data:"))] == []
