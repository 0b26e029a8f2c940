"""Checking, choosing and replacing a password."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import Argon2PasswordHasher, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction

from okeyserver.http.problems import Problem, invalid
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence
from players.models import Player, Recovery, Token

MAX_PASSWORD = 256
_GUESSES = Quota("logins", 10, 900, "wrong passwords", per="username and address")
_GUESSES_AT_ACCOUNT = Quota("logins_by_username", 100, 900, "wrong passwords", per="username")
_GUESSES_FROM_ADDRESS = Quota("logins_by_address", 200, 900, "wrong passwords", per="address")

_on_change: list[Callable[[Player], None]] = []


class Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MB. Django's default of 100 MB a login would not fit a small server's memory."""

    memory_cost = 19_456
    time_cost = 2
    parallelism = 1

    # Keyboards differ in how they compose ş or ğ.
    def encode(self, password: str, salt: str) -> str:
        return super().encode(unicodedata.normalize("NFKC", password), salt)

    def verify(self, password: str, encoded: str) -> bool:
        return super().verify(unicodedata.normalize("NFKC", password), encoded)


@contextmanager
def guessing(key: str, address: str) -> Iterator[None]:
    """A guess is counted before it is checked, so that guesses sent at once cannot slip past. A right one is free."""
    counts = ((_GUESSES, f"{key} {address}"), (_GUESSES_FROM_ADDRESS, address), (_GUESSES_AT_ACCOUNT, key))
    for quota, who in counts:
        quota.spend(who)
    yield
    for quota, who in counts:
        quota.refund(who)


def lock(player: Player) -> bool:
    """False if the password has changed since `player` was read. Checking one is too slow to do under the lock."""
    row = Player.objects.select_for_update(no_key=True).filter(pk=player.pk)
    return row.values_list("password", flat=True).first() == player.password


@contextmanager
def proven(player: Player, password: str, field: str, address: str) -> Iterator[None]:
    """A transaction for what a token alone must not be enough for."""
    if player.username_key is None:
        raise Problem("forbidden", Sentence("A guest has no password. Register first."))
    wrong = invalid(field, Sentence("This is not your current password."))
    with guessing(player.username_key, address):
        if not player.check_password(password):
            raise wrong
    with transaction.atomic():
        if not lock(player):
            raise wrong
        yield


def change(player: Player, current: str, new: str, address: str, keep: Token | None = None) -> None:
    with proven(player, current, "current_password", address):
        replace(player, hash_new(new, "new_password"), keep)


def replace(player: Player, hashed: str, keep: Token | None = None) -> None:
    """Every change of a password ends here, with the player locked. It ends all that the old one let in."""
    player.password = hashed
    player.save(update_fields=["password"])
    for handler in _on_change:
        handler(player)
    player.tokens.exclude(pk=keep.pk if keep else "").delete()
    Recovery.objects.filter(player=player).update(unconfirmed_email="")


def on_change(handler: Callable[[Player], None]) -> None:
    """It runs in the transaction that replaces a password, with the player locked."""
    _on_change.append(handler)


def hash_new(password: str, field: str) -> str:
    if why := _fault_in(password):
        raise invalid(field, why)
    return make_password(password)


def _fault_in(password: str) -> Sentence | None:
    # The dashboard and the command could otherwise set one that no login takes.
    if len(password) > MAX_PASSWORD:
        return Sentence("A password has at most {limit} characters.", limit=MAX_PASSWORD)
    try:
        validate_password(password)
    except ValidationError as error:
        first = error.error_list[0]
        if first.code == "password_too_short" and first.params:
            return Sentence(
                "This password is too short. It must contain at least {minimum} characters.",
                minimum=first.params["min_length"],
            )
        return Sentence("This password is too common.")
    return None
