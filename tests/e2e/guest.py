"""A player who knows only the public API."""

import json
import time
import uuid

import httpx

QUICK = {"bot_delay_ms": 0, "break_seconds": 0, "turn_seconds": None}


class Guest:
    def __init__(self, url, token=None):
        self.http = httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=30)
        self.token = token or self.post("/auth/guest")["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"

    def send(self, method, path, **options):
        return self.http.request(method, path, **options)

    def get(self, path, **query):
        return _body(self.send("GET", path, params=query))

    def post(self, path, body=None):
        return _body(self.send("POST", path, json=body or {}, headers={"Idempotency-Key": str(uuid.uuid4())}))

    def new_game(self, **settings):
        return self.post("/games", {**QUICK, "first_dealer": 0, **settings})["id"]

    def view(self, game):
        return self.get(f"/games/{game}")

    def move(self, game):
        """Make a plain legal move. Returns the move and the view after it, or None and the view when there is none."""
        view = self.view(game)
        if not (legal := view["you"]["legal_moves"]):
            return None, view
        move = min(legal, key=lambda move: (move["type"] != "finish", move.get("source") == "discard"))
        return move, self.post(f"/games/{game}/moves", move)

    def play_turn(self, game):
        """Move until the turn has passed on. Returns the last move and the view after it."""
        while True:
            move, view = self.move(game)
            if not view["you"]["legal_moves"]:
                return move, view

    def play(self, game, until=lambda view: view["status"] == "finished"):
        return play_together([self], game, until)

    def events(self, game):
        events = []
        while page := self.get(f"/games/{game}/events", after=events[-1]["seq"] if events else 0)["results"]:
            events += page
        return events

    def stream(self, game, last_event_id=0):
        """The game's events as they happen."""
        headers = {"Last-Event-ID": str(last_event_id)}
        with self.http.stream("GET", f"/games/{game}/stream", headers=headers) as response:
            response.raise_for_status()
            for line in response.iter_lines():
                if line.startswith("data:"):
                    yield json.loads(line.removeprefix("data:"))


def play_together(guests, game, until, seconds=120):
    deadline = time.monotonic() + seconds
    while True:
        for guest in guests:
            move, view = guest.move(game)
            if until(view):
                return view
            if not move:
                assert time.monotonic() < deadline, f"The game stands still at {view}"
                time.sleep(0.02)


def _body(response):
    assert response.is_success, f"{response.request.method} {response.url.path}: {response.status_code} {response.text}"
    return response.json()
