"""A web process's pulse. It joins what the gateway knows of waiting and failed requests to the games' clocks."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import partial

from games.timing import pulses
from okeyserver.http.gateway import Gateway
from okeyserver.http.visits import Visit
from okeyserver.infra import health
from okeyserver.infra.timestamps import moment

# Reached only while the pulse itself is failing, and that outage restarts every clock.
MAX_FAILED_GAMES = 20_000
_READ_SOCKETS_SECONDS = 0.02

log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self) -> None:
        self._failed: dict[str, datetime] = {}
        self._thread = ThreadPoolExecutor(1, "heartbeat")

    def note_failure(self, visit: Visit) -> None:
        if visit.route and (game_id := visit.route.kwargs.get("game_id")) and len(self._failed) < MAX_FAILED_GAMES:
            self._failed[game_id] = moment()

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
        beat = partial(pulses.beat, pulses.web_process(), until, failed)
        if await asyncio.get_running_loop().run_in_executor(self._thread, health.database.try_writing, beat):
            self._failed = {game_id: at for game_id, at in self._failed.items() if failed.get(game_id) != at}
