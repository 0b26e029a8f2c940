"""A tournament for tests to run, with a stand-in for the outbox's worker."""

import django.test
from django.db import connection

from games.models import Game
from okeyserver.infra import outbox
from okeyserver.models import Job
from players import inbox
from tests.client import Client, ok
from tests.played import play_on

# Nobody finishes in one turn, so such a match is a quick draw.
SHORT = {
    "variant": "classic",
    "rules": {"max_rounds": 1, "turn_limit": 1, "show": False},
    "bot_delay_ms": 0,
    "break_seconds": 0,
}


def run_jobs():
    while job := Job.objects.order_by("pk").first():
        outbox.run(job.pk)


def notices(client, *types):
    return [notice for notice in inbox.read(client.id, 0, 1000) if notice["type"] in types]


class Club:
    def __init__(self, entrants, **settings):
        """`entrants` is a number of new guests, or the clients themselves."""
        self.organiser = Client.guest("Organiser")
        made = ok(self.organiser.post("/tournaments", {"name": "Club night", **SHORT, **settings}), 201)
        self.id, self.code, self.path = made["id"], made["code"], f"/tournaments/{made['id']}"
        clients = [Client.guest(f"Player {n}") for n in range(entrants)] if isinstance(entrants, int) else entrants
        self.clients = {}
        for client in clients:
            ok(self.join(client))

    @property
    def players(self):
        return list(self.clients.values())

    def join(self, client, **fields):
        self.clients[client.id] = client
        return client.post(f"{self.path}/join", {"code": self.code, **fields})

    def order(self, action, body=None):
        """What the organiser asks for, with the jobs that follow from it."""
        # Inside a test's own transaction, nothing is ever committed.
        with django.test.TestCase.captureOnCommitCallbacks(execute=connection.in_atomic_block):
            method = action if action.isupper() else "POST"
            return self.organiser.send(method, self.path if action.isupper() else f"{self.path}/{action}", body)

    def start(self):
        ok(self.order("start"))
        return self

    def view(self):
        return ok(self.organiser.get(self.path))

    def tables(self, stage=None):
        view = self.view()
        return [table for table in view["tables"] if table["stage"] == (stage or view["stage"])]

    def table_of(self, client):
        return next(table for table in self.tables() if client.id in table["players"])

    def standings(self):
        return {line["player"]["id"]: line for line in ok(self.organiser.get(f"{self.path}/standings"))["results"]}

    def play_stage(self):
        for table in self.tables():
            if Game.objects.get(pk=table["game"]).status == "playing":
                play_on(table["game"])
        run_jobs()

    def play_out(self):
        while self.view()["status"] == "playing":
            self.play_stage()
        return self
