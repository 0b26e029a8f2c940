"""Two players are friends when each has wished for it. One wish alone is a request."""

from typing import Literal, NamedTuple, TypeAlias

from django.conf import settings
from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from okeyserver.http.problems import Problem, too_many
from okeyserver.http.quotas import Quota
from okeyserver.infra import limits
from okeyserver.sentences import Sentence
from players import inbox
from players.inbox import NewNotice
from players.locking import lock_pair, lock_players
from players.models import Block, FriendWish, Player
from players.social import blocks

State: TypeAlias = Literal["friends", "received", "sent"]
STATES: tuple[State, ...] = ("friends", "received", "sent")

REQUESTS = Quota("friend_requests", 60, 3600, "friend requests", per="player")
TO_ONE_PLAYER = Quota("friend_requests_to_one_player", 5, 3600, "friend requests to one player", per="pair of players")
MAX_FRIENDS = limits.at_once("friends", 500)
MAX_UNANSWERED = limits.at_once("unanswered_friend_requests", 500)


class Friend(NamedTuple):
    player: Player
    state: State

    @property
    def sort_key(self) -> tuple[int, str]:
        return STATES.index(self.state), self.player.id


@transaction.atomic
def ask(player: Player, other_id: str) -> Friend:
    """Asks, or accepts. A blocked player's request is stored and answered like any other, but is never delivered."""
    other = lock_pair(player, other_id)
    if other.banned:
        raise Problem("not_found", Sentence("There is no such player."))
    blocked = blocks.among([player.id, other_id])
    if (player.id, other_id) in blocked:
        raise Problem("forbidden", blocks.your_own_block(other))
    wishing = set(FriendWish.objects.filter(blocks.either_way(player.id, other_id)).values_list("player", flat=True))
    accepting = other_id in wishing
    if player.id not in wishing:
        _need_room(player, None if accepting else other)
        if not accepting:
            TO_ONE_PLAYER.spend(f"{player.id} {other_id}")
            REQUESTS.spend(player.id)
        FriendWish.objects.create(player=player, other=other)
        if not blocked:
            kind = "friend_accepted" if accepting else "friend_request"
            inbox.post([NewNotice(other_id, kind, {"from": player.id})], timezone.now())
    return Friend(other, "friends" if accepting else "sent")


@transaction.atomic
def drop(player: Player, other_id: str) -> None:
    """Withdraws a request, declines one, or ends a friendship. The other is not told."""
    lock_players(player, [other_id])
    FriendWish.objects.filter(blocks.either_way(player.id, other_id)).delete()


def listed(
    player: Player, state: State | None, other_id: str | None, after: tuple[int, str] | None, count: int
) -> list[Friend]:
    """In the order of their `sort_key`. Banned players are left out for as long as they are banned."""
    wanted = FriendWish.objects.filter(player=player).values("other")
    wanting = _wishes_for(player).values("player")
    rank = Case(When(~Q(pk__in=wanting), then=2), When(pk__in=wanted, then=0), default=1)
    people = Player.objects.filter(pk__in=wanted.union(wanting), banned=False, deleted=False).annotate(rank=rank)
    if state:
        people = people.filter(rank=STATES.index(state))
    if other_id:
        people = people.filter(pk=other_id)
    if after:
        people = people.filter(Q(rank__gt=after[0]) | Q(rank=after[0], pk__gt=after[1]))
    return [Friend(each, STATES[each.rank]) for each in people.order_by("rank", "pk")[:count]]


def unanswered(player: Player) -> int:
    answered = FriendWish.objects.filter(player=player, other=OuterRef("player"))
    return _wishes_for(player).filter(~Exists(answered), player__banned=False, player__deleted=False).count()


def _wishes_for(player: Player) -> QuerySet[FriendWish]:
    blocked = Block.objects.filter(player=player, other=OuterRef("player"))
    return FriendWish.objects.filter(~Exists(blocked), other=player)


def _need_room(player: Player, asked: Player | None) -> None:
    if not settings.OKEY_RATE_LIMITS:
        return
    if FriendWish.objects.filter(player=player, other__banned=False).count() >= MAX_FRIENDS:
        detail = Sentence(
            "You have {limit:,} friends and requests of your own. Remove one first.", name="friends", limit=MAX_FRIENDS
        )
        raise too_many(detail)
    if asked and unanswered(asked) >= MAX_UNANSWERED:
        detail = Sentence(
            "That player has {limit:,} friend requests to answer. They can still ask you.",
            name="unanswered_friend_requests",
            limit=MAX_UNANSWERED,
        )
        raise too_many(detail)
