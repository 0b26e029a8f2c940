from typing import Any, get_args

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games.admin.audit import latest_entries
from games.admin.base import ListWithPages, choice_filter, staff_of
from games.admin.search import tournaments_meant
from games.models import Game, Tournament
from games.staff import actions
from games.tables.access import unsealed_for
from games.tables.summaries import summary_of, with_seats
from games.tournaments import shapes, showing
from players.models import Player


class TournamentAdmin(ListWithPages):
    list_display = ("name", "organiser", "kind", "state", "entered", "created")
    list_filter = (choice_filter("status", {status: {"status": status} for status in get_args(shapes.Status)}),)
    ordering = ("-created_at", "-id")
    search_help_text = "Name, id, link, code or organiser"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return showing.with_counts(super().get_queryset(request))

    def matching(self, typed: str) -> Q:
        return Q(pk__in=tournaments_meant(typed).values("pk"))

    def kind(self, tournament: Tournament) -> str:
        return format_html("<div>{}<p>{}</p></div>", tournament.variant.capitalize(), ", ".join(_kinds(tournament)))

    @admin.display(description="Status")
    def state(self, tournament: Tournament) -> str:
        shown = showing.summary_of(tournament)
        words = '<div><span class="mark {0}">{0}</span><p>stage {1} of {2}</p></div>'
        return format_html(words, shown.status, shown.stage, shown.stages)

    @admin.display(description="Entrants")
    def entered(self, tournament: Tournament) -> int:
        return showing.summary_of(tournament).entrant_count

    @admin.display(description="Created (UTC)")
    def created(self, tournament: Tournament) -> str:
        return f"{tournament.created_at:%Y-%m-%d %H:%M}"

    def about(self, request: HttpRequest, row: Tournament) -> dict[str, Any]:
        current = row.tables.filter(stage=row.stage).values("game")
        games = Game.objects.filter(unsealed_for(staff_of(request)), pk__in=current).order_by("created_at")
        return {
            "audit": latest_entries(row.id),
            "kinds": _kinds(row),
            "standings": showing.standings_of(row.id),
            "games": [summary_of(game, "") for game in with_seats(games)],
        }

    def act(self, staff: Player, target: str, action: str, form: dict[str, str]) -> str | None:
        if action == "cancel":
            actions.cancel(staff, target, form["reason"])
            return "The tournament is cancelled."
        return None


def _kinds(tournament: Tournament) -> list[str]:
    return [tournament.visibility, tournament.system, *["duplicate"] * tournament.duplicate]
