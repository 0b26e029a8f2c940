"""The dashboard's figures and actions, for other dashboards."""

from datetime import datetime
from typing import Annotated, Any

from django.http import HttpResponse
from msgspec import Meta, Struct
from msgspec.structs import replace
from rest_framework.request import Request

from games.api import refusals
from games.models import StaffAction
from games.staff import actions, audit
from games.staff.overview import Overview, overview
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Page, PageQuery, page
from okeyserver.http.parsing import Fields
from players.api.auth import Name
from players.api.shapes import PlayerName, name_of
from players.auth import caller


class Reasoned(Fields, kw_only=True):
    reason: Annotated[str, Meta(max_length=actions.MAX_REASON, description="For the audit log.")] = ""


class Renaming(Reasoned, kw_only=True):
    name: Name


class AuditQuery(PageQuery):
    target: Annotated[str, Meta(max_length=32, description="A game's or a player's id.")] | None = None


class AuditEntry(Struct):
    """One thing that a member of staff did."""

    id: int
    """The entry's number."""
    at: datetime
    """When they did it."""
    staff: PlayerName
    """Who did it."""
    action: str
    """What they did, such as `nudge` or `end` to a game, or `ban`, `mute`, `rename` or `close_report` to a player."""
    target: str
    """The id of what they did it to."""
    detail: str
    """For `rename`, the new name."""
    reason: str
    """The reason that they gave."""


def entry_of(row: StaffAction) -> AuditEntry:
    return AuditEntry(row.id, row.at, name_of(row.staff), row.action, row.target, row.detail, row.reason)


def _listed_entry(row: Any) -> AuditEntry:
    return replace(entry_of(row), detail=row.new_name)


class _Staff(Endpoint):
    tag = "staff"


class Figures(_Staff):
    @operation("get_overview", {200: Overview}, scope="staff", access="staff")
    def get(self, request: Request) -> HttpResponse:
        """Read the dashboard's figures."""
        return answer(overview(caller(request)))


class Audit(_Staff):
    @operation("list_audit", {200: Page[AuditEntry]}, scope="staff", access="staff")
    def get(self, request: Request, query: AuditQuery) -> HttpResponse:
        """List what staff have done, newest first."""
        rows = audit.entries().order_by("-id")
        if query.target:
            rows = rows.filter(target=query.target)
        if (after := query.after(int)) is not None:
            rows = rows.filter(id__lt=after)
        return answer(page(request, list(rows[: query.limit + 1]), query.limit, lambda row: row.id, _listed_entry))


class Nudge(_Staff):
    @operation("nudge_game", {200: AuditEntry}, scope="staff", access="staff", refusals=refusals.GAME_OVER)
    def post(self, request: Request, game_id: str, body: Reasoned) -> HttpResponse:
        """Wake a game: a worker does whatever is due in it."""
        return answer(entry_of(actions.nudge(caller(request), game_id, body.reason)))


class End(_Staff):
    @operation("end_game", {200: AuditEntry}, scope="staff", access="staff", refusals=refusals.GAME_OVER)
    def post(self, request: Request, game_id: str, body: Reasoned) -> HttpResponse:
        """End a game, with no winner and no change to any rating."""
        return answer(entry_of(actions.end(caller(request), game_id, body.reason)))


class CancelTournament(_Staff):
    @operation(
        "cancel_any_tournament", {200: AuditEntry}, scope="staff", access="staff", refusals=refusals.TOURNAMENT_OVER
    )
    def post(self, request: Request, tournament_id: str, body: Reasoned) -> HttpResponse:
        """Cancel a tournament. Its games in play end, and it leaves the public list."""
        return answer(entry_of(actions.cancel(caller(request), tournament_id, body.reason)))


class Ban(_Staff):
    @operation("ban_player", {200: AuditEntry}, scope="staff", access="staff")
    def post(self, request: Request, player_id: str, body: Reasoned) -> HttpResponse:
        """Ban a player. They leave every game, and their streams close."""
        return answer(entry_of(actions.ban(caller(request), player_id, body.reason)))


class Unban(_Staff):
    @operation("unban_player", {200: AuditEntry}, scope="staff", access="staff")
    def post(self, request: Request, player_id: str, body: Reasoned) -> HttpResponse:
        """Lift a ban. The player's tokens work again."""
        return answer(entry_of(actions.unban(caller(request), player_id, body.reason)))


class Mute(_Staff):
    @operation("mute_player", {200: AuditEntry}, scope="staff", access="staff")
    def post(self, request: Request, player_id: str, body: Reasoned) -> HttpResponse:
        """Stop a player from chatting at any table. They can still play, and read what others say."""
        return answer(entry_of(actions.mute(caller(request), player_id, body.reason)))


class Unmute(_Staff):
    @operation("unmute_player", {200: AuditEntry}, scope="staff", access="staff")
    def post(self, request: Request, player_id: str, body: Reasoned) -> HttpResponse:
        """Let a muted player chat again."""
        return answer(entry_of(actions.unmute(caller(request), player_id, body.reason)))


class Rename(_Staff):
    @operation("rename_player", {200: AuditEntry}, scope="staff", access="staff")
    def post(self, request: Request, player_id: str, body: Renaming) -> HttpResponse:
        """Change the name that others see of a player."""
        return answer(entry_of(actions.rename(caller(request), player_id, body.name, body.reason)))
