"""Signs in, and finds a game to play. Every other route is reached with `get` and `call`."""

from __future__ import annotations

import secrets
from collections.abc import Generator
from typing import TYPE_CHECKING
from urllib.parse import quote

from .connection import Connection
from .exports import ExportedGame
from .game import Game

if TYPE_CHECKING:
    from typing import Unpack

    from .shapes import NewGame, Notice, SignedIn


class Client(Connection):
    """`Client("https://okey.example")`, with a token of any kind if you have one."""

    def sign_in_as_guest(self, name: str | None = None) -> SignedIn:
        """Becomes a new guest. Keep `token` to come back as the same one."""
        return self._sign_in("/auth/guest", {"name": name})

    def log_in(self, username: str, password: str) -> SignedIn:
        return self._sign_in("/auth/login", {"username": username, "password": password})

    def create_game(self, **settings: Unpack[NewGame]) -> Game:
        """With no settings, it is a classic match against three bots."""
        return Game(self, self.call("POST", "/games", settings, once=True))

    def join(self, code: str) -> Game:
        """Takes a seat at the table with this join code."""
        body = {"code": code, "entropy": secrets.token_hex(16)}
        return Game(self, self.call("POST", "/games/join", body, repeatable=True))

    def open_game(self, id: str, code: str | None = None) -> Game:
        """A game to go on with, or to watch. An outsider needs a private one's code."""
        return Game(self, self.get(f"/games/{quote(id, safe='')}", code=code), code)

    def notices(self, after: int | None = None) -> Generator[Notice, None, None]:
        """The news of all your games, without end. It starts with a snapshot, unless it can resume `after` a notice."""
        return self.stream("/me/stream", after)

    def export_games(
        self,
        *,
        player: str | None = None,
        variant: str | None = None,
        since: str | None = None,
        cursor: str | None = None,
    ) -> Generator[ExportedGame, None, None]:
        """Each ended game once, oldest first. A download that breaks goes on after the last whole game."""
        return self._download("/games/export", {"player": player, "variant": variant, "since": since, "cursor": cursor})

    def _sign_in(self, path: str, body: object) -> SignedIn:
        signed_in: SignedIn = self.call("POST", path, body, repeatable=True)
        self.token = signed_in["token"]
        return signed_in
