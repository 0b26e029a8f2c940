"""A tournament whose other entrants have no browser, and play through the API."""

from tests.e2e.stack import eventually

# A match is one throw, and so a draw. The clock is long, so that no test races it.
ONE_THROW = {"rules": {"max_rounds": 1, "turn_limit": 1}, "bot_delay_ms": 0, "break_seconds": 0, "turn_seconds": 600}


class Club:
    def __init__(self, organiser, *names, made=None, **settings):
        """`organiser` is a Visitor. `made` is the id of a tournament that they have made already."""
        self.organiser = organiser
        self.id = (
            made or organiser.api("POST", "/tournaments", **{"name": "Cuma gecesi", **ONE_THROW, **settings})["id"]
        )
        self.path = f"/tournaments/{self.id}"
        self.code = self.view()["code"]
        self.link = f"{self.path}?code={self.code}"
        self.tokens = {organiser.id: organiser.account["token"]}
        self.ids = [self.add(name) for name in names]

    def api(self, player, method, path, **body):
        headers = {"Authorization": f"Bearer {self.tokens[player]}"}
        response = self.organiser.client.request(method, path, json=body or None, headers=headers)
        assert response.is_success, response.text
        return response.json()

    def add(self, name, **fields):
        return self.enter(self.organiser.api("POST", "/auth/guest", name=name), **fields)

    def enter(self, account, **fields):
        player = account["player"]["id"]
        self.tokens[player] = account["token"]
        self.api(player, "POST", f"{self.path}/join", code=self.code, **fields)
        return player

    def order(self, action, **body):
        return self.organiser.api("POST", f"{self.path}/{action}", **body)

    def view(self):
        return self.organiser.api("GET", self.path)

    def entrant(self, name):
        return next(each for each in self.view()["entrants"] if each["name"] == name)

    def tables(self, stage):
        return eventually(lambda: [each for each in self.view()["tables"] if each["stage"] == stage], what="the stage")

    def table_of(self, player, stage):
        return next(table for table in self.tables(stage) if player in table["players"])

    def play_stage(self, stage):
        for table in self.tables(stage):
            eventually(lambda table=table: self.play_at(table), what="the table to end")

    def play_at(self, table):
        """Makes the plainest move for whoever is on turn, if their token is here. True once the match is over."""
        path = f"/games/{table['game']}"
        for player in filter(self.tokens.get, table["players"]):
            view = self.api(player, "GET", path)
            if view["status"] != "playing":
                return True
            legal = view["you"]["legal_moves"]
            if plain := [move for move in legal if move["type"] == "discard" or move.get("source") == "pile"]:
                self.api(player, "POST", f"{path}/moves", **plain[0])
        return False
