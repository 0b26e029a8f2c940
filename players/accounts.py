"""An account's life: guest, registered, deleted."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from okeyserver.http.problems import Problem, invalid
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence
from players import passwords, tokens
from players.departures import departing
from players.lookalikes import is_reserved
from players.models import Player, Recovery, UsernameLook
from players.names import DELETED_NAME, MAX_NAME, BadName, Taken, clean_name, clean_username, is_made_up, username_key
from players.recovery import emails
from players.refusals import need_active

SIGN_UPS = Quota("sign_ups", 300, 3600, "new guests and registrations", per="address")


@contextmanager
def checking(field: str) -> Iterator[None]:
    try:
        yield
    except Taken as error:
        raise Problem("username_taken", error.sentence) from None
    except BadName as error:
        raise invalid(field, error.sentence) from None


def new_guest(name: str | None) -> Player:
    player = Player(name=f"Guest {secrets.randbelow(9000) + 1000}" if name is None else chosen_name(name))
    player.set_unusable_password()
    player.save(force_insert=True)
    return player


def register(username: str, password: str, bot: bool, guest: Player | None) -> Player:
    with checking("username"):
        username = clean_username(username)
        if is_reserved(username):
            raise Taken(_kept_for_staff(username))
    player = Player(name=username, username=username, username_key=username_key(username), is_bot=bot)
    player.password = passwords.hash_new(password, "password")
    if guest and not guest.is_guest:
        raise _already_registered()
    with checking("username"), transaction.atomic():
        Player.objects.claim_username((guest or player).id, username)
        if guest is None:
            player.save(force_insert=True)
            return player
        return _promote(guest, player)


def log_in(username: str, password: str, address: str) -> Player:
    key = username_key(username)
    with passwords.guessing(key, address):
        player = Player.objects.filter(username_key=key).first()
        # Checked even for an unknown name, so that the time taken does not tell which names exist.
        if not (player or Player(password="!")).check_password(password) or player is None:
            raise _wrong_password()
    need_active(player)
    return player


def token_after_login(player: Player, device: str) -> str:
    """A change of password that came since the check has signed every device out, and must not miss this one."""
    with transaction.atomic():
        if not passwords.lock(player):
            raise _wrong_password()
        return tokens.issue(player, device)


def _wrong_password() -> Problem:
    return Problem("unauthenticated", Sentence("The username or the password is wrong."))


def rename(player: Player, name: str) -> None:
    if name != player.name:
        player.name = chosen_name(name, staff=player.is_staff)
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
        forget_recovery(player)
        Player.objects.filter(merged_into=player).update(name=DELETED_NAME)


def forget_recovery(player: Player) -> None:
    emails.remove(player)
    Recovery.objects.filter(player=player).delete()


def chosen_name(typed: str, *, staff: bool = False, longest: int = MAX_NAME) -> str:
    with checking("name"):
        name = clean_name(typed, longest)
    if not staff and is_reserved(name):
        raise invalid("name", _kept_for_staff(name))
    return name


def _kept_for_staff(name: str) -> Sentence:
    return Sentence("{name} could be taken for the server or its staff. Choose another name.", name=name)


def _promote(guest: Player, account: Player) -> Player:
    """The guest's row becomes the account, and so keeps its games. A name that the guest chose stays."""
    fields = {name: getattr(account, name) for name in ("username", "username_key", "password", "is_bot")}
    if is_made_up(guest.name):
        fields["name"] = account.name
    if not Player.objects.filter(pk=guest.pk, username=None, deleted=False).update(**fields):
        raise _already_registered()
    return Player.objects.get(pk=guest.pk)


def _already_registered() -> Problem:
    return Problem("forbidden", Sentence("This token's player is already registered. Send no token for a new account."))
