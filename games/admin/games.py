from typing import Any, get_args

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from games.admin.audit import latest_entries
from games.admin.base import ListWithPages, choice_filter, number_in, staff_of
from games.admin.search import games_meant
from games.admin.timeline import seat_name, timeline
from games.engine.match import Status
from games.engine.options import VARIANTS, options_of
from games.models import Game
from games.staff import actions
from games.store import states
from games.tables.access import unsealed_for
from games.tables.summaries import with_seats
from games.timing import scheduling
from games.timing.clocks import next_deadline
from players.models import Player

_KINDS: dict[str, dict[str, Any]] = {
    "public": {"visibility": "public"},
    "private": {"visibility": "private"},
    "rated": {"rated": True},
    "stacked": {"stacked": True},
    "imported": {"imported": True},
}
_DEADLINES = {
    "abandon": "Given up if idle",
    "bot": "A bot moves",
    "deal": "The next deal",
    "time_out": "The clock runs out",
    "unpause": "The pause ends",
}


def _kinds(game: Game) -> list[str]:
    return [game.visibility, *(kind for kind in ("rated", "stacked", "imported", "sealed") if getattr(game, kind))]


class GameAdmin(ListWithPages):
    list_display = ("id", "code", "kind", "state", "table", "created")
    list_filter = (
        choice_filter("status", {status: {"status": status} for status in get_args(Status)}),
        choice_filter("variant", {variant: {"variant": variant} for variant in VARIANTS}),
        choice_filter("kind", _KINDS),
    )
    ordering = ("-created_at", "-id")
    search_help_text = "Id, link, code or player"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return with_seats(super().get_queryset(request).filter(unsealed_for(staff_of(request))))

    def matching(self, typed: str) -> Q:
        return Q(pk__in=games_meant(typed).values("pk"))

    @admin.display(description="Status")
    def state(self, game: Game) -> str:
        return format_html('<div><span class="mark {0}">{0}</span><p>round {1}</p></div>', game.status, game.round)

    @admin.display(description="Seats and scores")
    def table(self, game: Game) -> str:
        seats = ((seat.number, seat_name(seat, game), game.scores[seat.number]) for seat in game.seats.all())
        cells = format_html_join("", '<span class="seat seat-{}"><bdi>{}</bdi> <b>{}</b></span>', seats)
        return format_html('<span class="seats">{}</span>', cells)

    def kind(self, game: Game) -> str:
        return format_html("<div>{}<p>{}</p></div>", game.variant.capitalize(), ", ".join(_kinds(game)))

    @admin.display(description="Created (UTC)")
    def created(self, game: Game) -> str:
        return f"{game.created_at:%Y-%m-%d %H:%M}"

    def about(self, request: HttpRequest, row: Game) -> dict[str, Any]:
        """The match holds every hand, so the template is handed only what is picked from it here."""
        state = states.load(row.id)
        match, deadline = state.match, next_deadline(state.game, state.match, timezone.now())
        names = [seat_name(seat, row) for seat in state.seats]
        seats = [
            {
                "name": names[seat.number],
                "player": seat.player_id,
                "score": match.scores[seat.number],
                "away": sitter and sitter.away,
                "on_turn": match.turn.seat == seat.number,
                "won": seat.number in (match.winners or ()),
            }
            for seat, sitter in zip(state.seats, match.sitters, strict=True)
        ]
        preset = options_of(VARIANTS[match.variant].rules)
        return {
            "audit": latest_entries(row.id),
            "kinds": _kinds(row),
            "seats": seats,
            "over": match.over,
            "changed_rules": {name: value for name, value in options_of(match.rules).items() if value != preset[name]},
            "deadline": deadline and {"what": _DEADLINES[deadline.kind], "at": deadline.at},
            "overdue": deadline and deadline.at < timezone.now() - scheduling.OVERDUE,
            **timeline(row.id, match.seq, names, number_in(request, "after", match.seq)),
        }

    def act(self, staff: Player, target: str, action: str, form: dict[str, str]) -> str | None:
        if action == "nudge":
            actions.nudge(staff, target, form["reason"])
            return "A worker has been told to look at the game."
        if action == "end":
            actions.end(staff, target, form["reason"])
            return "The game has ended, with no winner."
        return None
