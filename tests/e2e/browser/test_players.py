import secrets

from playwright.sync_api import expect


def play_a_rated_match(client, names):
    """Each of four new accounts draws from the pile and throws what the analysis likes least."""

    def ask(token, method, path, **body):
        response = client.request(
            method, path, json=body or None, headers=token and {"Authorization": f"Bearer {token}"}
        )
        return response.raise_for_status().json()

    accounts = [ask(None, "POST", "/auth/register", username=name, password="demli bir çay") for name in names]
    tokens = {account["player"]["id"]: account["token"] for account in accounts}
    for token in tokens.values():
        ticket = ask(token, "POST", "/matchmaking", variant="casual", rated=True)
    path = f"/games/{ticket['game']}"
    while (view := ask(token, "GET", path))["status"] == "playing":
        if view["round"]["turn"] is None:
            ask(token, "GET", f"{path}/events?after={view['seq']}&wait=20")
            continue
        token = tokens[view["seats"][view["round"]["turn"]]["player"]["id"]]
        you = ask(token, "POST", f"{path}/moves", type="draw", source="pile")["you"]
        move = you["legal_moves"][-1]
        if move["type"] != "finish":
            hand = {"tiles": you["hand"], "indicator": view["round"]["indicator"], "variant": "casual"}
            move["tile"] = ask(token, "POST", "/analysis/hand", **hand)["discards"][0]["tile"]
        ask(token, "POST", f"{path}/moves", **move)
    return view["seats"][view["winners"][0]]["player"]["name"]


def test_the_leaderboard_leads_to_a_page_with_statistics_and_a_rating_plot(visit):
    reader = visit(phone=True)
    winner = play_a_rated_match(reader.client, [f"oyuncu{secrets.token_hex(4)}" for _ in range(4)])
    reader.page.goto("/")
    reader.page.get_by_role("link", name="Leaderboard").tap()
    reader.page.get_by_role("link", name="Casual").tap()
    reader.page.get_by_role("link", name=winner).tap()
    reader.sees(winner, "h1")
    reader.sees("Matches1Matches won1Win rate100%", ".figures")
    expect(reader.page.locator(".plot .marker")).to_have_count(2)
    assert reader.fits_the_screen()
    reader.page.get_by_role("link", name="Bots", exact=True).tap()
    reader.sees("Matches0", ".figures")
