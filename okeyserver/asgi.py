"""The web process: Django on a few threads, behind an event loop that holds the streams."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okeyserver.settings")
_django = get_wsgi_application()

from games.live.hub import hub  # noqa: E402
from okeyserver.http.gateway import Gateway  # noqa: E402

# Import every view now, so that the first request does not wait for it.
get_resolver().check()
application = Gateway(_django, settings.OKEY_WEB_THREADS, background=hub.run)
