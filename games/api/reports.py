"""Reporting a player, and the staff's queue of reports."""

from datetime import datetime
from typing import Annotated, Literal, cast

from django.db.models import Q
from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

from games.api.fields import GameQuery
from games.api.staff import AuditEntry, Reasoned, entry_of
from games.chat.messages import ChatMessage, shape_of
from games.models import Report
from games.staff import actions, reports
from games.staff.reports import Reason
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation, player_id_for
from okeyserver.http.paging import Page, PageQuery, page
from okeyserver.http.parsing import Fields
from players.api.shapes import PlayerName, name_of
from players.auth import caller

ReportStatus = Literal["open", "closed"]


class NewReport(Fields):
    """A complaint, for the server's staff."""

    player: Annotated[str, Meta(max_length=32)]
    """The id of the player whom it is about."""
    reason: Reason
    """`abuse`, `cheating`, an offensive `name`, or `other`."""
    game: Annotated[str, Meta(min_length=1, max_length=32)] | None = None
    """The id of the game in which it happened. If you have sat there, staff see its chat."""
    text: Annotated[str, Meta(max_length=reports.MAX_TEXT)] | None = None
    """What happened, in your own words."""


class FiledReport(Struct):
    """A report that staff have received."""

    id: str
    """The report's id."""
    at: datetime
    """When it was made."""
    player: PlayerName
    """Whom it is about."""
    reason: Reason
    """The reason that was given."""
    game: str | None
    """The id of the game in which it happened."""
    text: str
    """The reporter's own words, if any. They go with the reporter's account."""


class ReportView(FiledReport):
    """A report as staff see it."""

    status: ReportStatus
    """Whether staff have dealt with it."""
    reporter: PlayerName | None
    """Who made it, or null if their account has been deleted."""
    name: str
    """What the player was called when it was made."""
    chat: list[ChatMessage]
    """The game's latest 500 messages when it was made, less those of deleted accounts."""
    closing: AuditEntry | None
    """Who closed it, when and why."""


class ReportsQuery(PageQuery):
    status: ReportStatus = "open"
    """Open reports come oldest first, and closed ones newest first."""
    player: Annotated[str, Meta(max_length=32)] | None = None
    """Keeps those about the player with this id."""


def _filed(report: Report) -> tuple[str, datetime, PlayerName, Reason, str | None, str]:
    return report.id, report.at, name_of(report.player), cast("Reason", report.reason), report.game_id, report.text


def _view(report: Report) -> ReportView:
    return ReportView(
        *_filed(report),
        status="closed" if report.closing else "open",
        reporter=name_of(report.reporter) if report.reporter else None,
        name=report.name,
        chat=[shape_of(message) for message in reports.chat_of(report)],
        closing=entry_of(report.closing) if report.closing else None,
    )


class Reports(Endpoint):
    tag = "people"

    @operation("report_player", {201: FiledReport, 200: FiledReport}, scope="social")
    def post(self, request: Request, query: GameQuery, body: NewReport) -> HttpResponse:
        """Report a player to the staff. They are not told. A repeat of an open report answers 200, and adds none."""
        about = player_id_for(request, body.player)
        report, new = reports.file(caller(request), about, body.reason, body.text or "", body.game, query.code)
        return answer(FiledReport(*_filed(report)), 201 if new else 200)


class Queue(Endpoint):
    tag = "staff"

    @operation("list_reports", {200: Page[ReportView]}, scope="staff", access="staff")
    def get(self, request: Request, query: ReportsQuery) -> HttpResponse:
        """List the reports that wait for staff, or those that were closed in the last 90 days."""
        waiting = query.status == "open"
        rows = reports.visible_to(caller(request)).filter(closing__isnull=waiting).order_by("at", "id")
        if query.player:
            rows = rows.filter(player=query.player)
        if after := query.after(tuple[Annotated[datetime, Meta(tz=True)], str]):
            past = "gt" if waiting else "lt"
            rows = rows.filter(Q(**{f"at__{past}": after[0]}) | Q(at=after[0], **{f"id__{past}": after[1]}))
        found = list((rows if waiting else rows.reverse())[: query.limit + 1])
        return answer(page(request, found, query.limit, lambda report: (report.at, report.id), _view))


class Close(Endpoint):
    tag = "staff"

    @operation("close_report", {200: AuditEntry}, scope="staff", access="staff")
    def post(self, request: Request, report_id: str, body: Reasoned) -> HttpResponse:
        """Take a report off the queue. Closing it again gives the first closing's entry."""
        return answer(entry_of(actions.close_report(caller(request), report_id, body.reason)))
