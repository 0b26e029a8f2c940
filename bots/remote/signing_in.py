"""Checks the address and the token before anything is played."""

import re
from http.client import InvalidURL
from urllib.parse import urlsplit

from okeyclient import Client, Problem
from okeyclient.shapes import Account, Profile

from bots.remote.trouble import Fatal, raise_if_fatal
from players.names import username_key

PATIENCE_SECONDS = 3


def read_token(typed: str) -> str:
    """As it is pasted: perhaps in quotes, or with the header's first word. No message may repeat it."""
    token = re.sub(r"(?i)^bearer\s+", "", typed.strip("\ufeff\"' \t\r\n"))
    if not token:
        raise Fatal("Give the bot account's token in OKEY_TOKEN, or with --token.")
    if not re.fullmatch(r"[!-~]+", token):
        raise Fatal("That is not a token: it holds a space, a line break or a letter that no token has.")
    return token


def sign_in(url: str, token: str) -> tuple[Client, Account]:
    client = _reach(url)
    client.token = token
    try:
        account: Account = client.get("/me")
    except Problem as problem:
        raise_if_fatal(problem)
        raise Fatal(f"Cannot sign in: {problem.detail}") from None
    # It would take over a person's own games, and meet people in matchmaking as one of them.
    if not account["bot"]:
        raise Fatal('This token is a person\'s. A program needs a bot account: register one with "bot": true.')
    return client, account


def find_player(client: Client, username: str) -> str:
    """Their id."""
    try:
        found: list[Profile] = client.get("/players", q=username)["results"]
    except Problem as problem:
        raise Fatal(f"Cannot look {username!r} up: {problem.detail}") from None
    for player in found:
        if username_key(player["username"] or "") == username_key(username):
            return player["id"]
    raise Fatal(f"This server has no player with the username {username!r}.")


def _reach(url: str) -> Client:
    """The token is not sent until an Okey server has answered there."""
    try:
        address = urlsplit(url.strip())
        if address.username or address.query or not address.hostname or address.port == 0:
            raise ValueError
        client = Client(address._replace(fragment="").geturl())
        about = client.call("GET", "/server", patience=PATIENCE_SECONDS)
    except (ValueError, InvalidURL):
        raise Fatal(
            "--url must be the server's address, such as https://okey.example or http://127.0.0.1:8000."
        ) from None
    except Problem as problem:
        if problem.code == "not_found":
            raise Fatal(f"Either {client.server} is not the server's front page, or that server is too old.") from None
        raise Fatal(f"No Okey server answers at {client.server}. {problem.detail}") from None
    if not (isinstance(about, dict) and "features" in about):
        raise Fatal(f"What answers at {client.server} is not an Okey server.")
    return client
