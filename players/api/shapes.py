"""How players appear in answers."""

from datetime import datetime

import msgspec

from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player


class PlayerName(msgspec.Struct):
    """`bot` marks an account that a program plays."""

    id: str
    name: str
    bot: bool
    username: str | None
    """Unique, as `name` is not. Show it beside a `name` that differs from it. Null for a guest."""
    guest: bool
    """True if they have no username. Say so beside their name, since a guest can choose anybody's."""


class Profile(PlayerName):
    deleted: bool
    created_at: datetime


class Account(Profile):
    staff: bool


def name_of(player: Player) -> PlayerName:
    return PlayerName(player.id, player.name, player.is_bot, player.username, player.is_guest)


def profile_of(player: Player) -> Profile:
    return Profile(
        player.id, player.name, player.is_bot, player.username, player.is_guest, player.deleted, player.created_at
    )


def account_of(player: Player) -> Account:
    return Account(**msgspec.structs.asdict(profile_of(player)), staff=player.is_staff)


def find_player(player_id: str) -> Player:
    player = Player.objects.filter(pk=player_id).first()
    if player is None:
        raise Problem("not_found", Sentence("There is no such player."))
    return player
