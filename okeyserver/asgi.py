"""The web process: Django on a few threads, behind an event loop that holds the streams."""

import gc
import os

import django
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okeyserver.settings")
django.setup(set_prefix=False)

from games.live.hub import hub  # noqa: E402
from games.timing import pulses  # noqa: E402
from okeyserver.http.gateway import Gateway  # noqa: E402
from okeyserver.infra import limits  # noqa: E402

# Import every view now, so that the first request does not wait for it.
get_resolver().check()
limits.need_known_names()
application = Gateway(background=lambda: hub.run(each_second=lambda: pulses.beat(pulses.web_process())))
# What is loaded by now stays for good, and walking it in every full collection would stall all requests.
gc.freeze()
