"""A player who calls the API through Django's test client, and stand-ins for the scheduler's and worker's loops."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import django.test
from django.db import connection
from django.utils import timezone

from games.models import Game
from games.timing.tasks import advance
from okeyserver.http import problems
from okeyserver.http.endpoints import operation_of, route_at
from players import tokens
from players.models import Player
from tests.schema import answer_validator

PASSWORD = "a long test password"
QUICK = {"bot_delay_ms": 0, "break_seconds": 0, "first_dealer": 0}


class Client:
    def __init__(self, signed_in=None, **extra):
        self.token = signed_in and signed_in["token"]
        self.id = signed_in and signed_in["player"]["id"]
        self.extra = extra

    @classmethod
    def guest(cls, name=None):
        return cls(ok(cls().post("/auth/guest", {"name": name}), 201))

    @classmethod
    def registered(cls, username, **fields):
        return cls(ok(cls().post("/auth/register", {"username": username, "password": PASSWORD, **fields}), 201))

    @classmethod
    def staff(cls, username="admin"):
        Player.objects.create_superuser(username, PASSWORD)
        return cls(ok(cls().post("/auth/login", {"username": username, "password": PASSWORD})))

    def scoped(self, *scopes):
        """The same player, with a token that has only these scopes."""
        token = tokens.issue_personal(Player.objects.get(pk=self.id), "A script", scopes)
        return Client({"token": token, "player": {"id": self.id}})

    def send(self, method, path, body=None, headers=None, **query):
        """`body` is sent as JSON, unless it is bytes. Every answer must be one that the schema declares."""
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        response = django.test.Client(**self.extra).generic(
            method, f"/api/v1{path}", data, "application/json", headers=headers, query_params=query
        )
        operation, kind = operation_of(route_at(response.wsgi_request.path), method), response.get("Content-Type")
        if kind == problems.CONTENT_TYPE and response.content:
            code = response.json()["code"]
            assert code in problems.ON_ANY_ROUTE or code in operation.refusals, (
                f"{method} {path} must declare {code} among its refusals"
            )
        # A repeat gets its first answer, which an earlier release may have given.
        elif kind == "application/json" and response.content and "Idempotent-Replayed" not in response:
            answer_validator(operation.name, response.status_code).validate(response.json())
        return response

    def get(self, path, **query):
        return self.send("GET", path, **query)

    def post(self, path, body=None, **query):
        return self.send("POST", path, body, **query)

    def delete(self, path, **query):
        return self.send("DELETE", path, **query)

    def new_game(self, **settings):
        """The new game's id. Unless told otherwise, seat 0 deals and nothing waits."""
        return ok(self.post("/games", QUICK | settings), 201)["id"]

    def view(self, game, **query):
        return ok(self.get(f"/games/{game}", **query))

    def events(self, game, **query):
        return ok(self.get(f"/games/{game}/events", **query))["results"]

    def move(self, game, type, **fields):
        return self.post(f"/games/{game}/moves", {"type": type, **fields})

    def play_turn(self, game):
        """Plain legal moves, finishing where it can, until the turn passes on. The view after the last."""
        view = self.view(game)
        while legal := view["you"]["legal_moves"]:
            move = min(legal, key=lambda move: (move["type"] != "finish", move.get("source") == "discard"))
            view = ok(self.post(f"/games/{game}/moves", move))
            if move["type"] in ("discard", "finish"):
                break
        return view

    def play_out(self, game):
        """Plays against bots to the end of the match. The last view."""
        while True:
            run_due(game)
            view = self.play_turn(game)
            if view["status"] != "playing":
                return view


def table_of(count, **settings):
    """A started game with `count` guests in the first seats and bots in the rest: (game id, guests)."""
    guests = [Client.guest() for _ in range(count)]
    seats = ["me", *["open"] * (count - 1), *["bot:medium"] * (4 - count)]
    game = guests[0].new_game(seats=seats, **{"visibility": "public"} | settings)
    for guest in guests[1:]:
        ok(guest.post(f"/games/{game}/join"))
    return game, guests


def run_due(game):
    """Runs the worker's task until nothing is due in the game: bots' moves, deals, clocks."""
    last = None
    while (seq := Game.objects.filter(pk=game, due_at__lte=timezone.now()).values_list("seq").first()) not in (
        None,
        last,
    ):
        advance(game, *seq)
        last = seq


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def refused(response, status, code):
    """The problem document, once it is known to be one."""
    problem = response.json()
    assert (response.status_code, problem.get("code")) == (status, code), problem
    assert response["Content-Type"] == "application/problem+json"
    assert problem["status"] == status
    assert problem["detail"]
    return problem


def at_once(calls):
    """Runs each call on its own thread and connection, all released together. It needs `transactional_db`."""
    gate = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            gate.wait(30)
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
