"""Busy tables for the fault suite: players who repeat a request until it is answered, and remember the answers."""

import time
from contextlib import suppress
from threading import Event, Thread

import httpx

from tests.e2e.guest import Guest

EVENT_OF = {"draw": "tile_drawn", "discard": "tile_discarded", "show": "indicator_shown", "finish": "hand_finished"}


class StubbornGuest(Guest):
    """Repeats a request, with the same Idempotency-Key, through lost connections and 503s. Nothing else is excused."""

    repeats = 0
    replays = 0

    def send(self, method, path, **options):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                response = super().send(method, path, **options)
                if response.status_code != 503:
                    self.replays += "Idempotent-Replayed" in response.headers
                    return response
            self.repeats += 1
            time.sleep(0.2)
        raise AssertionError(f"{method} {path} was not answered for two minutes")


class Table:
    """One or two people and bots, playing match after match, each match followed on a stream."""

    def __init__(self, url, people):
        self.guests = [StubbornGuest(url) for _ in range(people)]
        self.acknowledged = {}
        self.streamed = {}
        self.error = None
        self._closing = Event()
        self._thread = Thread(target=self._play, daemon=True)
        self._thread.start()

    def close(self):
        self._closing.set()
        self._thread.join(150)

    def _play(self):
        try:
            while not self._closing.is_set():
                self._play_match()
        except BaseException as error:
            self.error = error

    def _play_match(self):
        host, *others = self.guests
        seats = ["me", "bot:easy", "open" if others else "bot:medium", "bot:medium"]
        game = host.new_game(seats=seats, visibility="public", bot_delay_ms=20, rules={"start_score": 6})
        for guest in others:
            guest.post(f"/games/{game}/join")
        self.acknowledged[game], self.streamed[game] = [], []
        Thread(target=self._follow, args=[game], daemon=True).start()
        while not self._closing.wait(0.1):
            for guest in self.guests:
                move, view = guest.move(game)
                if move:
                    self.acknowledged[game].append((view["you"]["seat"], EVENT_OF[move["type"]], move.get("tile")))
                if view["status"] == "finished":
                    return

    def _follow(self, game):
        seen = self.streamed[game]
        while not self._closing.wait(0.2):
            with suppress(httpx.HTTPError):
                for event in self.guests[0].stream(game, seen[-1] if seen else 0):
                    seen.append(event["seq"])
                    if event["type"] == "game_ended":
                        return

    def logged(self, game):
        """The people's moves as the log has them, in the form of `acknowledged`."""
        seats = {guest.view(game)["you"]["seat"] for guest in self.guests}
        return [
            (
                event["seat"],
                event["type"],
                None if event["type"] in ("tile_drawn", "indicator_shown") else event["tile"],
            )
            for event in self.guests[0].events(game)
            if event["type"] in EVENT_OF.values() and event["seat"] in seats
        ]
