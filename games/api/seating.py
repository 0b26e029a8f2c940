"""Joining, starting and leaving a table."""

from typing import Annotated

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import Code, GameQuery, PlayerId, PlayerText, SeatNumber, read_player
from games.api.games import NEW_GAMES
from games.api.view_shapes import GameView, view_of
from games.store import receipts
from games.store.states import GameState
from games.tables import hosting, lobby, rematches
from games.tables.codes import game_with_code
from okeyserver.http.answers import answer
from okeyserver.http.clients import address_of
from okeyserver.http.endpoints import Endpoint, operation, player_id_for
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence
from players.auth import caller

SEATING = Quota("seating", 600, 3600, "joins, invitations, kicks, leaves and resumes", per="player")
WRONG_CODES = Quota("wrong_codes", 200, 600, "unknown join codes", per="address")

Entropy = Annotated[
    str, msgspec.Meta(pattern=r"^\s*[0-9a-fA-F]{1,64}\s*$", description="1 to 64 hex digits, mixed into every shuffle.")
]


class Starting(Fields, kw_only=True):
    entropy: Entropy | None = None

    @property
    def plain_entropy(self) -> str:
        return (self.entropy or "").strip()


class Joining(Starting):
    seat: SeatNumber | None = None
    """The seat that you want. Left out, one is chosen for you."""
    code: Code | None = None


class JoiningByCode(Starting):
    code: Code
    """The game's join code."""
    seat: SeatNumber | None = None
    """The seat that you want. Left out, one is chosen for you."""


class Inviting(Fields):
    player: PlayerText
    seat: SeatNumber | None = None
    """The seat to keep for them. Left out, it is an open one."""


class Kicking(Fields):
    """Whom to remove from a waiting table."""

    seat: SeatNumber
    """The seat to open."""
    ban: bool = False
    """Whether to bar its player from this table."""
    player: PlayerId | None = None
    """The id of the player that you mean. If they do not hold the seat, the answer is `409 stale`."""


def _view(request: Request, state: GameState, status: int = 200) -> HttpResponse:
    return answer(view_of(state, caller(request), request.GET.get("code")), status)


class Join(Endpoint):
    tag = "tables"

    @operation("join_game", {200: GameView}, scope="play", quota=SEATING, refusals=refusals.NO_SEAT)
    def post(self, request: Request, game_id: str, query: GameQuery, body: Joining) -> HttpResponse:
        """Take a seat. Joining again gives the same one."""
        code = body.code or query.code
        return _view(request, lobby.join(game_id, caller(request), code, body.seat, body.plain_entropy))


class JoinByCode(Endpoint):
    tag = "tables"

    @operation("join_by_code", {200: GameView}, scope="play", quota=SEATING, refusals=refusals.NO_SEAT)
    def post(self, request: Request, body: JoiningByCode) -> HttpResponse:
        """Take a seat at the table with this code."""
        WRONG_CODES.spend(address_of(request))
        game_id = game_with_code(body.code)
        if game_id is None:
            raise Problem("not_found", Sentence("No game has this code."))
        WRONG_CODES.refund(address_of(request))
        return _view(request, lobby.join(game_id, caller(request), body.code, body.seat, body.plain_entropy))


class Start(Endpoint):
    tag = "tables"

    @operation("start_game", {200: GameView}, scope="play", refusals=refusals.NOT_WAITING)
    def post(self, request: Request, game_id: str, query: GameQuery, body: Starting) -> HttpResponse:
        """Start your game now, with bots in the empty seats."""
        return _view(request, hosting.start(game_id, caller(request), query.code, body.plain_entropy))


class Invite(Endpoint):
    tag = "tables"

    @operation("invite_player", {200: GameView}, scope="play", quota=SEATING, refusals=refusals.NO_SEAT)
    def post(self, request: Request, game_id: str, query: GameQuery, body: Inviting) -> HttpResponse:
        """Keep an open seat of your table for a player, and tell them. Inviting them again changes nothing."""
        invited = read_player(request, "player", body.player)
        return _view(request, hosting.invite(game_id, caller(request), query.code, invited, body.seat))


class Kick(Endpoint):
    tag = "tables"

    @operation(
        "kick_seat", {200: GameView}, scope="play", quota=SEATING, refusals=refusals.NOT_WAITING | refusals.STALE
    )
    def post(self, request: Request, game_id: str, query: GameQuery, body: Kicking) -> HttpResponse:
        """Open a seat of your game before it starts. With `ban`, its player cannot sit at this table again."""
        expected = body.player and player_id_for(request, body.player)
        state = hosting.kick(game_id, caller(request), query.code, body.seat, ban=body.ban, expected=expected)
        return _view(request, state)


class Leave(Endpoint):
    tag = "tables"

    @operation(
        "leave_game", {200: GameView}, scope="play", quota=SEATING, refusals=refusals.NOT_SEATED | refusals.GAME_OVER
    )
    def post(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """Give up your seat or your invitation or, once the game has started, let a bot play for you."""
        return _view(request, lobby.leave(game_id, caller(request), query.code))


class Resume(Endpoint):
    tag = "tables"

    @operation("resume_game", {200: GameView}, scope="play", quota=SEATING, refusals=refusals.NOT_PLAYING)
    def post(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """Take your seat back from the bot. Any move does the same."""
        return _view(request, lobby.resume(game_id, caller(request), query.code))


class Abandon(Endpoint):
    tag = "tables"

    @operation("abandon_game", {200: GameView}, scope="play", refusals=refusals.NOT_SEATED | refusals.GAME_OVER)
    def post(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """End at once an unrated game in which you are the only person, or one that you made for bots alone."""
        return _view(request, lobby.abandon(game_id, caller(request), query.code))


class Rematch(Endpoint):
    tag = "tables"

    @operation(
        "rematch",
        {200: GameView, 201: GameView},
        scope="play",
        quota=NEW_GAMES,
        headers=receipts.HEADER,
        refusals=refusals.NOT_SEATED | refusals.NOT_ENDED | refusals.NO_SEAT | refusals.KEY_REUSED,
    )
    def post(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """Play again with the same seats.

        The first caller creates the new game (201), and the others join it (200). It is never rated.
        """

        def work() -> HttpResponse:
            state, created = rematches.offer_or_join(game_id, caller(request), query.code)
            return _view(request, state, 201 if created else 200)

        return receipts.once(request, None, work)
