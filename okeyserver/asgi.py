"""The web process: Django on a few threads, behind an event loop that holds the streams."""

import asyncio
import gc
import os
import threading

import django
from django.db import connections
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okeyserver.settings")
django.setup(set_prefix=False)

from games.live.hub import hub  # noqa: E402
from okeyserver.heartbeat import Heartbeat  # noqa: E402
from okeyserver.http.gateway import Gateway  # noqa: E402
from okeyserver.infra import limits, timeouts  # noqa: E402

# Import every view now, so that the first request does not wait for it.
get_resolver().check()
limits.need_known_names()
# Django keeps connections in a local that first looks for an event loop, at each of the many uses in a request.
connections._connections = threading.local()  # type: ignore[attr-defined]
timeouts.use(timeouts.BRISK)
heartbeat = Heartbeat()


async def _background(gateway: Gateway) -> None:
    await asyncio.gather(hub.run(), heartbeat.run(gateway))


application = Gateway(_background, on_failure=heartbeat.note_failure)
# What is loaded by now stays for good, and walking it in every full collection would stall all requests.
gc.freeze()
# The default collects several times a request, mostly to find that its objects are still in use.
gc.set_threshold(20_000)
