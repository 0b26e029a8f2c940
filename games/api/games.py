"""Creating, listing and reading games."""

from datetime import datetime
from typing import Annotated, NamedTuple

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import GameQuery, PlayerId, SeatNumber, Since, VariantName, read_time, read_variant
from games.api.new_game import NewGame, create_game
from games.api.view_shapes import GameView, past_view_of, view_of
from games.engine.match import Match, Status
from games.models import Game
from games.store import receipts, states
from games.store.states import GameState
from games.tables import access, hosting, listing, seats
from games.tables.summaries import GameSummary, summary_of
from okeyserver.http.answers import answer, no_content
from okeyserver.http.endpoints import Endpoint, operation, player_id_for
from okeyserver.http.paging import Page, PageQuery, page
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence
from players.auth import caller, viewer
from players.models import Player

NEW_GAMES = Quota("new_games", 600, 3600, "new games and rematches", per="player")


class SortKey(NamedTuple):
    created_at: Annotated[datetime, msgspec.Meta(tz=True)]
    id: str


class ListQuery(PageQuery):
    status: Status | None = None
    """Keep the games that have come this far."""
    variant: VariantName | None = None
    """Keep the games of this variant."""
    player: PlayerId | None = None
    """Keep the games of the player with this id, or of `me`."""
    opponent: PlayerId | None = None
    """Keep the games played against the player with this id."""
    rated: bool | None = None
    """Keep the rated games, or the unrated ones."""
    since: Since | None = None


class ViewQuery(GameQuery):
    at: Annotated[int, msgspec.Meta(ge=1, description="The view as it was at this `seq`.")] | None = None
    seat: Annotated[SeatNumber, msgspec.Meta(description="As this seat saw it, once that round has ended.")] | None = (
        None
    )


class Games(Endpoint):
    tag = "games"

    @operation("list_games", {200: Page[GameSummary]}, scope="play", access="anyone")
    def get(self, request: Request, query: ListQuery) -> HttpResponse:
        """List public games and your own, newest first.

        `opponent` keeps the games that `player`, or else you, played against them. `since` keeps those created from
        then on.
        """
        player, after = viewer(request), query.after(SortKey)
        games = listing.newest(player, _filters(request, query), after, query.limit + 1)
        own_id = player.id if player else ""
        return answer(page(request, games, query.limit, sort_key, lambda game: summary_of(game, own_id)))

    @operation(
        "create_game",
        {201: GameView},
        scope="play",
        quota=NEW_GAMES,
        headers=receipts.HEADER,
        refusals=refusals.KEY_REUSED,
    )
    def post(self, request: Request, body: NewGame) -> HttpResponse:
        """Create a game.

        With an empty body, it is a classic match against three bots, and starts at once.
        """
        player = caller(request)
        return receipts.once(request, body, lambda: answer(view_of(create_game(body, player), player), 201))


class OneGame(Endpoint):
    tag = "games"

    @operation(
        "get_game",
        {200: GameView},
        scope="play",
        access="anyone",
        refusals=refusals.STALE | refusals.NOT_ENDED,
        lane="urgent",
    )
    def get(self, request: Request, game_id: str, query: ViewQuery) -> HttpResponse:
        """See a game, now or as it was."""
        player = viewer(request)
        state = access.readable(game_id, player, query.code)
        if query.at is None and query.seat is None:
            return answer(view_of(state, player, query.code))
        state.need_reached(query.at or 0)
        past = seats.as_it_was(state, states.match_at(game_id, query.at)) if query.at else state
        if query.seat not in (None, state.seat_of(player)):
            _need_ended(state, past.match)
        seat = _own_seat_then(state, past, player) if query.seat is None else query.seat
        return answer(past_view_of(state, player, past, seat))

    @operation("cancel_game", {204: None}, scope="play", refusals=refusals.NOT_WAITING)
    def delete(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """Call off a game that you host or created, and that has not started."""
        hosting.cancel(game_id, caller(request), query.code)
        return no_content()


def _filters(request: Request, query: ListQuery) -> listing.Filters:
    whose = query.player or ("me" if query.opponent else None)
    return listing.Filters(
        player_id=whose and player_id_for(request, whose),
        opponent_id=query.opponent and player_id_for(request, query.opponent),
        status=query.status,
        variant=query.variant and read_variant(query.variant),
        rated=query.rated,
        since=read_time("since", query.since) if query.since else None,
    )


def sort_key(game: Game) -> SortKey:
    return SortKey(game.created_at, game.id)


def _own_seat_then(state: GameState, past: GameState, player: Player | None) -> int | None:
    """Before they sat down, it is the seat that they have now, unless another held it."""
    then, now = past.seat_of(player), state.seat_of(player)
    return now if then is None and now is not None and past.match.sitters[now] is None else then


def _need_ended(state: GameState, past: Match) -> None:
    latest = state.match.last_round
    ended = (latest.round or 0) if latest else 0
    if not state.match.over and (past.round.number if past.round else 1) > ended:
        raise Problem("not_ended", Sentence("Another seat's view opens when that round has ended."))
