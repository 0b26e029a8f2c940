"""An account's life: guest, registered, deleted."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from okeyserver.http.problems import Problem, invalid
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence
from players.departures import departing
from players.lookalikes import is_reserved
from players.models import Player, Token, UsernameLook
from players.names import DELETED_NAME, BadName, Taken, clean_name, clean_username, is_made_up, username_key
from players.passwords import weakness
from players.refusals import need_active

SIGN_UPS = Quota("sign_ups", 300, 3600, "new guests and registrations", per="address")
_GUESSES = Quota("logins", 10, 900, "wrong passwords", per="username and address")
_GUESSES_AT_ACCOUNT = Quota("logins_by_username", 100, 900, "wrong passwords", per="username")
_GUESSES_FROM_ADDRESS = Quota("logins_by_address", 200, 900, "wrong passwords", per="address")


@contextmanager
def checking(field: str) -> Iterator[None]:
    try:
        yield
    except Taken as error:
        raise Problem("username_taken", error.sentence) from None
    except BadName as error:
        raise invalid(field, error.sentence) from None


def new_guest(name: str | None) -> Player:
    player = Player(name=f"Guest {secrets.randbelow(9000) + 1000}" if name is None else _chosen_name(name))
    player.set_unusable_password()
    player.save(force_insert=True)
    return player


def register(username: str, password: str, bot: bool, guest: Player | None) -> Player:
    with checking("username"):
        username = clean_username(username)
        if is_reserved(username):
            raise Taken(_kept_for_staff(username))
    player = Player(name=username, username=username, username_key=username_key(username), is_bot=bot)
    _set_password(player, "password", password)
    with checking("username"), transaction.atomic():
        Player.objects.claim_username((guest or player).id, username)
        if guest is None:
            player.save(force_insert=True)
            return player
        return _promote(guest, player)


def log_in(username: str, password: str, address: str) -> Player:
    key = username_key(username)
    with guessing(key, address):
        player = Player.objects.filter(username_key=key).first()
        # Checked even for an unknown name, so that the time taken does not tell which names exist.
        if not (player or Player(password="!")).check_password(password) or player is None:
            raise Problem("unauthenticated", Sentence("The username or the password is wrong."))
    need_active(player)
    return player


@contextmanager
def guessing(key: str, address: str) -> Iterator[None]:
    """A guess is counted before it is checked, so that guesses sent at once cannot slip past. A right one is free."""
    counts = ((_GUESSES, f"{key} {address}"), (_GUESSES_FROM_ADDRESS, address), (_GUESSES_AT_ACCOUNT, key))
    for quota, who in counts:
        quota.spend(who)
    yield
    for quota, who in counts:
        quota.refund(who)


def change_password(token: Token, current: str, new: str, address: str) -> None:
    """Signs every other device out."""
    player = token.player
    if player.username_key is None:
        raise Problem("forbidden", Sentence("A guest has no password. Register first."))
    with guessing(player.username_key, address):
        if not player.check_password(current):
            raise invalid("current_password", Sentence("This is not your current password."))
    _set_password(player, "new_password", new)
    with transaction.atomic():
        Player.objects.filter(pk=player.pk, deleted=False).update(password=player.password)
        player.tokens.exclude(pk=token.pk).delete()


def rename(player: Player, name: str) -> None:
    if name != player.name:
        player.name = _chosen_name(name, staff=player.is_staff)
    Player.objects.filter(pk=player.pk, deleted=False).update(name=player.name)


def delete(player: Player) -> None:
    with departing(player.id):
        # A merge that is under way locks the guest and the account too, by id.
        own = Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player))
        list(own.order_by("pk").select_for_update(no_key=True))
        Player.objects.filter(pk=player.pk).update(
            name=DELETED_NAME, username=None, username_key=None, password="!", is_staff=False, deleted=True
        )
        player.tokens.all().delete()
        UsernameLook.objects.filter(player=player).delete()
        Player.objects.filter(merged_into=player).update(name=DELETED_NAME)


def _chosen_name(typed: str, *, staff: bool = False) -> str:
    with checking("name"):
        name = clean_name(typed)
    if not staff and is_reserved(name):
        raise invalid("name", _kept_for_staff(name))
    return name


def _kept_for_staff(name: str) -> Sentence:
    return Sentence("{name} could be taken for the server or its staff. Choose another name.", name=name)


def _set_password(player: Player, field: str, password: str) -> None:
    if why := weakness(password):
        raise invalid(field, why)
    player.set_password(password)


def _promote(guest: Player, account: Player) -> Player:
    """The guest's row becomes the account, and so keeps its games. A name that the guest chose stays."""
    fields = {name: getattr(account, name) for name in ("username", "username_key", "password", "is_bot")}
    if is_made_up(guest.name):
        fields["name"] = account.name
    if not Player.objects.filter(pk=guest.pk, username=None, deleted=False).update(**fields):
        raise Problem(
            "forbidden", Sentence("This token's player is already registered. Send no token for a new account.")
        )
    return Player.objects.get(pk=guest.pk)
