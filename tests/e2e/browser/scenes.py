"""Tables of four people, played through the API to the moment that a test wants to look at."""

import secrets
from functools import partial

from tests.decks import SIZES_101, stack
from tests.e2e.browser.visitor import PASSWORD

OTHERS = ["Abdurrahman Çelebioğlu", "Müzeyyen", "Cem"]


class Company:
    """The host has seat 0, and three guests with no browser have the others."""

    def __init__(self, host, *decks, dealer=0, **settings):
        self.host = host
        game = host.create(*decks, seats=["me", "open", "open", "open"], first_dealer=dealer, **settings)
        self.id, self.path = game["id"], f"/games/{game['id']}"
        self._tokens = [host.account["token"]]
        for seat, name in enumerate(OTHERS, 1):
            self._tokens.append(host.api("POST", "/auth/guest", name=name)["token"])
            self.api(seat, "POST", "/join", code=game["code"], seat=seat)

    def api(self, who, method, path="", **body):
        headers = {"Authorization": f"Bearer {self._tokens[who]}"}
        response = self.host.client.request(method, self.path + path, json=body or None, headers=headers)
        assert response.is_success, response.text
        return response.json()

    def move(self, seat, type, **fields):
        return self.api(seat, "POST", "/moves", type=type, **fields)

    def draw(self, seat):
        return self.move(seat, "draw", source="pile")

    def throw(self, seat, tile):
        return self.move(seat, "discard", tile=tile)

    def lay(self, seat, melds):
        """`melds` is such as "B1 B2 B3, Y9 B9 K9"."""
        return self.move(seat, "meld", melds=[{"kind": _kind(tiles), "tiles": tiles} for tiles in melds.split(", ")])

    def play_the_round_out(self):
        """With the plainest moves: no take, and nothing laid."""
        number = self.api(0, "GET")["round"]["number"]
        while (now := self.api(0, "GET")["round"])["number"] == number and (seat := now["turn"]) is not None:
            legal = self.api(seat, "GET")["you"]["legal_moves"]
            self.move(seat, **next(move for move in legal if move["type"] == "discard" or move.get("source") == "pile"))

    def show_table(self):
        self.host.page.goto(f"/play/{self.id}")
        self.host.page.wait_for_selector(".rack")
        return self


def _kind(meld):
    tiles = meld.split()
    return "pair" if len(tiles) == 2 else "run" if tiles[0][0] == tiles[1][0] else "group"


def deal_101(hands, pile="", dealer=0):
    """The okey is R6."""
    return stack({seat: hand.replace(",", "") for seat, hand in hands.items()}, "R5", pile, dealer, SIZES_101)


def runs_of(*colours):
    runs = [(11, 12, 13), (8, 9, 10), (4, 5, 6, 7)]
    return ", ".join(" ".join(f"{colour}{number}" for number in run) for colour in colours for run in runs)


TEN_PAIRS = ", ".join(f"R{number} R{number}" for number in (2, 3, 4, *range(7, 14)))


def crowded_101(host, **settings):
    """22 melds lie on the table, and the host, who holds 22 tiles, could open and go out."""
    hands = {
        1: f"{runs_of('Y', 'B')} Y3 K1",
        2: f"{runs_of('K', 'Y')} B1",
        3: f"{TEN_PAIRS} Y1",
        0: f"{runs_of('B', 'K')} R6",
    }
    company = Company(host, deal_101(hands, "B3 K3 B3", dealer=1), dealer=1, variant="101", **settings)
    for seat, melds, thrown in ((1, runs_of("Y", "B"), "Y3"), (2, runs_of("K", "Y"), "B3"), (3, TEN_PAIRS, "K3")):
        if seat != 1:
            company.draw(seat)
        company.lay(seat, melds)
        company.throw(seat, thrown)
    company.draw(0)
    return company


def go_out_of_crowded_101(company):
    company.lay(0, runs_of("B", "K").replace("B4", "B3 B4"))
    company.throw(0, "R6")


def ready_to_finish(host, variant, **settings):
    """In a game of the classic family, every stack shows two digits, and the host can finish with the okey."""
    hands = {0: "B1 B2 B3 K4 K5 K6 R9 Y9 K9 B9 Y10 Y11 Y12 R6", 1: "K13", 2: "R12", 3: "B10"}
    extra = variant != "casual"
    hands[0] += " R11" * extra
    deck = stack(hands, "R5", pile="R11 " * (not extra) + "Y1 Y2 Y3 Y13", sizes=(14 + extra, 14))
    company = Company(host, deck, variant=variant, **settings)
    for seat, tile in enumerate(["R11", "K13", "R12", "B10"]):
        if seat or not extra:
            company.draw(seat)
        company.throw(seat, tile)
    company.draw(0)
    return company


def rated_match_up_to_its_finish(client, bot=False):
    """Four new accounts each draw from the pile and throw what the analysis likes least, until one of them can finish.

    Returns the game's id, that player's account, and a function that makes the move.
    """

    def ask(account, method, path, **body):
        headers = account and {"Authorization": f"Bearer {account['token']}"}
        return client.request(method, path, json=body or None, headers=headers).raise_for_status().json()

    accounts = {}
    for _ in range(4):
        username = f"oyuncu{secrets.token_hex(4)}"
        account = ask(None, "POST", "/auth/register", username=username, password=PASSWORD, bot=bot)
        accounts[account["player"]["id"]] = account
        game = ask(account, "POST", "/matchmaking", variant="casual", rated=True)["game"]
    path = f"/games/{game}"
    while True:
        view = ask(account, "GET", path)
        if view["round"]["turn"] is None:
            ask(account, "GET", f"{path}/events?after={view['seq']}&wait=20")
            continue
        account = accounts[view["seats"][view["round"]["turn"]]["player"]["id"]]
        you = ask(account, "POST", f"{path}/moves", type="draw", source="pile")["you"]
        move = you["legal_moves"][-1]
        if move["type"] == "finish":
            return game, account, partial(ask, account, "POST", f"{path}/moves", **move)
        hand = {"tiles": you["hand"], "indicator": view["round"]["indicator"], "variant": "casual"}
        move["tile"] = ask(account, "POST", "/analysis/hand", **hand)["discards"][0]["tile"]
        ask(account, "POST", f"{path}/moves", **move)
