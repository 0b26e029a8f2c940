"""The client library with Django's test client in place of the network, so that one thread can play every part."""

import okeyclient

from tests.client import run_due


class Direct(okeyclient.Client):
    """`meanwhile` runs whenever a stream has nothing new. `spoil(method, path)` precedes each call, and may raise."""

    def __init__(self, player):
        super().__init__("http://testserver", player.token)
        self.player = player
        self.meanwhile = self.spoil = lambda *_: None

    def call(self, method, path, body=None, *, query=None, **_):
        self.spoil(method, path)
        query = {name: value for name, value in (query or {}).items() if value is not None}
        response = self.player.send(method, path, body, **query)
        if response.status_code >= 400:
            raise okeyclient.Problem(response.json(), int(response.get("Retry-After", 0)))
        return response.json() if response.content else None

    def stream(self, path, after=0, **_):
        game = path.split("/")[2]
        while True:
            if not (events := self.player.events(game, after=after)):
                self.meanwhile()
                run_due(game)
                events = self.player.events(game, after=after)
            assert events, "The game stands still."
            yield from events
            after = events[-1]["seq"]
