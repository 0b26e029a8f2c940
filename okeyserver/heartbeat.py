"""A web process's pulse. It joins what the gateway knows of waiting and failed requests to the games' clocks."""

import asyncio
import logging
import time
from datetime import datetime, timedelta
from functools import partial
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import parse_qsl

from games.timing import pulses
from okeyserver.http.clients import player_in
from okeyserver.http.endpoints import operation_of
from okeyserver.http.gateway import Gateway
from okeyserver.http.visits import Visit
from okeyserver.infra import health
from okeyserver.infra.thread_stack import ThreadStack
from okeyserver.infra.timestamps import moment
from players import tokens

# Reached only while the pulse itself is failing, and that outage restarts every clock.
MAX_FAILURES = 20_000
# What it takes to learn of one's turn and to play it.
_NEEDED_TO_MOVE = {"make_move", "get_game", "list_events", "stream_game"}
_LONGEST_CREDENTIAL = 200
_READ_SOCKETS_SECONDS = 0.02

log = logging.getLogger(__name__)


class _Failed(NamedTuple):
    """A request that is turned away has not been authenticated. If its player is not known, its credential is kept."""

    game_id: str
    player_id: str | None
    credential: str


class Heartbeat:
    def __init__(self) -> None:
        # By the monotonic clock, which is the cheaper to read.
        self._failed: dict[_Failed, float] = {}
        self._thread = ThreadStack(1, "heartbeat")

    def note_failure(self, visit: Visit) -> None:
        about = operation_of(visit.route, visit.scope["method"])
        if about and about.name in _NEEDED_TO_MOVE and visit.route and len(self._failed) < MAX_FAILURES:
            player_id = player_in(visit.client)
            credential = "" if player_id else _credential(visit)
            if player_id or credential:
                self._failed[_Failed(visit.route.kwargs["game_id"], player_id, credential)] = time.monotonic()

    async def run(self, gateway: Gateway) -> None:
        """It runs on the event loop, so that a loop which stalls falls silent."""
        while True:
            try:
                await self._beat(gateway)
            except Exception:
                log.exception("The heartbeat failed.")
            await asyncio.sleep(pulses.BEAT_SECONDS)

    async def _beat(self, gateway: Gateway) -> None:
        began = moment()
        # By the end of this pause, what had reached the machine has reached its lane.
        await asyncio.sleep(_READ_SOCKETS_SECONDS)
        until = min(began, moment() - timedelta(seconds=gateway.lanes["urgent"].longest_wait()))
        # A request that has just been answered needs one turn of the loop to report its failure.
        await asyncio.sleep(0)
        failed = dict(self._failed)
        beat = partial(_write_pulse, until, failed)
        if await self._thread.run(partial(health.database.try_writing, beat)):
            self._failed = {key: at for key, at in self._failed.items() if failed.get(key) != at}


def _credential(visit: Visit) -> str:
    """The request's token or stream ticket, if it has one."""
    words = visit.header(b"authorization").split()
    given = words[-1] if words else dict(parse_qsl(visit.scope["query_string"].decode("latin-1"))).get("ticket", "")
    return given if len(given) <= _LONGEST_CREDENTIAL else ""


def _write_pulse(until: datetime, failed: dict[_Failed, float]) -> None:
    """Only failing the player on turn costs anybody time, so nobody else can have a clock restarted."""
    monotonic, now = time.monotonic(), moment()
    owners = tokens.owners({each.credential for each in failed if each.credential})
    on_turn = pulses.players_on_turn({each.game_id for each in failed})
    games = {
        game_id: now - timedelta(seconds=monotonic - at)
        for (game_id, player_id, credential), at in sorted(failed.items(), key=itemgetter(1))
        if (game_id, player_id or owners.get(credential)) in on_turn
    }
    pulses.beat(pulses.web_process(), until, games)
