"""Reads what was said, and forgets it."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from msgspec import UNSET, Struct, UnsetType

from games.models import Message, Report
from okeyserver.infra import chores
from players.api.shapes import PlayerName, name_of
from players.models import Block, Player

KEPT = timedelta(days=30)


class ChatMessage(Struct):
    """Something said at a table. It has either `text` or `phrase`."""

    id: int
    """It grows with each message of the game, from 1. Some may be missing."""
    at: datetime
    """When it was said."""
    seat: int
    """The seat that its speaker had then."""
    player: PlayerName
    """Who said it."""
    text: str | UnsetType = UNSET
    """What they typed. Show it as plain text."""
    phrase: str | UnsetType = UNSET
    """The id of one of `GET /phrases`."""


def shape_of(message: Message) -> ChatMessage:
    speaker = name_of(message.player)
    return ChatMessage(
        message.number, message.at, message.seat, speaker, message.text or UNSET, message.phrase or UNSET
    )


def stored(game_id: str | None) -> QuerySet[Message]:
    """With those that only a report still keeps."""
    return Message.objects.filter(game=game_id).select_related("player").order_by("number")


def after(game_id: str, number: int) -> QuerySet[Message]:
    return stored(game_id).filter(number__gt=number, at__gte=timezone.now() - KEPT)


def heard_by(player: Player, game_id: str, number: int) -> QuerySet[Message]:
    return after(game_id, number).exclude(Exists(Block.objects.filter(player=player, other=OuterRef("player"))))


def forget_old() -> bool:
    number = OuterRef("number")
    reported = Report.objects.filter(game=OuterRef("game"), first_message__lte=number, last_message__gte=number)
    return chores.delete_batch(Message.objects.filter(~Exists(reported), at__lt=timezone.now() - KEPT))


def bring(guest: Player, account: Player) -> bool:
    Message.objects.filter(player=guest).update(player=account)
    return False


def erase(player: Player) -> None:
    """Reports lose them too. A banned player's messages stay, since staff may need them."""
    if player.deleted:
        Message.objects.filter(player=player).delete()
