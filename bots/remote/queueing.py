"""Holds the bot's matchmaking ticket."""

import time
from collections.abc import Mapping

from okeyclient import Client, Problem
from okeyclient.shapes import TicketView

from bots.remote.output import log
from bots.remote.trouble import Fatal, raise_if_fatal

# The ticket of a runner that was killed is gone this soon.
LAPSE_SECONDS = 20
RENEW_SECONDS = 5


class Queue:
    """`holding` is true for as long as the server may have a ticket, so also when its answer was lost."""

    def __init__(self, client: Client, wish: Mapping[str, object]) -> None:
        self.holding = False
        self._client, self._wish = client, wish
        self._due_at = 0.0

    def tend(self) -> str | None:
        """Asks for a game, or keeps the wish alive. It gives the id of a game that it finds."""
        if time.monotonic() < self._due_at:
            return None
        game = self._renew() if self.holding else self._ask()
        if game:
            self.holding, self._due_at = False, 0
        return game

    def hurry(self) -> None:
        self._due_at = 0

    def withdraw(self) -> str | None:
        """The id of its game, if it was too late."""
        ticket: TicketView | None = self._client.call("DELETE", "/matchmaking")
        self.holding = False
        return ticket["game"] if ticket else None

    def _ask(self) -> str | None:
        # The same wish would only be answered with the game that it found last time.
        self.withdraw()
        self.holding = True
        try:
            body = {**self._wish, "lapse_seconds": LAPSE_SECONDS}
            ticket: TicketView = self._client.call("POST", "/matchmaking", body, once=True)
        except Problem as problem:
            raise_if_fatal(problem)
            if problem.passing or problem.status >= 500:
                raise
            self.holding = False
            if problem.code != "rate_limited":
                raise Fatal(f"The server will not queue this bot: {problem.detail}") from None
            log.warning("Cannot queue: %s Trying again in %d s.", problem.detail, problem.retry_after)
            self._due_at = time.monotonic() + problem.retry_after
            return None
        wait = ticket["bots_after_seconds"]
        company = (
            "It waits for three other bot accounts" if wait is None else f"The server's bots fill in after {wait} s"
        )
        log.info("Queued for %s %s. %s.", "rated" if ticket["rated"] else "unrated", ticket["variant"], company)
        self._due_at = time.monotonic() + RENEW_SECONDS
        return ticket["game"]

    def _renew(self) -> str | None:
        try:
            ticket: TicketView = self._client.get("/matchmaking")
        except Problem as problem:
            if problem.code != "not_found":
                raise
            log.info("The ticket has lapsed.")
            self.holding = False
            return None
        self._due_at = time.monotonic() + RENEW_SECONDS
        return ticket["game"]
