from typing import Any

from django.contrib import admin
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import JSONArray
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from games.admin.base import ReadOnlyList, choice_filter
from games.admin.search import games_meant, mentions, players_meant
from games.models import Seat, StaffAction
from games.staff import audit
from games.templatetags.dashboard import link
from players.models import Player
from players.names import full_name

_ON_GAMES = ("nudge", "end")
# As on the buttons.
_ACTIONS = {
    "nudge": "Wake",
    "end": "End game",
    "ban": "Ban",
    "unban": "Lift the ban",
    "mute": "Mute",
    "unmute": "Lift the mute",
    "rename": "Rename",
    "cancel": "Cancel tournament",
    "close_report": "Close a report",
}
_LISTED = 20


def _entries() -> QuerySet[Any]:
    player = Player.objects.filter(pk=OuterRef("target"))
    seats = Seat.objects.filter(game=OuterRef("target"), player__isnull=False).order_by("number")
    entries: QuerySet[Any] = audit.entries().annotate(
        target_player=Subquery(player.values(names=JSONArray("name", "username"))),
        seated=ArraySubquery(seats.values(names=JSONArray("player__name", "player__username"))),
        button=Case(*(When(action=name, then=Value(words)) for name, words in _ACTIONS.items()), default=F("action")),
    )
    return entries


def latest_entries(target: str) -> QuerySet[Any]:
    return _entries().filter(target=target).order_by("-id")[:_LISTED]


class AuditAdmin(ReadOnlyList):
    list_display = ("when", "by", "what", "subject", "why")
    list_display_links = None
    list_filter = (choice_filter("action", {name: {"action": name} for name in _ACTIONS}, _ACTIONS),)
    ordering = ("-id",)
    search_help_text = "Player, staff, game or reason"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return _entries()

    def matching(self, typed: str) -> Q:
        players = players_meant(typed).values("pk")
        subjects = Q(target__in=players) | Q(target__in=games_meant(typed).values("pk"))
        return subjects | Q(staff__in=players) | mentions("reason", typed) | mentions("new_name", typed)

    @admin.display(description="When (UTC)")
    def when(self, entry: StaffAction) -> str:
        return f"{entry.at:%Y-%m-%d %H:%M:%S}"

    @admin.display(description="Staff")
    def by(self, entry: StaffAction) -> str:
        return link("admin:players_player_change", entry.staff_id, entry.staff.username or entry.staff.name)

    @admin.display(description="Action")
    def what(self, entry: Any) -> str:
        return (
            format_html("<p>{} to <bdi>{}</bdi></p>", entry.button, entry.new_name)
            if entry.new_name
            else str(entry.button)
        )

    def subject(self, entry: Any) -> str:
        if entry.action == "cancel":
            return link("admin:games_tournament_change", entry.target, entry.target)
        if entry.action not in _ON_GAMES:
            name = full_name(*entry.target_player) if entry.target_player else entry.target
            return link("admin:players_player_change", entry.target, name)
        game = link("admin:games_game_change", entry.target, entry.target)
        seated = format_html_join(", ", "<bdi>{}</bdi>", ((full_name(*names),) for names in entry.seated))
        return format_html("<div>{}<p>{}</p></div>", game, seated)

    @admin.display(description="Reason")
    def why(self, entry: StaffAction) -> str:
        return entry.reason
