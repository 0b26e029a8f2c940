"""How players appear in answers."""

from datetime import datetime

import msgspec

from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player


class PlayerName(msgspec.Struct):
    """A player, as a table shows them."""

    id: str
    """The player's id."""
    name: str
    """The name that others see."""
    bot: bool
    """Whether a program plays this account."""
    username: str | None
    """Unique, as `name` is not. Show it beside a `name` that differs from it. Null for a guest."""
    guest: bool
    """True if they have no username. Say so beside their name, since a guest can choose anybody's."""


class Profile(PlayerName):
    deleted: bool
    """Whether the account has been deleted."""
    created_at: datetime
    """When they first came."""


class Account(Profile):
    staff: bool
    """Whether you may use the staff's routes."""
    muted: bool
    """Whether staff have stopped you from chatting."""


def name_of(player: Player) -> PlayerName:
    return PlayerName(player.id, player.name, player.is_bot, player.username, player.is_guest)


def profile_of(player: Player) -> Profile:
    return Profile(
        player.id, player.name, player.is_bot, player.username, player.is_guest, player.deleted, player.created_at
    )


def account_of(player: Player) -> Account:
    return Account(**msgspec.structs.asdict(profile_of(player)), staff=player.is_staff, muted=player.muted)


def find_player(player_id: str) -> Player:
    player = Player.objects.filter(pk=player_id).first()
    if player is None:
        raise Problem("not_found", Sentence("There is no such player."))
    return player
