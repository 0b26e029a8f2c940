"""Keeping another player away. Nothing that the blocked player is shown may tell them so."""

from collections.abc import Callable, Collection
from typing import TypeAlias

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from okeyserver.http.problems import too_many
from okeyserver.infra import limits, outbox
from okeyserver.infra.database import query
from okeyserver.sentences import Sentence
from players.locking import lock_pair, lock_players
from players.models import Block, FriendWish, Player

JOB = "player_blocked"
MAX_BLOCKS = limits.at_once("blocks", 1000)

Blocks: TypeAlias = frozenset[tuple[str, str]]


def among(player_ids: Collection[str]) -> Blocks:
    """Each pair of these players in which the first has blocked the second. It is one query, however many they are."""
    if len(player_ids) < 2:
        return frozenset()
    sql = "SELECT player_id, other_id FROM players_block WHERE player_id = ANY(%s) AND other_id = ANY(%s)"
    return frozenset(query(sql, [list(player_ids)] * 2))


def block(player: Player, other_id: str) -> Block:
    """Whatever joins two players locks one of them, so it either sees this block or is over before its job runs."""
    with transaction.atomic():
        other = lock_pair(player, other_id)
        if known := Block.objects.filter(player=player, other=other).first():
            return known
        if settings.OKEY_RATE_LIMITS and Block.objects.filter(player=player).count() >= MAX_BLOCKS:
            detail = Sentence("You have blocked {limit:,} players. Unblock one first.", name="blocks", limit=MAX_BLOCKS)
            raise too_many(detail)
        made = Block.objects.create(player=player, other=other)
        FriendWish.objects.filter(either_way(player.id, other_id)).delete()
        job = outbox.add(JOB, {"player_id": player.id, "other_id": other_id}, leased=True)
    outbox.try_now(job)
    return made


@transaction.atomic
def unblock(player: Player, other_id: str) -> None:
    """A friend request that came meanwhile is dropped, as if it had been declined."""
    lock_players(player, [other_id])
    if Block.objects.filter(player=player, other=other_id).delete()[0]:
        FriendWish.objects.filter(player=other_id, other=player).delete()


def on_block(handler: Callable[[Player, Player], None]) -> None:
    """`handler(blocker, blocked)` runs as an outbox job, which the request itself tries first."""

    def unless_lifted(player_id: str, other_id: str) -> None:
        if made := Block.objects.filter(player=player_id, other=other_id).select_related("player", "other").first():
            handler(made.player, made.other)

    outbox.handle(JOB, unless_lifted)


def either_way(one_id: str, other_id: str) -> Q:
    return Q(player=one_id, other=other_id) | Q(player=other_id, other=one_id)


def your_own_block(other: Player) -> Sentence:
    return Sentence("You have blocked {name}. Unblock them first.", name=other.name, why="blocked")
