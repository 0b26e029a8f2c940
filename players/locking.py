"""The first lock of any transaction that ties a row to a player."""

from collections.abc import Collection

from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player, Token
from players.refusals import need_active


def lock_players(caller: Player, others: Collection[str] = ()) -> dict[str, Player]:
    """Those who exist, as they are now, by id.

    A ban, a deletion or a merge needs the same lock. So it is either seen here, or comes later and finds the new rows.
    """
    rows = Player.objects.filter(pk__in=[caller.id, *others]).order_by("pk").select_for_update(no_key=True)
    locked = {each.id: each for each in rows}
    need_active(locked[caller.id])
    return locked


def lock_signed_in(token: Token) -> None:
    """For a token that is about to make another. A change of password either has ended it, or will end the new one."""
    lock_players(token.player)
    if not Token.objects.select_for_update(no_key=True).filter(pk=token.pk).exists():
        raise Problem("unauthenticated", Sentence("The token is unknown, revoked or has expired."))


def lock_pair(caller: Player, other_id: str) -> Player:
    """The other player, who may be banned but has not been deleted."""
    other = lock_players(caller, [other_id]).get(other_id)
    if other is None or other.deleted:
        raise Problem("not_found", Sentence("There is no such player, or the account has been deleted."))
    if other == caller:
        raise Problem("forbidden", Sentence("That player is you."))
    return other
