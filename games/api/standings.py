"""A tournament's standings: as JSON, as a file for a spreadsheet, and as a stream."""

from functools import partial
from typing import Literal

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from games.api.events import Extras, StreamTicketText, listener_of, read_extras, resume_point
from games.api.tournaments import TOURNAMENT_READS, TournamentQuery, reader
from games.live import streams
from games.tournaments import access, showing
from games.tournaments.editing import TOPIC
from games.tournaments.shapes import Standings, StandingsEvent
from games.tournaments.sheet import sheet_of
from okeyserver.http import holding
from okeyserver.http.answers import answer, no_content
from okeyserver.http.endpoints import Endpoint, Media, Stream, operation
from okeyserver.http.parsing import Seq
from okeyserver.infra.notifications import Topic
from players.auth import BearerAuthentication, StreamTicketAuthentication

_SHEET = Media("text/csv")
_RESUME = {"Last-Event-ID": "The `id` of the last event received."}


class SheetQuery(TournamentQuery):
    separator: Literal["comma", "semicolon"] = "comma"
    """`semicolon` also writes decimal commas, as Excel expects them in Turkey and much of Europe."""


class StandingsStreamQuery(TournamentQuery):
    after: Seq | None = None
    """The `seq` of the last event received."""
    ticket: StreamTicketText | None = None
    extras: Extras = msgspec.field(default="", name="with")


class AsJson(Endpoint):
    tag = "tournaments"

    @operation("get_standings", {200: Standings}, scope="play", access="anyone", quota=TOURNAMENT_READS)
    def get(self, request: Request, tournament_id: str, query: TournamentQuery) -> HttpResponse:
        """Read a tournament's standings. A duplicate stage counts only once all its tables have ended."""
        access.readable(tournament_id, reader(request), query.code)
        return answer(showing.standings_of(tournament_id, reader(request)))


class AsSheet(Endpoint):
    tag = "tournaments"

    @operation("get_standings_csv", {200: _SHEET}, scope="play", access="anyone", quota=TOURNAMENT_READS)
    def get(self, request: Request, tournament_id: str, query: SheetQuery) -> HttpResponse:
        """Get a tournament's standings as a file for a spreadsheet."""
        access.readable(tournament_id, reader(request), query.code)
        sheet = sheet_of(showing.standings_of(tournament_id), semicolons=query.separator == "semicolon")
        return _SHEET.answer(request, sheet, f"okey-standings-{tournament_id}.csv")


class AsStream(Endpoint):
    tag = "tournaments"
    authentication_classes = (BearerAuthentication, StreamTicketAuthentication)

    @operation(
        "stream_tournament", {200: Stream(StandingsEvent), 204: None}, scope="play", access="anyone", headers=_RESUME
    )
    def get(self, request: Request, tournament_id: str, query: StandingsStreamQuery) -> HttpResponse:
        """Follow a tournament as Server-Sent Events.

        Each `data` is the whole of `GET …/standings`, with a `seq` and the `type` `standings`. One comes at once, and
        another after each change. The stream ends with the tournament, and is 204 for whoever has its last event.
        """
        tournament = access.readable(tournament_id, reader(request), query.code)
        if tournament.over and resume_point(request, query.after) == tournament.seq:
            return no_content()
        listener = listener_of(request, read_extras(query.extras, "ping"))
        return holding.stream(request, partial(streams.latest_frames, Topic(TOPIC, tournament_id), listener))
