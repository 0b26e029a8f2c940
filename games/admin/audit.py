from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from games.admin.base import ReadOnlyList, choice_filter
from games.models import StaffAction

_ON_GAMES = ("nudge", "end")


class AuditAdmin(ReadOnlyList):
    list_display = ("when", "staff", "action", "subject", "detail", "reason")
    list_display_links = None
    list_filter = (
        choice_filter("action", {name: {"action": name} for name in (*_ON_GAMES, "ban", "unban", "rename")}),
    )
    list_select_related = ("staff",)
    ordering = ("-id",)
    search_fields = ("target__exact", "reason")
    search_help_text = "A game's or a player's id, or a reason"

    @admin.display(description="When (UTC)")
    def when(self, entry: StaffAction) -> str:
        return f"{entry.at:%Y-%m-%d %H:%M:%S}"

    def subject(self, entry: StaffAction) -> str:
        page = "admin:games_game_change" if entry.action in _ON_GAMES else "admin:players_player_change"
        return format_html('<a class="link" href="{}">{}</a>', reverse(page, args=[entry.target]), entry.target)
