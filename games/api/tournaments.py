"""Making, running and entering tournaments."""

from datetime import datetime
from functools import partial
from io import BytesIO
from typing import Annotated

import segno
from django.http import HttpResponse
from msgspec import Meta
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import PlayerId, PlayerText, read_player
from games.api.seating import WRONG_CODES
from games.api.tournament_settings import NewTournament, TournamentChanges, read_settings
from games.models import Tournament
from games.store import receipts
from games.tables.codes import plain_code
from games.tournaments import access, entries, listing, organising, showing
from games.tournaments.shapes import Status, TournamentSummary, TournamentView
from okeyserver.http.answers import answer, no_content
from okeyserver.http.clients import address_of
from okeyserver.http.endpoints import Endpoint, Media, operation, player_id_for
from okeyserver.http.paging import Page, PageQuery, page
from okeyserver.http.parsing import Fields
from okeyserver.http.quotas import Quota
from players.auth import caller, token_of, viewer
from players.models import Player

NEW_TOURNAMENTS = Quota("new_tournaments", 60, 3600, "new tournaments", per="player")
ENTRIES = Quota("entries", 300, 3600, "entries to tournaments, and withdrawals", per="player")
ORGANISING = Quota("organising", 2000, 3600, "changes to tournaments", per="player")
TOURNAMENT_READS = Quota("tournament_reads", 1200, 60, "readings of tournaments and their standings")

Code = Annotated[str, Meta(max_length=40, description="A private tournament's `code`.")]
_SVG = Media("image/svg+xml")


class TournamentQuery(Fields, kw_only=True):
    code: Code | None = None


class TournamentsQuery(PageQuery):
    status: Status | None = None
    """Keeps those with this status."""
    player: PlayerId | None = None
    """Keeps those that this player has entered. For `me`, also those that you organise or are asked to."""
    code: Code | None = None
    """Finds the one with this code, whatever the other filters say."""


class Entering(Fields):
    """Both may be left out."""

    code: Code | None = None
    partner: PlayerText | None = None
    """In teams, the player whom you want as your partner: their id, or `user:<username>`."""


class Removing(Fields):
    """Whom to remove."""

    player: PlayerText


class Declining(Fields):
    """Whose request to decline."""

    player: PlayerText


class _Tournament(Endpoint):
    tag = "tournaments"


def reader(request: Request) -> Player | None:
    """Entrants and organisers both read, so a token with either scope counts as its player."""
    if request.auth and token_of(request).allows("tournaments"):
        return viewer(request) or token_of(request).player
    return viewer(request)


def _view(request: Request, tournament_id: str, code: str | None = None, status: int = 200) -> HttpResponse:
    return answer(showing.view_of(tournament_id, reader(request), code), status)


class Tournaments(_Tournament):
    @operation("list_tournaments", {200: Page[TournamentSummary]}, scope="play", access="anyone")
    def get(self, request: Request, query: TournamentsQuery) -> HttpResponse:
        """List public tournaments and your own, newest first."""
        if query.code:
            WRONG_CODES.spend(address_of(request))
            if found := list(showing.with_counts(Tournament.objects.filter(code=plain_code(query.code)))):
                WRONG_CODES.refund(address_of(request))
        else:
            after = query.after(tuple[Annotated[datetime, Meta(tz=True)], str])
            whose = query.player and player_id_for(request, query.player)
            found = listing.newest(reader(request), whose, query.status, after, query.limit + 1)
        return answer(page(request, found, query.limit, lambda each: (each.created_at, each.id), showing.summary_of))

    @operation(
        "create_tournament",
        {201: TournamentView},
        scope="tournaments",
        quota=NEW_TOURNAMENTS,
        headers=receipts.HEADER,
        refusals=refusals.KEY_REUSED,
    )
    def post(self, request: Request, body: NewTournament) -> HttpResponse:
        """Make a tournament.

        You organise it. To play in it too, join it.
        """

        made: Tournament

        def work() -> HttpResponse:
            nonlocal made
            made = organising.create(caller(request), read_settings(body))
            return _view(request, made.id, status=201)

        # Only its id is kept, so that a name which is later erased does not live on in the receipt.
        short = receipts.ShortForm(lambda: made.id.encode(), lambda kept: _view(request, kept.decode()).content)
        return receipts.once(request, body, work, short)


class OneTournament(_Tournament):
    @operation("get_tournament", {200: TournamentView}, scope="play", access="anyone", quota=TOURNAMENT_READS)
    def get(self, request: Request, tournament_id: str, query: TournamentQuery) -> HttpResponse:
        """See a tournament, with its entrants and its tables."""
        access.readable(tournament_id, reader(request), query.code)
        return _view(request, tournament_id, query.code)

    @operation(
        "change_tournament",
        {200: TournamentView},
        scope="tournaments",
        quota=ORGANISING,
        refusals=refusals.TOURNAMENT_OVER | refusals.ALREADY_STARTED,
    )
    def patch(
        self, request: Request, tournament_id: str, query: TournamentQuery, body: TournamentChanges
    ) -> HttpResponse:
        """Change your tournament.

        After the start you can still change `name`, `stages` and `auto_advance`, and the pace of later stages.
        """
        organising.change(tournament_id, caller(request), query.code, partial(read_settings, body))
        return _view(request, tournament_id)

    @operation("cancel_tournament", {204: None}, scope="tournaments", refusals=refusals.TOURNAMENT_OVER)
    def delete(self, request: Request, tournament_id: str, query: TournamentQuery) -> HttpResponse:
        """Cancel your tournament. Its games in play end, and their stage does not count."""
        organising.cancel(tournament_id, caller(request), query.code)
        return no_content()


class Join(_Tournament):
    @operation("join_tournament", {200: TournamentView}, scope="play", quota=ENTRIES, refusals=refusals.NO_ENTRY)
    def post(self, request: Request, tournament_id: str, query: TournamentQuery, body: Entering) -> HttpResponse:
        """Enter a tournament. After its start, you play from the next stage.

        In teams, a pair is made once each has named the other, or one has named the other and that one nobody.
        """
        partner = read_player(request, "partner", body.partner) if body.partner else None
        entries.join(tournament_id, caller(request), body.code or query.code, partner)
        return _view(request, tournament_id)


class Withdraw(_Tournament):
    @operation(
        "withdraw_from_tournament",
        {200: TournamentView},
        scope="play",
        quota=ENTRIES,
        refusals=refusals.TOURNAMENT_OVER,
    )
    def post(self, request: Request, tournament_id: str, query: TournamentQuery) -> HttpResponse:
        """Withdraw, with your partner. A bot plays the rest of your match, and your points stay.

        This also declines to be anyone's partner.
        """
        entries.withdraw(tournament_id, caller(request), query.code)
        return _view(request, tournament_id, query.code)


class Decline(_Tournament):
    @operation("decline_partner", {204: None}, scope="play", quota=ENTRIES, refusals=refusals.TOURNAMENT_OVER)
    def post(self, request: Request, tournament_id: str, query: TournamentQuery, body: Declining) -> HttpResponse:
        """Decline to be a player's partner. They are not told, and an entry of your own stays."""
        entries.decline(tournament_id, caller(request), query.code, read_player(request, "player", body.player))
        return no_content()


class Start(_Tournament):
    @operation("start_tournament", {200: TournamentView}, scope="tournaments", refusals=refusals.NO_START, lane="bulk")
    def post(self, request: Request, tournament_id: str, query: TournamentQuery) -> HttpResponse:
        """Start your tournament now.

        With more than 256 entrants, the answer comes before the first stage has begun.
        """
        organising.start(tournament_id, caller(request), query.code)
        return _view(request, tournament_id)


class Advance(_Tournament):
    @operation(
        "advance_tournament", {200: TournamentView}, scope="tournaments", refusals=refusals.NO_ADVANCE, lane="bulk"
    )
    def post(self, request: Request, tournament_id: str, query: TournamentQuery) -> HttpResponse:
        """Start the next stage of your tournament, once every table has ended."""
        organising.advance(tournament_id, caller(request), query.code)
        return _view(request, tournament_id)


class Remove(_Tournament):
    @operation(
        "remove_entrant",
        {200: TournamentView},
        scope="tournaments",
        quota=ORGANISING,
        refusals=refusals.TOURNAMENT_OVER,
    )
    def post(self, request: Request, tournament_id: str, query: TournamentQuery, body: Removing) -> HttpResponse:
        """Remove an entrant from your tournament, for good. Their partner is withdrawn."""
        entries.remove(tournament_id, caller(request), query.code, read_player(request, "player", body.player))
        return _view(request, tournament_id)


class QrCode(_Tournament):
    @operation("get_tournament_qr_code", {200: _SVG}, scope="play", access="anyone", quota=TOURNAMENT_READS)
    def get(self, request: Request, tournament_id: str, query: TournamentQuery) -> HttpResponse:
        """Get a QR code of the tournament's page, where people can enter it."""
        tournament = access.readable(tournament_id, reader(request), query.code)
        code = "" if tournament.visibility == "public" else f"?code={tournament.code}"
        picture = BytesIO()
        link = request.build_absolute_uri(f"/tournaments/{tournament.id}{code}")
        segno.make_qr(link, error="m").save(picture, kind="svg", light="white", omitsize=True)
        return HttpResponse(picture.getvalue(), _SVG.content_type, headers={"Cache-Control": "private, max-age=60"})
