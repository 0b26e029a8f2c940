"""GET /server: what a client may want to know before anybody signs in."""

from typing import Literal

import msgspec
from django.conf import settings
from django.http import HttpResponse
from rest_framework.request import Request

from okeyserver import __version__
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.infra import features


class ServerView(msgspec.Struct):
    """While `registration` is closed, there are no new guests or accounts. `notice` is plain text for all players."""

    version: str
    features: list[str]
    registration: Literal["open", "closed"]
    notice: str | None
    terms_url: str | None


class Server(Endpoint):
    tag = "reference"
    # A client whose token has ended needs this most.
    authentication_classes = ()

    @operation("get_server", {200: ServerView}, access="anyone")
    def get(self, request: Request) -> HttpResponse:
        """Get the server's version, its features, and what its operator has to say."""
        view = ServerView(
            version=__version__,
            features=sorted(features.OFFERED),
            registration="open" if settings.OKEY_REGISTRATION == "open" else "closed",
            notice=settings.OKEY_NOTICE or None,
            terms_url=settings.OKEY_TERMS_URL or None,
        )
        return answer(view)
