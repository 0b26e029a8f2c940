"""Fills a release's server, through its API, with one of everything that users store."""

import json
from collections import Counter

from tests.e2e.guest import QUICK, Guest
from tests.e2e.stack import eventually
from tests.releases.answers import Server
from tests.releases.playing import play

PASSWORD = "çok gizli bir parola"
USERNAMES = {"ayla": "Ayla", "isil": "Işıl", "banned": "Cem", "deleted": "Deniz"}
BOTS = ["bot:easy", "bot:medium", "bot:hard"]
TWO_ROUNDS = {
    "classic": {"max_rounds": 2},
    "casual": {},
    "partnership": {"max_rounds": 2},
    "canak": {"max_rounds": 2},
    "101": {"rounds": 2},
}

# The indicator is Y1, so Y2 is the okey.
DEALER_HAND = "R10 R11 Y2 R13  K12 B12 Y12 Y2  B7 B8 B9  R12 R12 B10 B6 K5 K5  R1 R3 K8 Y6 Y9"
PAIRS = ["R2", "R4", "K1", "K3", "B1"]


class Scenes:
    def __init__(self, stack):
        self.stack = stack
        self.people, self.ids, self.passwords = {}, {}, {}
        self.server = Server(stack.url, {})
        self.games, self.half_played, self.receipts = {}, {}, []

    def fill(self):
        self.sign_up()
        self.games_with_swaps()
        self.rated_game()
        for variant, rules in TWO_ROUNDS.items():
            self.games_against_bots(variant, rules)
        self.imported_game()
        self.waiting_table_and_ticket()
        self.review()
        self.departures()
        self.rack_and_move()

    def sign_up(self):
        guest = Guest(self.stack.url)
        self._add("guest", guest.token)
        for who, username in USERNAMES.items():
            self.passwords[who] = {"username": username, "password": PASSWORD}
            self._add(who, self.server.http.post("/auth/register", json=self.passwords[who]).json()["token"])
        username, password = self.stack.create_admin()
        self.passwords["staff"] = {"username": username, "password": password}
        self._add("staff", guest.post("/auth/login", self.passwords["staff"])["token"])
        self._add("ayla's phone", guest.post("/auth/login", self.passwords["ayla"] | {"device": "phone"})["token"])

    def rated_game(self):
        four = [self.people[who] for who in USERNAMES]
        tickets = [person.post("/matchmaking", {"variant": "casual", "rated": True}) for person in four]
        self.games["rated"] = tickets[-1]["game"]
        assert play(self.games["rated"], four)["rated"]

    def games_against_bots(self, variant, rules):
        ayla, seats = self.people["ayla"], ["me", *BOTS]
        finished = ayla.new_game(variant=variant, rules=rules, seats=seats, visibility="public")
        play(finished, [ayla])
        self.games[f"finished {variant}"] = finished

        def half_way(view):
            return view["you"]["legal_moves"] and view["round"]["number"] >= (2 if rules else 1)

        game = ayla.new_game(variant=variant, rules=rules, seats=seats)
        seq = play(game, [ayla], half_way)["seq"]
        play(game, [ayla], lambda view: half_way(view) and view["seq"] > seq + 10)
        self.games[f"half-played {variant}"] = game
        self.half_played[f"half-played {variant}"] = ["ayla"]

    def games_with_swaps(self):
        seated = ["ayla", "guest", "banned", "deleted"]
        four = [self.people[who] for who in seated]
        for name, rounds in (("finished 101 with swaps", 1), ("half-played 101 with swaps", 2)):
            seats = ["me", *(f"player:{self.ids[who]}" for who in seated[1:])]
            game = four[0].new_game(variant="101", rules={"rounds": rounds}, seats=seats, decks=[_deck()] * rounds)
            for person in four[1:]:
                person.post(f"/games/{game}/join")
            _swap_everywhere(game, four)
            play(game, four, lambda view: view["status"] == "finished" or view["round"]["number"] == 2)
            self.games[name] = game
        _swap_everywhere(game, four[1:] + four[:1])
        self.half_played[name] = seated[:2]

    def imported_game(self):
        file = self.server.read("ayla", f"/games/{self.games['finished casual']}/export")["file"]
        self.games["imported"] = self._with_receipt("isil", "/games/import", file)["id"]

    def waiting_table_and_ticket(self):
        table = {**QUICK, "rules": {"max_rounds": 1}, "seats": ["me", f"player:{self.ids['isil']}", *BOTS[:2]]}
        self.games["waiting"] = self._with_receipt("ayla", "/games", json.dumps(table))["id"]
        self._with_receipt("guest", "/matchmaking", json.dumps({"variant": "canak", "bots_after_seconds": None}))

    def review(self):
        path = f"/games/{self.games['finished classic']}/rounds/1/review"
        eventually(lambda: self.server.read("ayla", path)["status"] == 200, 120, "the review")

    def departures(self):
        self.people["staff"].post(f"/admin/players/{self.ids['banned']}/ban", {"reason": "Küfür etti."})
        self.people["deleted"].send("DELETE", "/me").raise_for_status()

    def rack_and_move(self):
        ayla, game = self.people["ayla"], self.games["half-played classic"]
        view = play(game, [ayla], lambda view: any(move["type"] == "draw" for move in view["you"]["legal_moves"]))
        hand = view["you"]["hand"]
        rack = [None, *hand[:5], *[None] * (29 - len(hand)), *hand[:4:-1]]
        ayla.send("PUT", f"/games/{game}/rack", json={"rack": rack}).raise_for_status()
        self._with_receipt("ayla", f"/games/{game}/moves", json.dumps({"type": "draw", "source": "pile", "slot": 10}))

    def _add(self, who, token):
        self.server.tokens[who] = token
        self.people[who] = Guest(self.stack.url, token)
        self.ids[who] = self.people[who].get("/me")["id"]

    def _with_receipt(self, who, path, content):
        request = {"who": who, "path": path, "key": f"key-{len(self.receipts)}", "content": content}
        response = self.server.post(**request).raise_for_status()
        self.receipts.append({"request": request, "status": response.status_code, "body": response.json()})
        return response.json()


def _deck():
    """The indicator, the dealer's hand, five pairs for the next seat, and the other tiles in order."""
    top = ["Y1", *DEALER_HAND.split(), *PAIRS, *PAIRS]
    faces = [f"{colour}{number}" for number in range(1, 14) for colour in "RYBK"]
    return [*top, *(Counter([*faces, "J"] * 2) - Counter(top)).elements()]


def _swap_everywhere(game, from_dealer):
    """The dealer wins an okey back from a run, a group and a pair, lays a tile off, and is fined."""
    dealer, second, *others = from_dealer

    def move(person, kind, **fields):
        return person.post(f"/games/{game}/moves", {"type": kind, **fields})

    sets = [("run", "R10 R11 Y2 R13"), ("group", "K12 B12 Y12 Y2"), ("run", "B7 B8 B9")]
    view = move(dealer, "meld", melds=[{"kind": kind, "tiles": tiles} for kind, tiles in sets])
    run, group, short_run = (meld["id"] for meld in view["round"]["melds"])
    move(dealer, "swap", meld=run, tile="R12")
    move(dealer, "swap", meld=group, tile="R12")
    move(dealer, "lay_off", meld=short_run, tile="B10")
    move(dealer, "discard", tile="B6")
    move(second, "draw", source="pile")
    view = move(second, "meld", melds=[{"kind": "pair", "tiles": [tile, tile]} for tile in PAIRS])
    move(second, "discard", tile=view["you"]["hand"][0])
    for person in others:
        move(person, "discard", tile=move(person, "draw", source="pile")["you"]["hand"][0])
    move(dealer, "draw", source="pile")
    view = move(dealer, "meld", melds=[{"kind": "pair", "tiles": "K5 Y2"}])
    move(dealer, "swap", meld=view["round"]["melds"][-1]["id"], tile="K5")
