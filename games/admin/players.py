from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html_join

from games.admin.audit import latest_entries
from games.admin.base import ListWithPages, choice_filter, staff_of
from games.admin.reports import latest_reports
from games.admin.search import players_meant
from games.models import Game, Membership, Rating
from games.results.stats.player import player_stats
from games.staff import actions
from games.staff.overview import LISTED
from games.tables.access import unsealed_for
from games.tables.summaries import summary_of, with_seats
from players.models import Player
from players.names import MAX_NAME

_KINDS: dict[str, dict[str, Any]] = {
    "registered": {"username__isnull": False},
    "guest": {"username__isnull": True, "deleted": False},
    "bot": {"is_bot": True},
    "staff": {"is_staff": True},
    "banned": {"banned": True},
    "muted": {"muted": True},
    "deleted": {"deleted": True},
}


def marks_of(player: Player) -> list[str]:
    marks = {
        "deleted": player.deleted,
        "banned": player.banned,
        "muted": player.muted,
        "staff": player.is_staff,
        "bot": player.is_bot,
    }
    return [mark for mark, holds in marks.items() if holds] or ["guest" if player.is_guest else "registered"]


class PlayerAdmin(ListWithPages):
    list_display = ("player", "account", "joined", "id")
    list_filter = (choice_filter("account", _KINDS),)
    ordering = ("-created_at",)
    search_help_text = "Name, username or id"

    def matching(self, typed: str) -> Q:
        return Q(pk__in=players_meant(typed).values("pk"))

    def player(self, player: Player) -> str:
        return str(player)

    def account(self, player: Player) -> str:
        return format_html_join(" ", '<span class="mark {0}">{0}</span>', zip(marks_of(player)))

    @admin.display(description="Joined (UTC)")
    def joined(self, player: Player) -> str:
        return f"{player.created_at:%Y-%m-%d %H:%M}"

    def about(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        latest = Membership.objects.filter(player=row).order_by("-created_at").values("game")[:LISTED]
        games = with_seats(Game.objects.filter(unsealed_for(staff_of(request)), pk__in=latest).order_by("-created_at"))
        return {
            "audit": latest_entries(row.id),
            "reports": latest_reports(staff_of(request), row),
            "max_name": MAX_NAME,
            "marks": marks_of(row),
            "seen": row.tokens.order_by("-used_at").values_list("used_at", flat=True).first(),
            "stats": player_stats(row, None, None, private=True),
            "ratings": Rating.objects.filter(player=row).order_by("-games"),
            "games": [summary_of(game, "") for game in games],
        }

    def act(self, staff: Player, target: str, action: str, form: dict[str, str]) -> str | None:
        if action == "ban":
            actions.ban(staff, target, form["reason"])
            return "The player is banned, and has left every game."
        if action == "unban":
            actions.unban(staff, target, form["reason"])
            return "The ban is lifted."
        if action == "mute":
            actions.mute(staff, target, form["reason"])
            return "The player is muted, and cannot chat."
        if action == "unmute":
            actions.unmute(staff, target, form["reason"])
            return "The mute is lifted."
        if action == "rename":
            actions.rename(staff, target, form["name"], form["reason"])
            # A message can end up in the session's row, which deleting the account would not find.
            return "The player is renamed."
        return None
