"""Busy tables for the fault suite: players who repeat a request until it is answered, and remember the answers."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event, Thread

import httpx

from tests.e2e.guest import Guest
from tests.e2e.stack import eventually

TURN_SECONDS = 6
EVENT_OF = {"draw": "tile_drawn", "discard": "tile_discarded", "show": "indicator_shown", "finish": "hand_finished"}


class StubbornGuest(Guest):
    """Repeats a request, with the same Idempotency-Key, through lost connections, 429s and 503s, and nothing else."""

    repeats = 0
    replays = 0

    def send(self, method, path, **options):
        began = time.monotonic()
        while time.monotonic() < began + 120:
            with suppress(httpx.TransportError):
                response = super().send(method, path, **options)
                if response.status_code not in (429, 503):
                    self.replays += "Idempotent-Replayed" in response.headers
                    self.latest = began, time.monotonic() - began
                    return response
            self.repeats += 1
            time.sleep(0.2)
        raise AssertionError(f"{method} {path} was not answered for two minutes")


class Table:
    """One or two people and bots, playing match after match, each match followed on a stream."""

    def __init__(self, url, people, pace):
        self.pace = pace
        self.timings = []
        self.guests = [StubbornGuest(url) for _ in range(people)]
        self.acknowledged = {}
        self.streamed = {}
        self.error = None
        self._closing = Event()
        self._thread = Thread(target=self._play, daemon=True)
        self._thread.start()

    def wait_for_a_move(self):
        made = len(self.timings)
        eventually(lambda: self.error or len(self.timings) > made, what="a person's move")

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
        settings = {"bot_delay_ms": 20, "turn_seconds": TURN_SECONDS, "rules": {"start_score": 6}}
        game = host.new_game(seats=seats, visibility="public", **settings)
        for guest in others:
            guest.post(f"/games/{game}/join")
        self.acknowledged[game], self.streamed[game] = [], []
        Thread(target=self._follow, args=[game], daemon=True).start()
        while not self._closing.wait(self.pace):
            for guest in self.guests:
                move, view = guest.move(game)
                if move:
                    self.timings.append(guest.latest)
                    self.acknowledged[game].append((view["you"]["seat"], EVENT_OF[move["type"]], move.get("tile")))
                if view["status"] == "finished":
                    return
        for guest in self.guests:
            guest.send("POST", f"/games/{game}/pause")

    def _follow(self, game):
        seen = self.streamed[game]
        while not self._closing.wait(0.2):
            with suppress(httpx.HTTPError):
                for event in self.guests[0].stream(game, seen[-1] if seen else 0):
                    seen.append(event["seq"])
                    if event["type"] == "game_ended":
                        return

    def logged(self, game):
        """The people's moves as the log has them, in the form of `acknowledged`. One that a clock made shows here."""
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


@contextmanager
def tables_in_play(url, people, pace):
    """Afterwards, each log must hold exactly the moves that its people were told of, and each stream have no gap."""
    tables = [Table(url, count, pace) for count in people]
    try:
        for table in tables:
            table.wait_for_a_move()
        yield tables
    finally:
        with ThreadPoolExecutor(len(tables)) as threads:
            list(threads.map(Table.close, tables))
    for table in tables:
        assert not table.error
        for game, acknowledged in table.acknowledged.items():
            assert table.logged(game) == acknowledged
            assert table.streamed[game] == list(range(1, len(table.streamed[game]) + 1))
        assert any(table.streamed.values())
