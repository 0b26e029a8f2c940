"""Where an account's stream starts."""

from datetime import datetime
from typing import cast

import msgspec

from games.engine.match import Status
from games.engine.options import VariantId
from games.models import Seat
from games.tables import allowances, matchmaking
from okeyserver.infra.timestamps import moment
from players import inbox
from players.models import Player
from players.notice_shapes import NoticeShape
from players.social import friends

MAX_LISTED = 100


class OwnGame(msgspec.Struct):
    """An unfinished game, as a snapshot lists it."""

    id: str
    """The game's id."""
    variant: VariantId
    """The variant that is played."""
    status: Status
    """How far the game has come."""
    seat: int | None
    """Your seat, if you have one."""
    your_turn: bool
    """Whether it is waiting for your move."""
    deadline: datetime | None
    """When the current turn runs out, if it has a clock."""


class SnapshotNotice(NoticeShape, tag="snapshot"):
    """Where things stand. A stream starts with it, unless it resumes."""

    games: list[OwnGame]
    """Your unfinished games, newest first."""
    invitations: list[OwnGame]
    """The games in which a seat is kept for you, newest first."""
    searching: bool
    """Whether you are waiting in matchmaking."""
    friend_requests: int
    """How many friend requests wait for your answer."""


def opening(player: Player, resume_after: int | None) -> tuple[int, SnapshotNotice | None]:
    """The seq to follow from, with a snapshot unless every notice since `resume_after` is still kept."""
    # Read before the snapshot: whatever happens in between is then told again, never lost.
    head = inbox.heads([player.id]).get(player.id, 0)
    if resume_after is not None and (resume_after == head or inbox.holds(player.id, resume_after + 1)):
        return resume_after, None
    newest = allowances.unfinished(player).select_related("game").order_by("-created_at")
    own_games = newest.filter(role__in=allowances.OWN_ROLES)
    # Cut apart, since anyone can send invitations and must not crowd a player's own games out.
    memberships = [*own_games[:MAX_LISTED], *newest.filter(role="invited")[:MAX_LISTED]]
    game_ids = [membership.game_id for membership in memberships]
    seats = dict(Seat.objects.filter(game__in=game_ids, player=player).values_list("game", "number"))
    searching = matchmaking.waiting().filter(player=player).exists()
    snapshot = SnapshotNotice([], [], searching, friends.unanswered(player), seq=head, at=moment())
    for membership in memberships:
        game, seat = membership.game, seats.get(membership.game_id)
        deadline = game.deadline and game.deadline - game.ahead
        your_turn = seat is not None and seat == game.turn and not game.paused
        own = OwnGame(game.id, game.variant, cast("Status", game.status), seat, your_turn, deadline)
        (snapshot.invitations if membership.role == "invited" else snapshot.games).append(own)
    return head, snapshot
