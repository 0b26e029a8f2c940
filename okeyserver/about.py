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
    """What a client may want to know before anybody signs in."""

    version: str
    """The version of the server's software."""
    features: list[str]
    """What it offers beyond plain play. Ignore names that you do not know."""
    registration: Literal["open", "closed"]
    """While it is `closed`, there are no new guests or accounts."""
    notice: str | None
    """The operator's message to all players, as plain text."""
    terms_url: str | None
    """The address of the operator's terms of use."""


class Server(Endpoint):
    tag = "reference"
    # A client whose token has ended needs this most.
    authentication_classes = ()

    @operation("get_server", {200: ServerView}, scope="none", access="anyone")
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
