"""Friends, blocks and a mute follow a guest to their account. Friends and blocks go with a deleted one."""

from django.db import transaction
from django.db.models import Q

from players.models import Block, FriendWish, Player, Tie
from players.social.blocks import MAX_BLOCKS
from players.social.friends import MAX_FRIENDS


@transaction.atomic
def bring(guest: Player, account: Player) -> bool:
    """Others' blocks of the guest come too, and so does a mute: logging in is no way to shed them."""
    list(Player.objects.filter(pk__in=[guest.id, account.id]).order_by("pk").select_for_update(no_key=True))
    _move(Block, guest, account, MAX_BLOCKS)
    _move(FriendWish, guest, account, MAX_FRIENDS)
    blocked = Block.objects.filter(player=account).values("other")
    blocking = Block.objects.filter(other=account).values("player")
    apart = blocked.union(blocking)
    FriendWish.objects.filter(Q(player=account, other__in=apart) | Q(other=account, player__in=apart)).delete()
    if guest.muted:
        Player.objects.filter(pk=account.id).update(muted=True)
        Player.objects.filter(pk=guest.id).update(muted=False)
    return False


def erase(player: Player) -> None:
    """A ban may be lifted, so it removes nothing."""
    if player.deleted:
        for model in (Block, FriendWish):
            model.objects.filter(Q(player=player) | Q(other=player)).delete()


def _move(model: type[Tie], guest: Player, account: Player, limit: int) -> None:
    rows = model._default_manager
    known = rows.filter(player=account).values("other")
    room = max(limit - known.count(), 0)
    coming = rows.filter(player=guest).exclude(other=account).exclude(other__in=known).order_by("-at")[:room]
    rows.filter(player=guest, other__in=coming.values("other")).update(player=account)
    knowing = rows.filter(other=account).values("player")
    rows.filter(other=guest).exclude(player=account).exclude(player__in=knowing).update(other=account)
    rows.filter(Q(player=guest) | Q(other=guest)).delete()
