from typing import Any, get_args

from django.contrib import admin
from django.db.models import Case, F, Q, QuerySet, When
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from games.admin.base import ListWithPages, choice_filter, staff_of
from games.admin.search import mentions, players_meant
from games.chat.phrases import PHRASES
from games.models import Report
from games.staff import actions, reports
from games.staff.overview import LISTED
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player
from players.templatetags.names import labelled

_DONE = {
    "close": "The report is closed.",
    "mute": "The player is muted, and the report is closed.",
    "ban": "The player is banned, and the report is closed.",
}


class ReportAdmin(ListWithPages):
    list_display = ("when", "subject", "reason", "by", "words", "status")
    list_filter = (
        choice_filter("status", {"open": {"closing": None}, "closed": {"closing__isnull": False}}),
        choice_filter("reason", {reason: {"reason": reason} for reason in get_args(reports.Reason)}),
    )
    # The open ones, oldest first, and then those closed last.
    ordering = (Case(When(closing=None, then=F("at"))).asc(), "-closing", "id")
    search_help_text = "Player, reporter, game id or words"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports.visible_to(staff_of(request))

    def matching(self, typed: str) -> Q:
        people = players_meant(typed).values("pk")
        return Q(player__in=people) | Q(reporter__in=people) | Q(game=typed.strip()) | mentions("text", typed)

    @admin.display(description="When (UTC)")
    def when(self, report: Report) -> str:
        return f"{report.at:%Y-%m-%d %H:%M}"

    @admin.display(description="Player")
    def subject(self, report: Report) -> str:
        return labelled(report.player)

    @admin.display(description="Reported by")
    def by(self, report: Report) -> str:
        return labelled(report.reporter) if report.reporter else "a deleted account"

    def words(self, report: Report) -> str:
        return Truncator(report.text).chars(80)

    def status(self, report: Report) -> str:
        return format_html('<span class="mark {0}">{0}</span>', "closed" if report.closing else "open")

    def about(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        return {
            "chat": [(message, PHRASES.get(message.phrase)) for message in reports.chat_of(row)],
            "reports": latest_reports(staff_of(request), row.player, besides=row.id),
        }

    def act(self, staff: Player, target: str, action: str, form: dict[str, str]) -> str | None:
        if action not in _DONE:
            return None
        if action != "close":
            report = Report.objects.filter(pk=target).first()
            if report is None:
                raise Problem("not_found", Sentence("There is no such report."))
            (actions.mute if action == "mute" else actions.ban)(staff, report.player_id, form["reason"])
        actions.close_report(staff, target, form["reason"])
        return _DONE[action]


def latest_reports(staff: Player, player: Player, besides: str = "") -> QuerySet[Report]:
    return reports.visible_to(staff).filter(player=player).exclude(pk=besides).order_by("-at")[:LISTED]
